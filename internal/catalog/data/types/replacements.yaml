# What forces a replacement, where planning edits offline cannot tell. The entries are model-labelled.
# replace-when takes the place of an argument's generated edits.

# The provider takes these only together with a matching attribute block.
aws_dynamodb_table:
  replace-when:
    hash_key: &changed ["*>*"]
    range_key: ["*>*", ">*", "*>"]
    local_secondary_index.range_key: *changed

# What the cloud chooses when an argument is not set.
aws_efs_file_system: {defaults: {performance_mode: generalPurpose, encrypted: "false"}}
aws_elasticache_replication_group: {defaults: {engine: redis}}
aws_kms_key: {defaults: {multi_region: "false"}}
aws_msk_cluster: {defaults: {storage_mode: LOCAL}}
aws_s3_bucket: {defaults: {bucket_namespace: global}}

# Arguments that a major version renamed.
aws_db_instance: {also: {db_name: [name]}}

# Verdicts that depend on another argument.
aws_fsx_ontap_file_system:
  replace-when: {throughput_capacity_per_ha_pair: [grows]}
  in-place-when: {throughput_capacity_per_ha_pair: ["deployment_type!=*_1"]}
google_compute_disk, google_compute_region_disk: {in-place-when: {provisioned_iops: ["type!=pd-*"]}}
azurerm_kubernetes_cluster:
  in-place-when:
    default_node_pool.name: [default_node_pool.temporary_name_for_rotation]
    network_profile.network_plugin: [network_profile.network_plugin_mode]
azurerm_netapp_volume: {replace-when: {service_level: []}} # it moves in place, together with pool_name

# Verdicts that depend on values which the provider does not list.
google_bigquery_table: {columns: schema}
azurerm_cosmosdb_account:
  replace-when:
    capabilities: []
    capabilities.name: [">EnableServerless|EnableCassandra|EnableGremlin|EnableTable", "*>EnableServerless"]
azurerm_cosmosdb_sql_container: {replace-when: {partition_key_version: ["*>*", ">2", "2>"]}}
azurerm_mssql_database: {replace-when: {sku_name: ["HS_*>GP_*|BC_*|Basic|S*|P*"]}}
azurerm_postgresql_server: {replace-when: {sku_name: ["B_*>GP_*|MO_*", "GP_*|MO_*>B_*"]}}

# The provider plans a new name as an update.
aws_codecommit_repository, aws_s3tables_table, google_filestore_instance: {renames-in-place: true}

# What replace_triggered_by usually names. These hold no data, but their own replacement sets it off.
terraform_data: {replace: [triggers_replace], also: {output: [input]}}
null_resource, time_static, time_rotating: {replace: [triggers]}
random_id: {replace: [keepers, byte_length]}
random_pet, random_string, random_password, random_uuid, random_integer: {replace: [keepers, length]}
