# Kinds that the catalogue's tables lack, or spell in a way that their columns cannot say.
#   type:   the Terraform type, where the tables do not give it
#   name:   the attribute that the object's name or external name supplies
#   owner:  the type of the parent that spec.owner names, unless that is a resource group
#   prefix: what the controller puts before that name
#   fields: the field for each attribute that is not simply its name in camel case; - when there is none

# Crossplane: Upbound's providers
kms.aws.upbound.io/Alias: {prefix: alias/}

# Crossplane: the community provider for AWS
acm.aws.crossplane.io/Certificate: {type: aws_acm_certificate}
cache.aws.crossplane.io/CacheCluster: {type: aws_elasticache_cluster, name: cluster_id}
cache.aws.crossplane.io/CacheSubnetGroup: {type: aws_elasticache_subnet_group, name: name, fields: {tags: "-"}}
cache.aws.crossplane.io/ReplicationGroup: {type: aws_elasticache_replication_group, name: replication_group_id}
cloudfront.aws.crossplane.io/CachePolicy: {type: aws_cloudfront_cache_policy}
cloudfront.aws.crossplane.io/CloudFrontOriginAccessIdentity: {type: aws_cloudfront_origin_access_identity}
cloudfront.aws.crossplane.io/Distribution: {type: aws_cloudfront_distribution, fields: {tags: "-"}}
cloudwatchlogs.aws.crossplane.io/LogGroup: {type: aws_cloudwatch_log_group, fields: {name: logGroupName}}
database.aws.crossplane.io/DBSubnetGroup: {type: aws_db_subnet_group, name: name}
database.aws.crossplane.io/RDSInstance: {type: aws_db_instance, name: identifier}
docdb.aws.crossplane.io/DBCluster: {type: aws_docdb_cluster, name: cluster_identifier}
dynamodb.aws.crossplane.io/Table: {type: aws_dynamodb_table, name: name}
ec2.aws.crossplane.io/Address: {type: aws_eip}
ec2.aws.crossplane.io/Instance: {type: aws_instance}
ec2.aws.crossplane.io/InternetGateway: {type: aws_internet_gateway}
ec2.aws.crossplane.io/LaunchTemplate: {type: aws_launch_template, fields: {name: launchTemplateName, tags: "-"}}
ec2.aws.crossplane.io/NATGateway: {type: aws_nat_gateway}
ec2.aws.crossplane.io/Route: {type: aws_route}
ec2.aws.crossplane.io/RouteTable: {type: aws_route_table}
ec2.aws.crossplane.io/SecurityGroup: {type: aws_security_group, fields: {name: groupName}}
ec2.aws.crossplane.io/SecurityGroupRule: {type: aws_security_group_rule}
ec2.aws.crossplane.io/Subnet: {type: aws_subnet}
ec2.aws.crossplane.io/TransitGateway: {type: aws_ec2_transit_gateway}
ec2.aws.crossplane.io/VPC: {type: aws_vpc}
ec2.aws.crossplane.io/VPCEndpoint: {type: aws_vpc_endpoint, fields: {tags: "-"}}
ec2.aws.crossplane.io/VPCPeeringConnection: {type: aws_vpc_peering_connection}
ec2.aws.crossplane.io/Volume: {type: aws_ebs_volume, fields: {tags: "-"}}
ecr.aws.crossplane.io/Repository: {type: aws_ecr_repository, name: name}
ecr.aws.crossplane.io/RepositoryPolicy: {type: aws_ecr_repository_policy, fields: {repository: repositoryName}}
efs.aws.crossplane.io/FileSystem: {type: aws_efs_file_system}
efs.aws.crossplane.io/MountTarget: {type: aws_efs_mount_target}
eks.aws.crossplane.io/Addon: {type: aws_eks_addon}
eks.aws.crossplane.io/Cluster: {type: aws_eks_cluster, name: name}
eks.aws.crossplane.io/FargateProfile: {type: aws_eks_fargate_profile, name: fargate_profile_name}
eks.aws.crossplane.io/NodeGroup: {type: aws_eks_node_group, name: node_group_name}
emrcontainers.aws.crossplane.io/VirtualCluster: {type: aws_emrcontainers_virtual_cluster}
iam.aws.crossplane.io/Group: {type: aws_iam_group, name: name}
iam.aws.crossplane.io/GroupPolicyAttachment: {type: aws_iam_group_policy_attachment, fields: {group: groupName}}
iam.aws.crossplane.io/InstanceProfile: {type: aws_iam_instance_profile, name: name}
iam.aws.crossplane.io/OpenIDConnectProvider: {type: aws_iam_openid_connect_provider}
iam.aws.crossplane.io/Policy: {type: aws_iam_policy}
iam.aws.crossplane.io/Role: {type: aws_iam_role, name: name}
iam.aws.crossplane.io/RolePolicy: {type: aws_iam_role_policy, name: name, fields: {role: roleName}}
iam.aws.crossplane.io/RolePolicyAttachment: {type: aws_iam_role_policy_attachment, fields: {role: roleName}}
iam.aws.crossplane.io/User: {type: aws_iam_user, name: name}
iam.aws.crossplane.io/UserPolicyAttachment: {type: aws_iam_user_policy_attachment, fields: {user: userName}}
kinesis.aws.crossplane.io/Stream: {type: aws_kinesis_stream, name: name}
kms.aws.crossplane.io/Alias: {type: aws_kms_alias, name: name, prefix: alias/}
kms.aws.crossplane.io/Key: {type: aws_kms_key}
lambda.aws.crossplane.io/Function: {type: aws_lambda_function, name: function_name}
rds.aws.crossplane.io/DBCluster: {type: aws_rds_cluster, name: cluster_identifier}
rds.aws.crossplane.io/DBClusterParameterGroup: {type: aws_rds_cluster_parameter_group, name: name}
rds.aws.crossplane.io/DBInstance: {type: aws_db_instance, name: identifier, fields: {replicate_source_db: replicaSourceDBInstanceID}}
rds.aws.crossplane.io/DBParameterGroup: {type: aws_db_parameter_group, name: name}
route53.aws.crossplane.io/HostedZone: {type: aws_route53_zone}
route53.aws.crossplane.io/ResourceRecordSet: {type: aws_route53_record, name: name}
s3.aws.crossplane.io/Bucket: {type: aws_s3_bucket, name: bucket, fields: {tags: tagging.tagSet, region: locationConstraint}}
s3.aws.crossplane.io/BucketPolicy: {type: aws_s3_bucket_policy, fields: {bucket: bucketName}}
secretsmanager.aws.crossplane.io/Secret: {type: aws_secretsmanager_secret, name: name}
sns.aws.crossplane.io/Subscription: {type: aws_sns_topic_subscription}
sns.aws.crossplane.io/Topic: {type: aws_sns_topic}
sqs.aws.crossplane.io/Queue: {type: aws_sqs_queue, name: name}

