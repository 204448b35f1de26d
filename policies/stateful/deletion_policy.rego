# METADATA
# title: Stores of data say what happens when they leave the stack
# description: Without a DeletionPolicy, deleting the stack or removing the resource from the template deletes the data.
# custom:
#   id: stateful-deletion-policy
#   types: ["*"]
#   severity: medium
#   mode: warn
#   fix: Add a DeletionPolicy of Retain or Snapshot, or of Delete if the data may go.
package cfngate.stateful.deletion_policy

import data.cfngate.lib.storage

deny contains {
	"path": "DeletionPolicy",
	"msg": "there is no DeletionPolicy, so the data is deleted with the resource",
	"edit": {"set": "Retain"},
} if {
	storage.holds_lasting_data
	not input.Schema.SnapshotsByDefault
	not input.Schema.RetainedByDefault
	not input.Resource.DeletionPolicy
}
