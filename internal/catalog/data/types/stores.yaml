# Types that hold data, with their provider-side guards. `make catalog` finds out what replaces each of them, and
# replacements.yaml adds what it cannot.

# AWS databases.
aws_db_instance:
  stateful: true
  copy-when: [replicate_source_db]
  guards: &protection [{attribute: deletion_protection, closed: ["true"], default: "false"}]
  hurdle: &snapshot {until: a final snapshot is named or skipped, unless: [skip_final_snapshot, final_snapshot_identifier]}
  renames-in-place: true
aws_rds_cluster:
  stateful: true
  copy-when: [replication_source_identifier]
  guards: *protection
  hurdle: *snapshot
aws_docdb_cluster, aws_neptune_cluster:
  stateful: true
  guards: *protection
  hurdle: *snapshot
aws_qldb_ledger, aws_neptunegraph_graph:
  stateful: true
  guards: [{attribute: deletion_protection, closed: ["true"], default: "true"}]
aws_dynamodb_table:
  stateful: true
  guards: &enabled [{attribute: deletion_protection_enabled, closed: ["true"], default: "false"}]
  loses-little: {because: it holds only the locks of Terraform's state, when: [hash_key=LockID]}
aws_dsql_cluster: {stateful: true, guards: *enabled}
aws_cognito_user_pool: {stateful: true, guards: [{attribute: deletion_protection, closed: [ACTIVE]}]}
aws_redshift_cluster: {stateful: true, hurdle: *snapshot}
aws_redshiftserverless_namespace: {stateful: true}
aws_elasticache_replication_group:
  stateful: true
  copy-when: [global_replication_group_id]
  loses-little: &unsaved
    because: &memory it is an in-memory store that is not set to save its data
    unless: [snapshot_retention_limit, final_snapshot_identifier]
aws_elasticache_cluster: {stateful: true, copy-when: [replication_group_id, engine=memcached], loses-little: *unsaved}
aws_opensearch_domain, aws_elasticsearch_domain: {stateful: true}
aws_memorydb_cluster, aws_opensearchserverless_collection: {stateful: true}
aws_keyspaces_table, aws_timestreamwrite_table: {stateful: true}

# AWS buckets, disks, file systems, keys, queues, streams, zones, registries and clusters.
aws_s3_bucket, aws_s3_directory_bucket:
  stateful: true
  guards: &nonempty [{attribute: force_destroy, closed: ["false"], default: "false"}]
aws_s3tables_table_bucket, aws_backup_vault, aws_route53_zone: {stateful: true, guards: *nonempty}
aws_ecrpublic_repository: {stateful: true, guards: *nonempty}
aws_ecr_repository:
  stateful: true
  guards: [{attribute: force_delete, closed: ["false"], default: "false"}]
  loses-little: {because: &built "it holds builds, which can usually be made again", unless: ["image_tag_mutability!=MUTABLE*"]}
aws_ebs_volume: {stateful: true}
aws_efs_file_system: {stateful: true}
aws_fsx_lustre_file_system, aws_fsx_ontap_file_system, aws_fsx_openzfs_file_system, aws_fsx_windows_file_system: {stateful: true}
aws_kms_key:
  stateful: true
aws_kms_external_key: {stateful: true}
aws_sqs_queue:
  stateful: true
  loses-little: {because: &transit it holds only messages in transit, unless: [fifo_queue]}
aws_kinesis_stream: {stateful: true, loses-little: {because: *transit, unless: ["retention_period!=24"]}}
aws_msk_cluster, aws_msk_serverless_cluster: {stateful: true}
aws_mq_broker: {stateful: true}
aws_eks_cluster: {stateful: true, guards: *protection}

# Google Cloud.
google_sql_database_instance:
  stateful: true
  copy-when: [master_instance_name]
  guards:
    - &protected {attribute: deletion_protection, closed: ["true"], default: "true"}
    - {attribute: settings.deletion_protection_enabled, closed: ["true"]}
google_sql_database: {stateful: true}
google_spanner_database:
  stateful: true
  guards: [*protected, {attribute: enable_drop_protection, closed: ["true"]}]
google_alloydb_cluster: {stateful: true, copy-when: [cluster_type=SECONDARY], guards: [*protected]}
google_bigtable_instance: {stateful: true, guards: [*protected]}
google_bigtable_table: {stateful: true, guards: [{attribute: deletion_protection, closed: [PROTECTED]}]}
google_bigquery_table: {stateful: true, copy-when: [view, materialized_view, external_data_configuration], guards: [*protected]}
google_bigquery_dataset:
  stateful: true
  guards: [{attribute: delete_contents_on_destroy, closed: ["false"], default: "false"}]
google_firestore_database:
  stateful: true
  guards:
    - {attribute: delete_protection_state, closed: [DELETE_PROTECTION_ENABLED]}
    - {attribute: deletion_policy, closed: [ABANDON], default: ABANDON, retains: true}
google_redis_instance: {stateful: true, loses-little: {because: *memory, unless: [persistence_config.persistence_mode]}, guards: *protection}
google_redis_cluster, google_memorystore_instance:
  stateful: true
  guards: [{attribute: deletion_protection_enabled, closed: ["true"], default: "true"}]
google_storage_bucket: {stateful: true, guards: *nonempty}
google_dns_managed_zone: {stateful: true, guards: *nonempty}
google_compute_disk: {stateful: true}
google_compute_region_disk: {stateful: true}
google_filestore_instance: {stateful: true, guards: *enabled}
google_kms_crypto_key, google_managed_kafka_cluster: {stateful: true}
google_pubsub_subscription: {stateful: true, loses-little: {because: *transit, unless: [enable_exactly_once_delivery, enable_message_ordering]}}
google_artifact_registry_repository: {stateful: true, loses-little: {because: *built, unless: [docker_config.immutable_tags]}}
google_container_cluster: {stateful: true, guards: [*protected]}

# Azure, whose only general guard is a management lock.
azurerm_postgresql_flexible_server, azurerm_mysql_flexible_server, azurerm_postgresql_server:
  stateful: true
  copy-when: [create_mode=Replica]
azurerm_mssql_database: {stateful: true, copy-when: [create_mode=Secondary, create_mode=OnlineSecondary]}
azurerm_postgresql_flexible_server_database, azurerm_postgresql_database, azurerm_mysql_flexible_database: {stateful: true}
azurerm_storage_account: {stateful: true}
# Purge protection is no guard: the vault is deleted all the same, and purged when the retention ends.
azurerm_key_vault: {stateful: true}
? azurerm_mssql_managed_instance, azurerm_cosmosdb_account, azurerm_managed_disk, azurerm_netapp_volume,
  azurerm_kubernetes_cluster, azurerm_kusto_cluster
: {stateful: true}
azurerm_container_registry: {stateful: true, loses-little: {because: *built}}
azurerm_redis_cache:
  stateful: true
  loses-little: {because: *memory, unless: [redis_configuration.rdb_backup_enabled, redis_configuration.aof_backup_enabled]}
azurerm_dns_zone: {stateful: true}
azurerm_private_dns_zone:
  stateful: true
  loses-little: {because: the services that use it write its records again, when: ["name=privatelink.*", "name=*.database.azure.com"]}
? azurerm_storage_container, azurerm_storage_share, azurerm_storage_table, azurerm_storage_data_lake_gen2_filesystem,
  azurerm_cosmosdb_sql_database, azurerm_cosmosdb_sql_container, azurerm_cosmosdb_mongo_database, azurerm_eventhub
: {stateful: true}
azurerm_storage_queue: {stateful: true, loses-little: {because: *transit}}
azurerm_servicebus_queue: {stateful: true, loses-little: {because: *transit, unless: [requires_session, requires_duplicate_detection]}}
azurerm_key_vault_key: {stateful: true}

# More stores of AWS.
? aws_docdbelastic_cluster, aws_cloudhsm_v2_cluster, aws_cloudsearch_domain, aws_codecommit_repository,
  aws_directory_service_directory, aws_finspace_kx_database, aws_finspace_kx_volume, aws_fsx_ontap_volume,
  aws_fsx_openzfs_volume, aws_kendra_index, aws_keyspaces_keyspace, aws_lightsail_database, aws_lightsail_disk,
  aws_msk_topic, aws_odb_cloud_autonomous_vm_cluster, aws_odb_cloud_vm_cluster, aws_paymentcryptography_key,
  aws_prometheus_workspace, aws_s3tables_table, aws_s3vectors_index, aws_sagemaker_feature_group,
  aws_storagegateway_cached_iscsi_volume, aws_storagegateway_stored_iscsi_volume, aws_timestreaminfluxdb_db_cluster,
  aws_timestreaminfluxdb_db_instance, aws_acmpca_certificate_authority, aws_cloudfront_key_value_store,
  aws_location_geofence_collection, aws_rekognition_collection, aws_customerprofiles_domain
: {stateful: true}
aws_s3vectors_vector_bucket, aws_athena_database: {stateful: true, guards: *nonempty}
aws_lightsail_bucket: {stateful: true, guards: [{attribute: force_delete, closed: ["false"], default: "false"}]}
aws_cloudtrail_event_data_store:
  stateful: true
  guards: [{attribute: termination_protection_enabled, closed: ["true"], default: "true"}]
aws_codeartifact_repository: {stateful: true, loses-little: {because: *built}}
aws_elasticache_serverless_cache: {stateful: true, copy-when: [engine=memcached], loses-little: {because: *memory, unless: [snapshot_retention_limit]}}
aws_kinesis_video_stream: {stateful: true, loses-little: {because: *transit, unless: [data_retention_in_hours]}}

# More stores of Google Cloud.
? google_netapp_volume, google_lustre_instance, google_parallelstore_instance, google_healthcare_dataset,
  google_healthcare_consent_store, google_healthcare_dicom_store, google_healthcare_fhir_store,
  google_healthcare_hl7_v2_store, google_managed_kafka_topic, google_pubsub_lite_topic, google_sourcerepo_repository,
  google_secure_source_manager_instance, google_secure_source_manager_repository, google_discovery_engine_data_store,
  google_vector_search_collection, google_vertex_ai_dataset, google_vertex_ai_index, google_looker_instance,
  google_biglake_iceberg_table
: {stateful: true}
? google_oracle_database_autonomous_database, google_oracle_database_cloud_vm_cluster, google_oracle_database_db_system,
  google_oracle_database_exadb_vm_cluster, google_oracle_database_exascale_db_storage_vault,
  google_active_directory_domain, google_privateca_certificate_authority
: {stateful: true, guards: [*protected]}
google_dataproc_metastore_service: {stateful: true, guards: *protection}
google_spanner_instance, google_vertex_ai_featurestore, google_vertex_ai_feature_online_store: {stateful: true, guards: *nonempty}
google_backup_dr_backup_vault: {stateful: true, guards: [{attribute: force_delete, closed: ["false"], default: "false"}]}

# More stores of Azure.
? azurerm_confidential_ledger, azurerm_cosmosdb_cassandra_cluster, azurerm_cosmosdb_cassandra_keyspace,
  azurerm_cosmosdb_cassandra_table, azurerm_cosmosdb_gremlin_database, azurerm_cosmosdb_gremlin_graph,
  azurerm_cosmosdb_mongo_collection, azurerm_cosmosdb_table, azurerm_data_protection_backup_vault,
  azurerm_recovery_services_vault, azurerm_elastic_san_volume, azurerm_healthcare_dicom_service,
  azurerm_healthcare_fhir_service, azurerm_healthcare_service, azurerm_hdinsight_kafka_cluster,
  azurerm_key_vault_managed_hardware_security_module, azurerm_key_vault_managed_hardware_security_module_key,
  azurerm_kusto_database, azurerm_managed_lustre_file_system, azurerm_mssql_managed_database,
  azurerm_oracle_autonomous_database, azurerm_oracle_cloud_vm_cluster, azurerm_qumulo_file_system,
  azurerm_redhat_openshift_cluster, azurerm_search_service, azurerm_stack_hci_virtual_hard_disk,
  azurerm_synapse_sql_pool, azurerm_synapse_workspace, azurerm_aadb2c_directory, azurerm_active_directory_domain_service,
  azurerm_netapp_volume_group_oracle, azurerm_netapp_volume_group_sap_hana, azurerm_digital_twins_instance, azurerm_iothub
: {stateful: true}
azurerm_cosmosdb_postgresql_cluster: {stateful: true, copy-when: [source_resource_id]}
azurerm_mongo_cluster: {stateful: true, copy-when: [create_mode=GeoReplica]}
azurerm_redis_enterprise_cluster, azurerm_redis_enterprise_database: {stateful: true, loses-little: {because: *memory}}
azurerm_managed_redis:
  stateful: true
  loses-little:
    because: *memory
    unless: [default_database.persistence_append_only_file_backup_frequency, default_database.persistence_redis_database_backup_frequency]
azurerm_servicebus_subscription: {stateful: true, loses-little: {because: *transit, unless: [requires_session]}}
