# METADATA
# title: Batch jobs are not privileged
# description: A privileged job has root's access to its host, and so to the other jobs there and their credentials.
# custom:
#   id: batch-no-privileged-containers
#   types: [AWS::Batch::JobDefinition]
#   severity: high
#   mode: fail
#   fix: Remove Privileged from the container.
package cfngate.batch.no_privileged_containers

import data.cfngate.lib.batch

deny contains {
	"path": array.concat(container.path, ["Privileged"]),
	"msg": "the job's container is privileged",
	"edit": {"set": false, "risk": "a job that needs the host's devices would fail"},
} if {
	some container in batch.containers
	container.value.Privileged == true
}
