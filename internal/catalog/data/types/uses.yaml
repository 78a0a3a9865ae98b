# The keys and stores that other resources put data in. One that is only passed through costs little to lose, so
# every common lasting use of a key must be listed too.

aws_sns_topic, aws_sqs_queue: {passes-through: [{type: aws_kms_key, via: kms_master_key_id}]}
aws_kinesis_stream: {passes-through: [{type: aws_kms_key, via: kms_key_id}]}
aws_cognito_user_pool: {passes-through: [{type: aws_kms_key, via: lambda_config.kms_key_id}]}
aws_codebuild_project: {passes-through: [{type: aws_kms_key, via: encryption_key}]}
aws_codepipeline:
  passes-through:
    - {type: aws_s3_bucket, via: artifact_store.location}
    - {type: aws_kms_key, via: artifact_store.encryption_key.id}

? aws_db_instance, aws_rds_cluster, aws_docdb_cluster, aws_redshift_cluster, aws_redshiftserverless_namespace,
  aws_elasticache_replication_group, aws_ebs_volume, aws_efs_file_system, aws_fsx_lustre_file_system,
  aws_fsx_ontap_file_system, aws_fsx_openzfs_file_system, aws_fsx_windows_file_system, aws_secretsmanager_secret,
  aws_cloudwatch_log_group, aws_cloudtrail, aws_timestreamwrite_database
: {keeps-in: [{type: aws_kms_key, via: kms_key_id}]}
aws_neptune_cluster, aws_memorydb_cluster, aws_backup_vault: {keeps-in: [{type: aws_kms_key, via: kms_key_arn}]}
aws_ssm_parameter: {keeps-in: [{type: aws_kms_key, via: key_id}]}
aws_ebs_default_kms_key: {keeps-in: [{type: aws_kms_key, via: key_arn}]}
aws_instance: {keeps-in: [{type: aws_kms_key, via: root_block_device.kms_key_id}]}
aws_dynamodb_table: {keeps-in: [{type: aws_kms_key, via: server_side_encryption.kms_key_arn}]}
aws_ecr_repository: {keeps-in: [{type: aws_kms_key, via: encryption_configuration.kms_key}]}
aws_eks_cluster: {keeps-in: [{type: aws_kms_key, via: encryption_config.provider.key_arn}]}
aws_msk_cluster: {keeps-in: [{type: aws_kms_key, via: encryption_info.encryption_at_rest_kms_key_arn}]}
aws_mq_broker: {keeps-in: [{type: aws_kms_key, via: encryption_options.kms_key_id}]}
aws_opensearch_domain, aws_elasticsearch_domain: {keeps-in: [{type: aws_kms_key, via: encrypt_at_rest.kms_key_id}]}
aws_s3_bucket:
  keeps-in: [{type: aws_kms_key, via: server_side_encryption_configuration.rule.apply_server_side_encryption_by_default.kms_master_key_id}]
aws_s3_bucket_server_side_encryption_configuration:
  keeps-in: [{type: aws_kms_key, via: rule.apply_server_side_encryption_by_default.kms_master_key_id}]

google_pubsub_topic: {passes-through: [{type: google_kms_crypto_key, via: kms_key_name}]}
google_storage_bucket: {keeps-in: [{type: google_kms_crypto_key, via: encryption.default_kms_key_name}]}
google_sql_database_instance: {keeps-in: [{type: google_kms_crypto_key, via: encryption_key_name}]}
google_bigquery_dataset: {keeps-in: [{type: google_kms_crypto_key, via: default_encryption_configuration.kms_key_name}]}
google_bigquery_table: {keeps-in: [{type: google_kms_crypto_key, via: encryption_configuration.kms_key_name}]}
google_compute_disk: {keeps-in: [{type: google_kms_crypto_key, via: disk_encryption_key.kms_key_self_link}]}
google_container_cluster: {keeps-in: [{type: google_kms_crypto_key, via: database_encryption.key_name}]}