# ACK
s3.services.k8s.aws/Bucket: {fields: {tags: tagging.tagSet}}
ec2.services.k8s.aws/SecurityGroup: {fields: {ingress: ingressRules, egress: egressRules}}
iam.services.k8s.aws/Role: {fields: {managed_policy_arns: policies}}
rds.services.k8s.aws/DBInstance: {fields: {replicate_source_db: sourceDBInstanceIdentifier}}

# Config Connector. A grant, policy or sink is listed with the kind of resource that it is on.
resourcemanager.cnrm.cloud.google.com/ResourceManagerPolicy: {type: google_organization_policy}
resourcemanager.cnrm.cloud.google.com/ResourceManagerPolicy on Project: {type: google_project_organization_policy}
resourcemanager.cnrm.cloud.google.com/ResourceManagerPolicy on Folder: {type: google_folder_organization_policy}
resourcemanager.cnrm.cloud.google.com/ResourceManagerPolicy on Organization: {type: google_organization_policy, fields: {org_id: organization}}
logging.cnrm.cloud.google.com/LoggingLogSink on Project: {type: google_logging_project_sink, name: name}
logging.cnrm.cloud.google.com/LoggingLogSink on Folder: {type: google_logging_folder_sink, name: name}
logging.cnrm.cloud.google.com/LoggingLogSink on Organization: {type: google_logging_organization_sink, name: name, fields: {org_id: organization}}
logging.cnrm.cloud.google.com/LoggingLogBucket on Project: {type: google_logging_project_bucket_config, name: bucket_id}
iam.cnrm.cloud.google.com/IAMCustomRole: {type: google_project_iam_custom_role}
iam.cnrm.cloud.google.com/IAMCustomRole on Organization: {type: google_organization_iam_custom_role, name: role_id}
iam.cnrm.cloud.google.com/IAMAuditConfig on Project: {type: google_project_iam_audit_config, fields: {project: resource}}
iam.cnrm.cloud.google.com/IAMAuditConfig on Folder: {type: google_folder_iam_audit_config, fields: {folder: resource}}
iam.cnrm.cloud.google.com/IAMAuditConfig on Organization: {type: google_organization_iam_audit_config, fields: {org_id: resource}}
iam.cnrm.cloud.google.com/IAMPolicyMember on Project: {type: google_project_iam_member, fields: {project: resource}}
iam.cnrm.cloud.google.com/IAMPolicyMember on Folder: {type: google_folder_iam_member, fields: {folder: resource}}
iam.cnrm.cloud.google.com/IAMPolicyMember on Organization: {type: google_organization_iam_member, fields: {org_id: resource}}
iam.cnrm.cloud.google.com/IAMPolicyMember on IAMServiceAccount: {type: google_service_account_iam_member, fields: {service_account_id: resource}}
iam.cnrm.cloud.google.com/IAMPolicyMember on StorageBucket: {type: google_storage_bucket_iam_member, fields: {bucket: resource}}
iam.cnrm.cloud.google.com/IAMPolicyMember on PubSubTopic: {type: google_pubsub_topic_iam_member, fields: {topic: resource}}
iam.cnrm.cloud.google.com/IAMPolicyMember on PubSubSubscription: {type: google_pubsub_subscription_iam_member, fields: {subscription: resource}}
iam.cnrm.cloud.google.com/IAMPolicyMember on SecretManagerSecret: {type: google_secret_manager_secret_iam_member, fields: {secret_id: resource}}
iam.cnrm.cloud.google.com/IAMPolicy on Project: {type: google_project_iam_policy, fields: {project: resource}}
iam.cnrm.cloud.google.com/IAMPolicy on Folder: {type: google_folder_iam_policy, fields: {folder: resource}}
iam.cnrm.cloud.google.com/IAMPolicy on Organization: {type: google_organization_iam_policy, fields: {org_id: resource}}
iam.cnrm.cloud.google.com/IAMPolicy on IAMServiceAccount: {type: google_service_account_iam_policy, fields: {service_account_id: resource}}
iam.cnrm.cloud.google.com/IAMPolicy on StorageBucket: {type: google_storage_bucket_iam_policy, fields: {bucket: resource}}
iam.cnrm.cloud.google.com/IAMPolicy on PubSubTopic: {type: google_pubsub_topic_iam_policy, fields: {topic: resource}}
iam.cnrm.cloud.google.com/IAMPolicy on PubSubSubscription: {type: google_pubsub_subscription_iam_policy, fields: {subscription: resource}}
iam.cnrm.cloud.google.com/IAMPolicy on SecretManagerSecret: {type: google_secret_manager_secret_iam_policy, fields: {secret_id: resource}}

