# METADATA
# title: Redshift Serverless namespaces use a key of your own
# description: You can neither audit nor revoke the use of the key that AWS owns.
# custom:
#   id: redshift-namespace-customer-key
#   types: [AWS::RedshiftServerless::Namespace]
#   severity: low
#   mode: warn
#   controls: [SecurityHub RedshiftServerless.4]
#   fix: Set KmsKeyId to a customer managed key.
#   with: {kmsKey: null}
package cfngate.redshift.namespace_customer_key

deny contains {
	"path": "Properties.KmsKeyId",
	"msg": "the namespace is encrypted with a key that AWS owns",
	"edit": {"set": input.With.kmsKey},
} if {
	object.get(input.Resource, ["Properties", "KmsKeyId"], "") == ""
}
