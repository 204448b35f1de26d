# METADATA
# title: ECR image tags cannot be moved
# description: If a tag can be overwritten, whoever can push can change what an approved version runs.
# custom:
#   id: ecr-immutable-tags
#   types: [AWS::ECR::Repository, AWS::ECR::RepositoryCreationTemplate]
#   severity: medium
#   mode: warn
#   controls: [FSBP ECR.2]
#   fix: Set ImageTagMutability to IMMUTABLE, or to IMMUTABLE_WITH_EXCLUSION to spare a tag such as latest.
package cfngate.ecr.immutable_tags

deny contains {
	"path": "Properties.ImageTagMutability",
	"msg": "image tags can be overwritten",
	"edit": {"set": "IMMUTABLE", "risk": "a push that reuses a tag, such as latest, would be refused"},
} if {
	not is_immutable
	not is_for_cache
}

is_immutable if input.Resource.Properties.ImageTagMutability in {"IMMUTABLE", "IMMUTABLE_WITH_EXCLUSION"}

# A pull through cache must be able to move tags as its upstream does.
is_for_cache if "PULL_THROUGH_CACHE" in input.Resource.Properties.AppliedFor
