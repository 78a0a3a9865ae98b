# Types that follow a cloud's own API, and where they keep Terraform's attributes.
# NativeType documents the keys. A path through a list means its first item.

# CloudFormation, and so Pulumi's aws-native.
AWS::AutoScaling::AutoScalingGroup:
  attributes: {name: AutoScalingGroupName}
AWS::CDK::Metadata, AWS::CloudFormation::WaitCondition, AWS::CloudFormation::WaitConditionHandle:
  inert: true
AWS::CloudFormation::Stack:
  template: TemplateURL
AWS::Serverless::Application:
  template: Location
AWS::Cognito::UserPool:
  attributes: {tags: UserPoolTags}
AWS::DynamoDB::GlobalTable:
  type: aws_dynamodb_table
  replace: &keys [KeySchema]
  attributes:
    name: TableName
    hash_key: KeySchema.AttributeName
    tags: Replicas.Tags
    deletion_protection_enabled: Replicas.DeletionProtectionEnabled
AWS::DynamoDB::Table:
  replace: *keys
  attributes: {hash_key: KeySchema.AttributeName}
AWS::EC2::SecurityGroup:
  attributes: {ingress: SecurityGroupIngress, egress: SecurityGroupEgress, description: GroupDescription}
AWS::EC2::SecurityGroupEgress:
  type: aws_vpc_security_group_egress_rule
  untagged: true
  attributes: {security_group_id: GroupId, cidr_ipv4: CidrIp, referenced_security_group_id: DestinationSecurityGroupId}
AWS::EC2::SecurityGroupIngress:
  type: aws_vpc_security_group_ingress_rule
  untagged: true
  attributes: {security_group_id: GroupId, cidr_ipv4: CidrIp, referenced_security_group_id: SourceSecurityGroupId}
AWS::ECR::Repository:
  attributes: {force_delete: EmptyOnDelete}
AWS::EFS::FileSystem:
  attributes: {tags: FileSystemTags}
AWS::Backup::BackupPlan:
  attributes: {tags: BackupPlanTags}
AWS::Backup::BackupVault:
  attributes: {tags: BackupVaultTags}
AWS::IAM::Policy:
  type: aws_iam_role_policy
  attributes: {name: PolicyName, role: Roles}
AWS::RDS::DBInstance:
  copy-when: [DBClusterIdentifier]
  attributes: {replicate_source_db: SourceDBInstanceIdentifier}
AWS::Route53::HostedZone:
  attributes: {tags: HostedZoneTags}
AWS::S3::Bucket:
  # The CDK marks the buckets that it empties before deleting them.
  attributes: {force_destroy: "Tags.aws-cdk:auto-delete-objects"}
AWS::SNS::TopicPolicy:
  attributes: {arn: Topics}
AWS::SQS::QueuePolicy:
  attributes: {queue_url: Queues}
AWS::Serverless::Function:
  type: aws_lambda_function
AWS::Serverless::SimpleTable:
  replace: [PrimaryKey]
  type: aws_dynamodb_table
  attributes: {name: TableName, hash_key: PrimaryKey.Name}
AWS::Serverless::StateMachine:
  type: aws_sfn_state_machine
? AWS::IAM::ManagedPolicy, AWS::IAM::InstanceProfile, AWS::EC2::LaunchTemplate, AWS::Scheduler::Schedule,
  AWS::ElasticLoadBalancingV2::Listener, AWS::ElasticLoadBalancingV2::ListenerRule, AWS::Config::ConfigRule,
  AWS::ApplicationAutoScaling::ScalableTarget, AWS::SSM::Association, AWS::Glue::Database, AWS::Glue::Connection,
  AWS::CloudFront::Function, AWS::Logs::Destination, AWS::SES::ConfigurationSet, AWS::Cognito::IdentityPool
: untagged: true

# Pulumi's azure-native.
azure-native:app:ContainerApp:
  {type: azurerm_container_app, attributes: {name: containerAppName}}
azure-native:authorization:RoleAssignment:
  {type: azurerm_role_assignment, attributes: {name: roleAssignmentName}}
