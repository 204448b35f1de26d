rule: elb-no-open-admin-ports
cases:
  - name: SSH behind a public listener
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: [{resource: Listener, message: "port 22 (SSH) is open to the internet: internet -> Balancer:2222 -> Targets:22"}]
  - name: Neptune behind a public listener
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 443, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 8182}}
    expect: [{resource: Listener, message: "port 8182 (Neptune) is open"}]
  - name: an internal load balancer
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, Scheme: internal}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: []
  - name: a web port behind port 22
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 22, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 8080}}
    expect: []
  - name: a target's own port
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets:
          Type: AWS::ElasticLoadBalancingV2::TargetGroup
          Properties: {Protocol: TCP, Port: 80, TargetType: ip, Targets: [{Id: 10.0.0.5, Port: 5432}]}
    expect: [{resource: Listener, message: "Targets -> 10.0.0.5:5432"}]
  - name: every target has a harmless port of its own
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22, Targets: [{Id: i-1, Port: 443}]}}
    expect: []
  - name: a container's port
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 80, TargetType: ip}}
        Cache: {Type: AWS::ECS::Service, Properties: {LoadBalancers: [{TargetGroupArn: !Ref Targets, ContainerPort: 6379}]}}
    expect: [{resource: Listener, message: "Targets -> Cache:6379"}]
  - name: UDP
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: UDP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: UDP, Port: 22}}
    expect: []
  - name: another stack's target group
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 3389, DefaultActions: [{Type: forward, TargetGroupArn: !ImportValue targets}]}
    expect: [{resource: Listener, status: fail}]
  - name: another stack's load balancer
    template:
      Resources:
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !ImportValue balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: []
  - name: a group that admits the internet
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, SecurityGroups: [!Ref Front]}}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 2222, ToPort: 2222, CidrIp: 0.0.0.0/0}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: [{resource: Listener, status: fail}]
  - name: a group that admits an office
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, SecurityGroups: [!Ref Front]}}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 2222, ToPort: 2222, CidrIp: 52.1.2.0/24}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: []
  - name: a group that admits another port
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, SecurityGroups: [!Ref Front]}}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 443, ToPort: 443, CidrIp: 0.0.0.0/0}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: []
  - name: IPv6 with no IPv6 address
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, SecurityGroups: [!Ref Front]}}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 2222, ToPort: 2222, CidrIpv6: "::/0"}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: []
  - name: IPv6
    template:
      Resources:
        Balancer:
          Type: AWS::ElasticLoadBalancingV2::LoadBalancer
          Properties: {Type: network, SecurityGroups: [!Ref Front], IpAddressType: dualstack}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 2222, ToPort: 2222, CidrIpv6: "::/0"}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: [{resource: Listener, status: fail}]
  - name: another stack's group
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, SecurityGroups: [sg-1]}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: [{resource: Listener, status: unknown}]
  - name: a host that admits the VPC and sees the load balancer
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets:
          Type: AWS::ElasticLoadBalancingV2::TargetGroup
          Properties: {Protocol: TCP, Port: 22, Targets: [{Id: !Ref Host}], TargetGroupAttributes: [{Key: preserve_client_ip.enabled, Value: 'false'}]}
        Host: {Type: AWS::EC2::Instance, Properties: {SecurityGroupIds: [!Ref Hosts]}}
        Hosts:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 10.0.0.0/16}]}
    expect: [{resource: Listener, message: "Targets -> Host:22"}]
  - name: a host that admits the VPC and sees the client
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22, Targets: [{Id: !Ref Host}]}}
        Host: {Type: AWS::EC2::Instance, Properties: {SecurityGroupIds: [!Ref Hosts]}}
        Hosts:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 10.0.0.0/16}]}
    expect: []
  - name: an IPv6 client, which the host sees as the load balancer
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, IpAddressType: dualstack}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22, Targets: [{Id: !Ref Host}]}}
        Host: {Type: AWS::EC2::Instance, Properties: {SecurityGroupIds: [!Ref Hosts]}}
        Hosts: {Type: AWS::EC2::SecurityGroup, Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 10.0.0.0/16}]}}
    expect: [{resource: Listener, status: fail}]
  - name: a host that admits an office
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets:
          Type: AWS::ElasticLoadBalancingV2::TargetGroup
          Properties: {Protocol: TCP, Port: 22, Targets: [{Id: !Ref Host}], TargetGroupAttributes: [{Key: preserve_client_ip.enabled, Value: 'false'}]}
        Host: {Type: AWS::EC2::Instance, Properties: {SecurityGroupIds: [!Ref Hosts]}}
        Hosts:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 52.1.2.0/24}]}
    expect: []
  - name: a host that admits the load balancer's group
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, SecurityGroups: [!Ref Front]}}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 2222, ToPort: 2222, CidrIp: 0.0.0.0/0}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22, Targets: [{Id: !Ref Host}]}}
        Host: {Type: AWS::EC2::Instance, Properties: {SecurityGroupIds: [!Ref Hosts]}}
        Hosts:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 22, ToPort: 22, SourceSecurityGroupId: !Ref Front}]}
    expect: [{resource: Listener, status: fail}]
  - name: a scaling group that admits an office
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
        Fleet:
          Type: AWS::AutoScaling::AutoScalingGroup
          Properties: {TargetGroupARNs: [!Ref Targets], LaunchTemplate: {LaunchTemplateId: !Ref Launch}}
        Launch: {Type: AWS::EC2::LaunchTemplate, Properties: {LaunchTemplateData: {SecurityGroupIds: [!Ref Hosts]}}}
        Hosts:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 52.1.2.0/24}]}
    expect: []
  - name: a subnet behind NAT
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, Subnets: [!Ref Subnet]}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
        Subnet: {Type: AWS::EC2::Subnet}
        Table: {Type: AWS::EC2::RouteTable}
        Link: {Type: AWS::EC2::SubnetRouteTableAssociation, Properties: {SubnetId: !Ref Subnet, RouteTableId: !Ref Table}}
        Out: {Type: AWS::EC2::Route, Properties: {RouteTableId: !Ref Table, DestinationCidrBlock: 0.0.0.0/0, NatGatewayId: nat-1}}
    expect: []
  - name: a listener's rule
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {SecurityGroups: [!Ref Front]}}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 443, ToPort: 443, CidrIp: 0.0.0.0/0}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: HTTPS, Port: 443, DefaultActions: [{Type: fixed-response}]}
        Search:
          Type: AWS::ElasticLoadBalancingV2::ListenerRule
          Properties: {ListenerArn: !Ref Listener, Actions: [{Type: forward, ForwardConfig: {TargetGroups: [{TargetGroupArn: !Ref Targets}]}}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: HTTP, Port: 9200}}
    expect: [{resource: Search, status: fail, message: "Balancer:443 -> Search -> Targets:9200"}]
  - name: a rule for an office
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {SecurityGroups: [!Ref Front]}}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 443, ToPort: 443, CidrIp: 0.0.0.0/0}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: HTTPS, Port: 443, DefaultActions: [{Type: fixed-response}]}
        Search:
          Type: AWS::ElasticLoadBalancingV2::ListenerRule
          Properties: {ListenerArn: !Ref Listener, Conditions: [{SourceIpConfig: {Values: [52.1.2.0/24]}}], Actions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: HTTP, Port: 9200}}
    expect: []
  - name: a sign-in first
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {SecurityGroups: [!Ref Front]}}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 443, ToPort: 443, CidrIp: 0.0.0.0/0}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: HTTPS, Port: 443, DefaultActions: [{Type: authenticate-oidc}, {Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: HTTP, Port: 9200}}
    expect: []
  - name: a sign-in that lets in those who skip it
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties:
            LoadBalancerArn: !Ref Balancer
            Protocol: HTTPS
            Port: 443
            DefaultActions:
              - {Type: authenticate-cognito, AuthenticateCognitoConfig: {OnUnauthenticatedRequest: allow}}
              - {Type: forward, TargetGroupArn: !Ref Targets}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: HTTP, Port: 9200}}
    expect: [{resource: Listener, status: fail}]
  - name: through a second load balancer
    template:
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 80, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets:
          Type: AWS::ElasticLoadBalancingV2::TargetGroup
          Properties: {Protocol: TCP, Port: 80, TargetType: alb, Targets: [{Id: !Ref Inner}]}
        Inner: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Scheme: internal}}
        Http:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Inner, Protocol: HTTP, Port: 80, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Search}]}
        Search: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: HTTP, Port: 9200}}
    expect: [{resource: Listener, message: "Balancer:80 -> Targets -> Inner:80 -> Search:9200"}]
  - name: a scheme that is not known
    template:
      Parameters: {Value: {Type: String}}
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, Scheme: !Ref Value}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: [{resource: Listener, status: unknown}]
  - name: a port that is not known
    template:
      Parameters: {Value: {Type: String}}
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: !Ref Value}}
    expect: [{resource: Listener, status: unknown}]
  - name: a port that is known to be harmless
    template:
      Parameters: {Value: {Type: Number, AllowedValues: [80, 443]}}
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: !Ref Value}}
    expect: []
  - name: a port that is bad either way
    template:
      Parameters: {Value: {Type: Number, AllowedValues: [22, 3389]}}
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network}}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: 2222, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: !Ref Value}}
    expect: [{resource: Listener, status: fail}]
  - name: a listener's port that is not known
    template:
      Parameters: {Value: {Type: String}}
      Resources:
        Balancer: {Type: AWS::ElasticLoadBalancingV2::LoadBalancer, Properties: {Type: network, SecurityGroups: [!Ref Front]}}
        Front:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: !Ref Value, ToPort: !Ref Value, CidrIp: 0.0.0.0/0}]}
        Listener:
          Type: AWS::ElasticLoadBalancingV2::Listener
          Properties: {LoadBalancerArn: !Ref Balancer, Protocol: TCP, Port: !Ref Value, DefaultActions: [{Type: forward, TargetGroupArn: !Ref Targets}]}
        Targets: {Type: AWS::ElasticLoadBalancingV2::TargetGroup, Properties: {Protocol: TCP, Port: 22}}
    expect: [{resource: Listener, status: fail}]
  - name: a classic load balancer
    template:
      Resources:
        Balancer:
          Type: AWS::ElasticLoadBalancing::LoadBalancer
          Properties: {Listeners: [{Protocol: TCP, LoadBalancerPort: 2222, InstancePort: 22}], Instances: [!Ref Host]}
        Host: {Type: AWS::EC2::Instance, Properties: {SecurityGroupIds: [!Ref Hosts]}}
        Hosts:
          Type: AWS::EC2::SecurityGroup
          Properties: {SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: 10.0.0.0/16}]}
    expect: [{resource: Balancer, path: "Properties.Listeners[0].InstancePort", message: "Balancer:2222 -> Host:22"}]
  - name: an internal classic load balancer
    template:
      Resources:
        Balancer:
          Type: AWS::ElasticLoadBalancing::LoadBalancer
          Properties: {Listeners: [{Protocol: TCP, LoadBalancerPort: 2222, InstancePort: 22}], Scheme: internal}
    expect: []
  - name: a resource event cannot tell whose group it is
    event:
      actionInvocationPoint: CREATE_PRE_PROVISION
      requestData:
        targetName: AWS::ElasticLoadBalancing::LoadBalancer
        targetLogicalId: Balancer
        targetModel:
          resourceProperties: {SecurityGroups: [sg-1], Listeners: [{Protocol: TCP, LoadBalancerPort: "22", InstancePort: "22"}]}
    expect: []
