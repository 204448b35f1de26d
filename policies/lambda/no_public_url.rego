# METADATA
# title: Lambda function URLs require authentication
# description: >-
#   With AuthType NONE, Lambda checks no credentials, so the URL is open to the internet as
#   soon as a permission allows it.
# custom:
#   id: lambda-no-public-url
#   types:
#     - AWS::Lambda::Url
#   severity: high
#   mode: fail
#   fix: >-
#     Set AuthType to AWS_IAM. Exempt a URL that is meant to be public and checks its callers
#     itself.
package cfngate.lambda.no_public_url

deny contains {
	"path": ["Properties", "AuthType"],
	"msg": "the function URL needs no authentication",
	"edit": {"set": "AWS_IAM", "risk": "callers that do not sign their requests would be cut off"},
} if {
	input.Resource.Properties.AuthType == "NONE"
}
