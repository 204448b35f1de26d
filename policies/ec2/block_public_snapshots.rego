# METADATA
# title: The block on public EBS snapshots covers those already shared
# description: Blocking only new sharing leaves every snapshot that is public today open for anyone to restore.
# custom:
#   id: ec2-block-public-snapshots
#   types: [AWS::EC2::SnapshotBlockPublicAccess]
#   severity: high
#   mode: warn
#   controls: [FSBP EC2.182]
#   fix: Set State to block-all-sharing.
package cfngate.ec2.block_public_snapshots

deny contains {
	"path": "Properties.State",
	"msg": "snapshots that are already public stay public",
	"edit": {"set": "block-all-sharing", "risk": "whoever uses a public snapshot would be cut off"},
} if {
	input.Resource.Properties.State != "block-all-sharing"
}
