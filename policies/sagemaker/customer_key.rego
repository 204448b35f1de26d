# METADATA
# title: SageMaker storage is encrypted with a customer managed key
# description: Notebooks, features and captured requests hold copies of sensitive data, and only a key of your own can be audited and revoked.
# custom:
#   id: sagemaker-customer-key
#   types: [AWS::SageMaker::NotebookInstance, AWS::SageMaker::Domain, AWS::SageMaker::FeatureGroup, AWS::SageMaker::InferenceExperiment]
#   severity: low
#   mode: warn
#   controls: [SecurityHub SageMaker.17, SecurityHub SageMaker.18, SecurityHub SageMaker.21, SecurityHub SageMaker.23, SecurityHub SageMaker.24]
#   fix: Set KmsKeyId (on an inference experiment, KmsKey) to a customer managed key, for each store that the resource has.
package cfngate.sagemaker.customer_key

deny contains {"path": "Properties.KmsKeyId", "msg": "the storage has no customer managed key"} if {
	input.Resource.Type in {"AWS::SageMaker::Domain", "AWS::SageMaker::NotebookInstance"}
	object.get(input.Resource, ["Properties", "KmsKeyId"], "") == ""
}

deny contains {"path": "Properties.OfflineStoreConfig.S3StorageConfig.KmsKeyId", "msg": "the offline store has no customer managed key"} if {
	input.Resource.Properties.OfflineStoreConfig
	object.get(input.Resource, ["Properties", "OfflineStoreConfig", "S3StorageConfig", "KmsKeyId"], "") == ""
}

# The in-memory store does not support one.
deny contains {"path": "Properties.OnlineStoreConfig.SecurityConfig.KmsKeyId", "msg": "the online store has no customer managed key"} if {
	object.get(input.Resource, ["Properties", "OnlineStoreConfig", "SecurityConfig", "KmsKeyId"], "") == ""
	input.Resource.Properties.OnlineStoreConfig.EnableOnlineStore == true
	not input.Resource.Properties.OnlineStoreConfig.StorageType == "InMemory"
}

deny contains {"path": "Properties.KmsKey", "msg": "the storage has no customer managed key"} if {
	input.Resource.Type == "AWS::SageMaker::InferenceExperiment"
	object.get(input.Resource, ["Properties", "KmsKey"], "") == ""
}

deny contains {"path": "Properties.DataStorageConfig.KmsKey", "msg": "the captured data has no customer managed key"} if {
	input.Resource.Properties.DataStorageConfig
	object.get(input.Resource, ["Properties", "DataStorageConfig", "KmsKey"], "") == ""
}
