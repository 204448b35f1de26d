# Tells where an RDS instance or cluster takes its settings from. RDS treats an empty source identifier
# as absent, and templates rely on that. DocumentDB and Neptune share these properties.
package cfngate.lib.rds

is_instance if endswith(input.Resource.Type, "::DBInstance")

is_cluster if endswith(input.Resource.Type, "::DBCluster")

# RDS takes an engine's name in any case. A replica or a restore may name none.
engine := lower(input.Resource.Properties.Engine)

default backup_days := 1

backup_days := input.Resource.Properties.BackupRetentionPeriod

# On a cluster, DBClusterIdentifier is only its own name. An instance that holds its own data has an empty one.
is_cluster_member if {
	is_instance
	input.Resource.Properties.DBClusterIdentifier
	not input.Schema.Stateful
}

# With a point in time, SourceDBInstanceIdentifier asks for a restore instead.
is_replica if {
	input.Resource.Properties.SourceDBInstanceIdentifier != ""
	not is_point_in_time
}

is_replica if input.Resource.Properties.ReplicationSourceIdentifier != ""

# On a cluster, SourceDBClusterIdentifier asks for a restore instead.
is_replica if {
	is_instance
	input.Resource.Properties.SourceDBClusterIdentifier != ""
}

is_restored if input.Resource.Properties.DBSnapshotIdentifier != ""

is_restored if input.Resource.Properties.DBClusterSnapshotIdentifier != ""

is_restored if input.Resource.Properties.SourceDbiResourceId != ""

is_restored if input.Resource.Properties.SourceDBInstanceAutomatedBackupsArn != ""

is_restored if input.Resource.Properties.SnapshotIdentifier != ""

is_restored if input.Resource.Properties.SourceDbClusterResourceId != ""

is_restored if {
	is_cluster
	input.Resource.Properties.SourceDBClusterIdentifier != ""
}

is_restored if is_point_in_time

is_point_in_time if input.Resource.Properties.RestoreTime != ""

is_point_in_time if input.Resource.Properties.UseLatestRestorableTime == true