# Azure Service Operator
apimanagement.azure.com/Service: {type: azurerm_api_management, name: name}
app.azure.com/ContainerApp: {type: azurerm_container_app, name: name}
app.azure.com/ManagedEnvironment: {type: azurerm_container_app_environment, name: name}
cache.azure.com/Redis: {type: azurerm_redis_cache, name: name}
cache.azure.com/RedisEnterprise: {type: azurerm_redis_enterprise_cluster, name: name}
compute.azure.com/Disk: {type: azurerm_managed_disk, name: name}
containerregistry.azure.com/Registry: {type: azurerm_container_registry, name: name}
containerservice.azure.com/ManagedCluster: {type: azurerm_kubernetes_cluster, name: name}
containerservice.azure.com/ManagedClustersAgentPool: {type: azurerm_kubernetes_cluster_node_pool, name: name, owner: azurerm_kubernetes_cluster, fields: {kubernetes_cluster_id: owner}}
dbformysql.azure.com/FlexibleServer: {type: azurerm_mysql_flexible_server, name: name}
dbformysql.azure.com/FlexibleServersDatabase: {type: azurerm_mysql_flexible_database, name: name, owner: azurerm_mysql_flexible_server, fields: {server_name: owner}}
dbforpostgresql.azure.com/FlexibleServer: {type: azurerm_postgresql_flexible_server, name: name}
dbforpostgresql.azure.com/FlexibleServersConfiguration: {type: azurerm_postgresql_flexible_server_configuration, name: name, owner: azurerm_postgresql_flexible_server, fields: {server_id: owner}}
dbforpostgresql.azure.com/FlexibleServersDatabase: {type: azurerm_postgresql_flexible_server_database, name: name, owner: azurerm_postgresql_flexible_server, fields: {server_id: owner}}
dbforpostgresql.azure.com/FlexibleServersFirewallRule: {type: azurerm_postgresql_flexible_server_firewall_rule, name: name, owner: azurerm_postgresql_flexible_server, fields: {server_id: owner}}
documentdb.azure.com/DatabaseAccount: {type: azurerm_cosmosdb_account, name: name}
documentdb.azure.com/MongodbDatabase: {type: azurerm_cosmosdb_mongo_database, name: name, owner: azurerm_cosmosdb_account, fields: {account_name: owner}}
documentdb.azure.com/SqlDatabase: {type: azurerm_cosmosdb_sql_database, name: name, owner: azurerm_cosmosdb_account, fields: {account_name: owner}}
eventgrid.azure.com/Topic: {type: azurerm_eventgrid_topic, name: name}
eventhub.azure.com/Namespace: {type: azurerm_eventhub_namespace, name: name}
eventhub.azure.com/NamespacesEventhub: {type: azurerm_eventhub, name: name, owner: azurerm_eventhub_namespace, fields: {namespace_name: owner}}
insights.azure.com/Component: {type: azurerm_application_insights, name: name}
keyvault.azure.com/Vault: {type: azurerm_key_vault, name: name, fields: {purge_protection_enabled: properties.enablePurgeProtection}}
managedidentity.azure.com/FederatedIdentityCredential: {type: azurerm_federated_identity_credential, name: name, owner: azurerm_user_assigned_identity, fields: {parent_id: owner}}
managedidentity.azure.com/UserAssignedIdentity: {type: azurerm_user_assigned_identity, name: name}
network.azure.com/DnsZone: {type: azurerm_dns_zone, name: name}
network.azure.com/LoadBalancer: {type: azurerm_lb, name: name}
network.azure.com/NatGateway: {type: azurerm_nat_gateway, name: name}
network.azure.com/NetworkSecurityGroup: {type: azurerm_network_security_group, name: name}
network.azure.com/NetworkSecurityGroupsSecurityRule: {type: azurerm_network_security_rule, name: name, owner: azurerm_network_security_group, fields: {network_security_group_name: owner}}
network.azure.com/PrivateDnsZone: {type: azurerm_private_dns_zone, name: name}
network.azure.com/PrivateEndpoint: {type: azurerm_private_endpoint, name: name}
network.azure.com/PublicIPAddress: {type: azurerm_public_ip, name: name}
network.azure.com/RouteTable: {type: azurerm_route_table, name: name}
network.azure.com/RouteTablesRoute: {type: azurerm_route, name: name, owner: azurerm_route_table, fields: {route_table_name: owner}}
network.azure.com/VirtualNetwork: {type: azurerm_virtual_network, name: name}
network.azure.com/VirtualNetworksSubnet: {type: azurerm_subnet, name: name, owner: azurerm_virtual_network, fields: {virtual_network_name: owner}}
network.azure.com/VirtualNetworksVirtualNetworkPeering: {type: azurerm_virtual_network_peering, name: name, owner: azurerm_virtual_network, fields: {virtual_network_name: owner}}
operationalinsights.azure.com/Workspace: {type: azurerm_log_analytics_workspace, name: name}
resources.azure.com/ResourceGroup: {type: azurerm_resource_group, name: name}
servicebus.azure.com/Namespace: {type: azurerm_servicebus_namespace, name: name}
servicebus.azure.com/NamespacesQueue: {type: azurerm_servicebus_queue, name: name, owner: azurerm_servicebus_namespace, fields: {namespace_id: owner}}
servicebus.azure.com/NamespacesTopic: {type: azurerm_servicebus_topic, name: name, owner: azurerm_servicebus_namespace, fields: {namespace_id: owner}}
servicebus.azure.com/NamespacesTopicsSubscription: {type: azurerm_servicebus_subscription, name: name, owner: azurerm_servicebus_topic, fields: {topic_id: owner}}
sql.azure.com/Server: {type: azurerm_mssql_server, name: name}
sql.azure.com/ServersDatabase: {type: azurerm_mssql_database, name: name, owner: azurerm_mssql_server, fields: {server_id: owner}}
storage.azure.com/StorageAccount: {type: azurerm_storage_account, name: name}
web.azure.com/ServerFarm: {type: azurerm_service_plan, name: name}
authorization.azure.com/RoleAssignment: {type: azurerm_role_assignment}
