# METADATA
# title: Stores of data say what happens when they are replaced
# description: >-
#   DeletionPolicy does not apply to a replacement: without an UpdateReplacePolicy, an update can delete the old resource and its data.
# custom:
#   id: stateful-update-replace-policy
#   types: ["*"]
#   severity: medium
#   mode: warn
#   fix: Add an UpdateReplacePolicy of Retain or Snapshot, or of Delete if the data may go.
package cfngate.stateful.update_replace_policy

import data.cfngate.lib.storage

deny contains {
	"path": "UpdateReplacePolicy",
	"msg": "there is no UpdateReplacePolicy, so a replacement deletes the data",
	"edit": {"set": "Retain"},
} if {
	storage.holds_lasting_data
	not input.Resource.UpdateReplacePolicy
}
