# What each provider needs in order to plan with no cloud. {http} and {https} are the mock's addresses.
#   settings      the provider's configuration
#   environment   its variables
#   answers       what the mock says to a request whose path, or AWS operation, ends so
#   arguments     for each type, values to set in every question, where the provider refuses made-up ones.
#                 A|B lists the values to try against each other, of which the first is set
aws:
  settings:
    region: eu-north-1
    access_key: mock
    secret_key: mock
    max_retries: "1"
    skip_credentials_validation: "true"
    skip_requesting_account_id: "true"
    skip_region_validation: "true"
    skip_metadata_api_check: "true"
  environment: ["AWS_ENDPOINT_URL=http://{http}", AWS_EC2_METADATA_DISABLED=true]
  answers:
    .DescribeTable: '{"Table": {"TableName": "alpha", "TableStatus": "ACTIVE"}}'
  arguments:
    aws_dynamodb_table: {hash_key: alpha, attribute.name: alpha, billing_mode: PAY_PER_REQUEST}
    aws_ebs_volume: {type: io2, iops: 3000|4000}
    aws_elasticache_serverless_cache: {engine: redis|valkey|memcached, major_engine_version: 7|8}
    aws_elasticsearch_domain: {elasticsearch_version: "7.10"}
    aws_fsx_lustre_file_system: {deployment_type: PERSISTENT_2}
    aws_fsx_openzfs_file_system: {throughput_capacity: 160|320, deployment_type: SINGLE_AZ_2}
    aws_kinesis_stream: {shard_count: "1"}
    aws_opensearch_domain: {engine_version: OpenSearch_2.11}
    aws_s3_directory_bucket: {bucket: alpha--eun1-az1--x-s3|bravo--eun1-az1--x-s3, location.name: eun1-az1}
    aws_timestreaminfluxdb_db_cluster:
      {allocated_storage: "20", bucket: alpha, deployment_type: MULTI_NODE_READ_REPLICAS, organization: alpha,
      password: alpha, username: alpha}
google:
  settings: {project: mock-project, region: europe-north1, zone: europe-north1-a, access_token: mock}
  environment: ["GCE_METADATA_HOST={http}"]
  arguments:
    google_bigtable_instance: {cluster.cluster_id: alpha, cluster.zone: europe-north1-a|europe-north1-b}
    google_bigtable_table: {row_key_schema: "{}"}
azurerm:
  settings:
    subscription_id: &id 00000000-0000-0000-0000-000000000001
    tenant_id: *id
    client_id: *id
    client_secret: mock
    use_cli: "false"
    resource_provider_registrations: none
    metadata_host: "{https}"
    features: ""
  environment: ["SSL_CERT_FILE={certificate}", ARM_PROVIDER_ENHANCED_VALIDATION=false]
  arguments:
    azurerm_container_registry: {sku: Premium}
    azurerm_managed_lustre_file_system: {storage_capacity_in_tb: 16|32}
    azurerm_managed_redis: {default_database: ""}
    azurerm_mongo_cluster:
      {administrator_username: alpha, administrator_password: alpha, compute_tier: M30, high_availability_mode: Disabled,
      shard_count: "1", storage_size_in_gb: "32", version: "7.0"}
    azurerm_netapp_volume_group_sap_hana: {volume.protocols: NFSv4.1}
    azurerm_postgresql_flexible_server:
      {sku_name: GP_Standard_D2s_v3|GP_Standard_D4s_v3, storage_mb: 32768|65536, version: 15|16}
    azurerm_redis_cache: {sku_name: Standard, capacity: 1|2}
  answers:
    /token: '{"access_token": "{token}", "token_type": "Bearer", "expires_in": 86400}'
    /metadata/endpoints: >-
      {"name": "mock", "resourceManager": "https://{https}/", "microsoftGraphResourceId": "https://{https}/",
      "authentication": {"loginEndpoint": "https://{https}", "audiences": ["https://{https}/"], "tenant": "common",
      "identityProvider": "AAD"}, "suffixes": {"storage": "core.windows.net", "keyVaultDns": "vault.azure.net",
      "mhsmDns": "managedhsm.azure.net", "sqlServerHostname": "database.windows.net",
      "acrLoginServer": "azurecr.io", "synapseAnalytics": "dev.azuresynapse.net"}}
