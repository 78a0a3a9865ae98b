# Types that hold data, with their provider-side guards and the attributes that force a replacement.
# An attribute of replace that is not set is compared only where defaults gives its value.

# AWS databases.
aws_db_instance:
  stateful: true
  copy-when: [replicate_source_db]
  guards: &protection [{attribute: deletion_protection, closed: ["true"], default: "false"}]
  hurdle: &snapshot {until: a final snapshot is named or skipped, unless: [skip_final_snapshot, final_snapshot_identifier]}
  renames-in-place: true
  replace: [engine, db_name, username, storage_encrypted, availability_zone, character_set_name]
  defaults: &unencrypted {storage_encrypted: "false"}
aws_rds_cluster:
  stateful: true
  copy-when: [replication_source_identifier]
  guards: *protection
  hurdle: *snapshot
  replace: [cluster_identifier, engine, engine_mode, database_name, master_username, storage_encrypted, db_subnet_group_name]
aws_docdb_cluster, aws_neptune_cluster:
  stateful: true
  guards: *protection
  hurdle: *snapshot
  replace: [cluster_identifier, engine, storage_encrypted]
  defaults: *unencrypted
aws_qldb_ledger, aws_neptunegraph_graph:
  stateful: true
  guards: [{attribute: deletion_protection, closed: ["true"], default: "true"}]
