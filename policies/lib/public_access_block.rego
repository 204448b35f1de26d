# Reads the Block Public Access settings of a bucket or an access point.
package cfngate.lib.public_access_block

import data.cfngate.lib.value

# All four are on by default, but a configuration replaces them all.
gaps contains {
	"path": ["Properties", "PublicAccessBlockConfiguration", setting],
	"msg": describe(block, setting),
	"edit": {"set": true, "risk": "whoever reaches the data through a public policy or ACL would be cut off"},
} if {
	block := input.Resource.Properties.PublicAccessBlockConfiguration
	some setting in ["BlockPublicAcls", "BlockPublicPolicy", "IgnorePublicAcls", "RestrictPublicBuckets"]
	not block[setting] == true
}

describe(block, setting) := sprintf("%s is turned off", [setting]) if {
	value.has(block, setting)
} else := sprintf("%s is left out, which turns it off", [setting])