azure-native:cache:Redis, azure-native:redis:Redis:
  {type: azurerm_redis_cache}
azure-native:compute:Disk:
  {type: azurerm_managed_disk, attributes: {name: diskName}}
azure-native:containerregistry:Registry:
  {type: azurerm_container_registry, attributes: {name: registryName}}
azure-native:containerservice:ManagedCluster:
  {type: azurerm_kubernetes_cluster, attributes: {name: resourceName}}
azure-native:dbformysql:Server:
  {type: azurerm_mysql_flexible_server, attributes: {name: serverName}}
azure-native:dbforpostgresql:Server:
  {type: azurerm_postgresql_flexible_server, attributes: {name: serverName}}
azure-native:documentdb:DatabaseAccount, azure-native:cosmosdb:DatabaseAccount:
  {type: azurerm_cosmosdb_account, attributes: {name: accountName}}
azure-native:eventhub:Namespace:
  {type: azurerm_eventhub_namespace, attributes: {name: namespaceName}}
azure-native:insights:Component, azure-native:applicationinsights:Component:
  {type: azurerm_application_insights, attributes: {name: resourceName}}
azure-native:keyvault:Vault:
  {type: azurerm_key_vault, attributes: {name: vaultName, purge_protection_enabled: properties.enablePurgeProtection}}
azure-native:managedidentity:UserAssignedIdentity:
  {type: azurerm_user_assigned_identity, attributes: {name: resourceName}}
azure-native:network:NatGateway:
  {type: azurerm_nat_gateway, attributes: {name: natGatewayName}}
azure-native:network:NetworkSecurityGroup:
  {type: azurerm_network_security_group, attributes: {name: networkSecurityGroupName}}
azure-native:network:PrivateZone, azure-native:privatedns:PrivateZone:
  {type: azurerm_private_dns_zone, attributes: {name: privateZoneName}}
azure-native:network:PublicIPAddress:
  {type: azurerm_public_ip, attributes: {name: publicIpAddressName}}
azure-native:network:Route:
  {type: azurerm_route, attributes: {name: routeName}}
azure-native:network:RouteTable:
  {type: azurerm_route_table, attributes: {name: routeTableName}}
azure-native:network:SecurityRule:
  {type: azurerm_network_security_rule, attributes: {name: securityRuleName}}
azure-native:network:Subnet:
  {type: azurerm_subnet, attributes: {name: subnetName}}
azure-native:network:VirtualNetwork:
  {type: azurerm_virtual_network, attributes: {name: virtualNetworkName}}
azure-native:network:VirtualNetworkPeering:
  {type: azurerm_virtual_network_peering, attributes: {name: virtualNetworkPeeringName}}
azure-native:network:Zone, azure-native:dns:Zone:
  {type: azurerm_dns_zone, attributes: {name: zoneName}}
azure-native:operationalinsights:Workspace:
  {type: azurerm_log_analytics_workspace, attributes: {name: workspaceName}}
azure-native:resources:ResourceGroup:
  {type: azurerm_resource_group, attributes: {name: resourceGroupName}}
azure-native:servicebus:Namespace:
  {type: azurerm_servicebus_namespace, attributes: {name: namespaceName}}
azure-native:sql:Database:
  {type: azurerm_mssql_database, attributes: {name: databaseName, server_id: serverName}}
azure-native:sql:Server:
  {type: azurerm_mssql_server, attributes: {name: serverName}}
azure-native:storage:BlobContainer:
  {type: azurerm_storage_container, attributes: {name: containerName, storage_account_name: accountName}}
azure-native:storage:StorageAccount:
  {type: azurerm_storage_account, attributes: {name: accountName}}
azure-native:web:AppServicePlan:
  {type: azurerm_service_plan}
azure-native:web:WebApp:
  {type: azurerm_linux_web_app}

# Pulumi types that run commands.
command:local:Command, command:remote:Command, command:remote:CopyFile, command:remote:CopyToRemote:
  side-effects: true