aws_dynamodb_table:
  stateful: true
  guards: &enabled [{attribute: deletion_protection_enabled, closed: ["true"], default: "false"}]
  loses-little: {because: it holds only the locks of Terraform's state, when: [hash_key=LockID]}
  replace: [name, hash_key, range_key]
  defaults: {range_key: ""}
aws_dsql_cluster: {stateful: true, guards: *enabled}
aws_cognito_user_pool: {stateful: true, guards: [{attribute: deletion_protection, closed: [ACTIVE]}]}
aws_redshift_cluster: {stateful: true, hurdle: *snapshot, replace: [cluster_identifier, master_username]}
aws_redshiftserverless_namespace: {stateful: true, replace: [namespace_name, db_name]}
aws_elasticache_replication_group:
  stateful: true
  copy-when: [global_replication_group_id]
  loses-little: &unsaved
    because: &memory it is an in-memory store that is not set to save its data
    unless: [snapshot_retention_limit, final_snapshot_identifier]
  replace: [replication_group_id, at_rest_encryption_enabled, subnet_group_name]
aws_elasticache_cluster: {stateful: true, copy-when: [replication_group_id, engine=memcached], loses-little: *unsaved, replace: [cluster_id, subnet_group_name]}
aws_opensearch_domain, aws_elasticsearch_domain: {stateful: true, replace: [domain_name]}
aws_memorydb_cluster, aws_opensearchserverless_collection: {stateful: true, replace: [name]}
aws_keyspaces_table, aws_timestreamwrite_table: {stateful: true, replace: [table_name]}

# AWS buckets, disks, file systems, keys, queues, streams, zones, registries and clusters.
aws_s3_bucket, aws_s3_directory_bucket:
  stateful: true
  guards: &nonempty [{attribute: force_destroy, closed: ["false"], default: "false"}]
  replace: [bucket]
aws_s3tables_table_bucket, aws_backup_vault, aws_route53_zone: {stateful: true, guards: *nonempty, replace: [name]}
aws_ecrpublic_repository: {stateful: true, guards: *nonempty, replace: [repository_name]}
aws_ecr_repository:
  stateful: true
  guards: [{attribute: force_delete, closed: ["false"], default: "false"}]
  loses-little: {because: &built "it holds builds, which can usually be made again", unless: ["image_tag_mutability!=MUTABLE*"]}
  replace: [name, encryption_configuration.encryption_type]
  defaults: {encryption_configuration.encryption_type: AES256}
aws_ebs_volume: {stateful: true, replace: [availability_zone, encrypted, snapshot_id]}
aws_efs_file_system: {stateful: true, replace: [encrypted, performance_mode, availability_zone_name], defaults: {performance_mode: generalPurpose}}
aws_fsx_lustre_file_system, aws_fsx_ontap_file_system, aws_fsx_openzfs_file_system, aws_fsx_windows_file_system: {stateful: true, replace: [deployment_type]}
aws_kms_key:
  stateful: true
  replace: [key_usage, customer_master_key_spec, multi_region]
  defaults: {key_usage: ENCRYPT_DECRYPT, customer_master_key_spec: SYMMETRIC_DEFAULT, multi_region: "false"}
aws_kms_external_key: {stateful: true}
aws_sqs_queue:
  stateful: true
  loses-little: {because: &transit it holds only messages in transit, unless: [fifo_queue]}
  replace: [name, fifo_queue]
  defaults: {fifo_queue: "false"}
aws_kinesis_stream: {stateful: true, loses-little: {because: *transit, unless: ["retention_period!=24"]}, replace: [name]}
aws_msk_cluster, aws_msk_serverless_cluster: {stateful: true, replace: [cluster_name]}
aws_mq_broker: {stateful: true, replace: [broker_name, engine_type, deployment_mode]}
aws_eks_cluster: {stateful: true, guards: *protection, replace: [name, role_arn]}

# Google Cloud. Where replace is left out, the schema table has it.
google_sql_database_instance:
  stateful: true
  copy-when: [master_instance_name]
  guards:
    - &protected {attribute: deletion_protection, closed: ["true"], default: "true"}
    - {attribute: settings.deletion_protection_enabled, closed: ["true"]}
google_sql_database: {stateful: true, replace: [name]}
google_spanner_database:
  stateful: true
  guards: [*protected, {attribute: enable_drop_protection, closed: ["true"]}]
google_alloydb_cluster: {stateful: true, copy-when: [cluster_type=SECONDARY], guards: [*protected]}
google_bigtable_instance: {stateful: true, guards: [*protected], replace: [name]}
google_bigtable_table: {stateful: true, guards: [{attribute: deletion_protection, closed: [PROTECTED]}], replace: [name]}
google_bigquery_table: {stateful: true, copy-when: [view, materialized_view, external_data_configuration], guards: [*protected], replace: [table_id, dataset_id]}
google_bigquery_dataset:
  stateful: true
  guards: [{attribute: delete_contents_on_destroy, closed: ["false"], default: "false"}]
  replace: [dataset_id, location]
  defaults: {location: US}
google_firestore_database:
  stateful: true
  guards:
    - {attribute: delete_protection_state, closed: [DELETE_PROTECTION_ENABLED]}
    - {attribute: deletion_policy, closed: [ABANDON], default: ABANDON, retains: true}
google_redis_instance: {stateful: true, loses-little: {because: *memory, unless: [persistence_config.persistence_mode]}, guards: *protection}
google_redis_cluster, google_memorystore_instance:
  stateful: true
  guards: [{attribute: deletion_protection_enabled, closed: ["true"], default: "true"}]
google_storage_bucket: {stateful: true, guards: *nonempty, replace: [name, location]}
google_dns_managed_zone: {stateful: true, guards: *nonempty, replace: [name, dns_name, visibility], defaults: {visibility: public}}
google_compute_disk: {stateful: true, replace: [name, zone, type], defaults: {type: pd-standard}}
google_compute_region_disk: {stateful: true, replace: [name, region, type]}
google_filestore_instance: {stateful: true, guards: *enabled}
google_kms_crypto_key, google_managed_kafka_cluster: {stateful: true}
google_pubsub_subscription: {stateful: true, loses-little: {because: *transit, unless: [enable_exactly_once_delivery, enable_message_ordering]}}
google_artifact_registry_repository: {stateful: true, loses-little: {because: *built, unless: [docker_config.immutable_tags]}}
google_container_cluster: {stateful: true, guards: [*protected], replace: [name, location, enable_autopilot], defaults: {enable_autopilot: "false"}}

# Azure, whose only general guard is a management lock.
azurerm_postgresql_flexible_server, azurerm_mysql_flexible_server, azurerm_postgresql_server:
  stateful: true
  copy-when: [create_mode=Replica]
  replace: [name, resource_group_name, location, administrator_login]
azurerm_mssql_database: {stateful: true, copy-when: [create_mode=Secondary, create_mode=OnlineSecondary], replace: [name, collation]}
azurerm_postgresql_flexible_server_database, azurerm_postgresql_database, azurerm_mysql_flexible_database: {stateful: true, replace: [name, charset, collation]}
azurerm_storage_account: {stateful: true, replace: [name, resource_group_name, location, account_tier, is_hns_enabled], defaults: {is_hns_enabled: "false"}}
azurerm_key_vault:
  stateful: true
  guards: [{attribute: purge_protection_enabled, closed: ["true"], retains: true}]
  replace: &placed [name, resource_group_name, location]
? azurerm_mssql_managed_instance, azurerm_cosmosdb_account, azurerm_managed_disk, azurerm_netapp_volume,
  azurerm_kubernetes_cluster, azurerm_kusto_cluster
: {stateful: true, replace: *placed}
azurerm_container_registry: {stateful: true, loses-little: {because: *built}, replace: *placed}
azurerm_redis_cache:
  stateful: true
  loses-little: {because: *memory, unless: [redis_configuration.rdb_backup_enabled, redis_configuration.aof_backup_enabled]}
  replace: *placed
azurerm_dns_zone: {stateful: true, replace: [name, resource_group_name]}
azurerm_private_dns_zone:
  stateful: true
  loses-little: {because: the services that use it write its records again, when: ["name=privatelink.*", "name=*.database.azure.com"]}
  replace: [name, resource_group_name]
? azurerm_storage_container, azurerm_storage_share, azurerm_storage_table, azurerm_storage_data_lake_gen2_filesystem,
  azurerm_cosmosdb_sql_database, azurerm_cosmosdb_sql_container, azurerm_cosmosdb_mongo_database, azurerm_eventhub
: {stateful: true, replace: [name]}
azurerm_storage_queue: {stateful: true, loses-little: {because: *transit}, replace: [name]}
azurerm_servicebus_queue: {stateful: true, loses-little: {because: *transit, unless: [requires_session, requires_duplicate_detection]}, replace: [name]}
azurerm_key_vault_key: {stateful: true, replace: [name, key_type, key_size]}
