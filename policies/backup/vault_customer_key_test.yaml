rule: backup-vault-customer-key
cases:
  - name: the default key
    template:
      Resources:
        Vault:
          Type: AWS::Backup::BackupVault
          Properties:
            BackupVaultName: nightly
    expect: [{resource: Vault, path: Properties.EncryptionKeyArn}]
  - name: a customer managed key
    template:
      Resources:
        Vault:
          Type: AWS::Backup::BackupVault
          Properties:
            BackupVaultName: nightly
            EncryptionKeyArn: "arn:aws:kms:us-east-1:111122223333:key/1234abcd"
    expect: []
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::Backup::BackupVault, Properties: {EncryptionKeyArn: ""}}}}
    expect: [{resource: R}]
