# How AWS resources are named and spelled, where the schema table lacks it or has it wrong.

# Ids and lookups.
aws_vpc:
  id-prefix: vpc-
  forms: &ec2 ["arn:*:ec2:*/{id}"]
  comes-with:
    aws_route_table: [default_route_table_id, main_route_table_id]
    aws_security_group: [default_security_group_id]
    aws_network_acl: [default_network_acl_id]
aws_subnet: {id-prefix: subnet-, forms: *ec2, within: [vpc_id], refers: &vpc {vpc_id: aws_vpc}}
aws_route_table: {id-prefix: rtb-, forms: *ec2, within: [vpc_id], refers: *vpc, also: {id: [route_table_id]}}
aws_security_group: {id-prefix: sg-, forms: *ec2, within: [vpc_id], optional: [vpc_id], parent: {type: aws_vpc, via: vpc_id}, refers: *vpc}
aws_network_acl: {id-prefix: acl-, forms: *ec2}
aws_internet_gateway: {id-prefix: igw-, also: {id: [internet_gateway_id]}}
aws_nat_gateway: {id-prefix: nat-}
aws_instance: {id-prefix: i-, forms: *ec2, also: {id: [instance_id]}}
aws_ebs_volume: {id-prefix: vol-, forms: *ec2}
aws_network_interface: {id-prefix: eni-}
aws_vpc_endpoint: {id-prefix: vpce-}
aws_ec2_managed_prefix_list: {id-prefix: pl-}
aws_ec2_transit_gateway: {id-prefix: tgw-}
aws_ec2_transit_gateway_route_table: {id-prefix: tgw-rtb-}
aws_efs_file_system: {id-prefix: fs-, forms: ["arn:*:file-system/{id}"], also: {id: [file_system_id]}}
aws_kms_key: {forms: ["arn:*:kms:*:key/{id}"], also: {id: [key_id]}}
aws_organizations_policy: {id-prefix: p-, also: {id: [policy_id]}}
aws_organizations_organizational_unit: {id-prefix: ou-, within: [parent_id]}
aws_connect_*: {within: [instance_id]}
aws_service_discovery_service: {within: [namespace_id]}
aws_ram_resource_share: {within: [resource_owner]}
aws_route53_zone:
  id-prefix: Z
  forms: ["/hostedzone/{id}", "arn:*:hostedzone/{id}"]
  also: {id: [zone_id]}
  private-when: [private_zone, vpc, vpc_id]
  within: [vpc_id]
  trim: [.]
  ignores-case: true
aws_route53_record:
  parent: {type: aws_route53_zone, via: zone_id}
  optional: [set_identifier]
  public: true
  ignores-case: true
  trim: [.]
  forms: ["{zone_id}_{name}_{type}"]

# Names and ARNs.
aws_s3_bucket:
  name: bucket
  exports: {id: "{bucket}", arn: "arn:{partition}:s3:::{bucket}"}
aws_iam_role:
  ignores-case: true
  defaults: &path {path: /}
  exports: {id: "{name}", arn: "arn:{partition}:iam::{account}:role{path...}{name}"}
aws_iam_user:
  ignores-case: true
  defaults: *path
  also: {name: [user_name]}
  exports: {id: "{name}", arn: "arn:{partition}:iam::{account}:user{path...}{name}"}
aws_iam_group:
  ignores-case: true
  defaults: *path
  also: {name: [group_name]}
  exports: {id: "{name}", arn: "arn:{partition}:iam::{account}:group{path...}{name}"}
aws_iam_instance_profile:
  defaults: *path
  exports: {id: "{name}", arn: "arn:{partition}:iam::{account}:instance-profile{path...}{name}"}
# A policy that AWS manages is attached, and so fought over, in each account apart.
aws_iam_policy:
  defaults: *path
  forms: ["arn:*:iam::aws:policy{path...}{name}"]
  exports: {id: &policy "arn:{partition}:iam::{account}:policy{path...}{name}", arn: *policy}
aws_iam_openid_connect_provider:
  name: url
  trim: ["https://"]
  forms: ["arn:*:iam::{account}:oidc-provider/{url...}"]
aws_iam_saml_provider: {exports: {arn: "arn:{partition}:iam::{account}:saml-provider/{name}"}}
aws_sqs_queue:
  forms: ["https://sqs.{region}.amazonaws.com*/{account}/{name}", "https://queue.amazonaws.com/{account}/{name}"]
  exports: {arn: "arn:{partition}:sqs:{region}:{account}:{name}"}
aws_sns_topic: {exports: {id: &topic "arn:{partition}:sns:{region}:{account}:{name}", arn: *topic}}
aws_dynamodb_table: {exports: {id: "{name}", arn: "arn:{partition}:dynamodb:{region}:{account}:table/{name}"}}
aws_kinesis_stream: {exports: {arn: "arn:{partition}:kinesis:{region}:{account}:stream/{name}"}}
aws_kinesis_firehose_delivery_stream: {exports: {arn: "arn:{partition}:firehose:{region}:{account}:deliverystream/{name}"}}
aws_ecr_repository: {exports: {id: "{name}", arn: "arn:{partition}:ecr:{region}:{account}:repository/{name...}"}}
aws_ecs_cluster:
  also: {name: [cluster_name]}
  exports: {id: &cluster "arn:{partition}:ecs:{region}:{account}:cluster/{name}", arn: *cluster}
aws_ecs_service:
  parent: {type: aws_ecs_cluster, via: cluster}
  defaults: {cluster: default}
  also: {name: [service_name], cluster: [cluster_arn, ecs_service.cluster_name]}
  forms: ["arn:*:ecs:{region}:{account}:service/{cluster}/{name}", "service/{cluster}/{name}", "{cluster}/{name}"]
aws_eks_cluster:
  exports: {id: "{name}", arn: "arn:{partition}:eks:{region}:{account}:cluster/{name}"}
  comes-with: {aws_security_group: [vpc_config.cluster_security_group_id, cluster_security_group_id]}
aws_eks_addon: {name: addon_name, parent: &eks {type: aws_eks_cluster, via: cluster_name}, forms: ["{cluster_name}:{addon_name}"]}
aws_eks_node_group: {name: node_group_name, parent: *eks, forms: ["{cluster_name}:{node_group_name}"]}
aws_eks_fargate_profile: {name: fargate_profile_name, parent: *eks, forms: ["{cluster_name}:{fargate_profile_name}"]}
aws_eks_capability: {name: capability_name, parent: *eks}
aws_eks_pod_identity_association: {parent: *eks}
aws_lambda_function:
  name: function_name
  exports: {id: "{function_name}", arn: "arn:{partition}:lambda:{region}:{account}:function:{function_name}"}
aws_lambda_alias: {parent: &function {type: aws_lambda_function, via: function_name}}
aws_lambda_function_url, aws_lambda_runtime_management_config: {parent: *function, optional: [qualifier]}
aws_cloudwatch_log_group:
  forms: ["arn:*:logs:{region}:{account}:log-group:{name...}:*"]
  exports: {id: "{name}", arn: "arn:{partition}:logs:{region}:{account}:log-group:{name...}"}
aws_cloudwatch_log_stream, aws_cloudwatch_log_metric_filter, aws_cloudwatch_log_subscription_filter:
  parent: {type: aws_cloudwatch_log_group, via: log_group_name}
aws_cloudwatch_event_bus: {exports: {id: "{name}", arn: "arn:{partition}:events:{region}:{account}:event-bus/{name...}"}}
aws_cloudwatch_event_rule:
  parent: {type: aws_cloudwatch_event_bus, via: event_bus_name}
  defaults: &bus {event_bus_name: default}
  forms: ["{event_bus_name}/{name}"]
aws_cloudwatch_event_target, aws_cloudwatch_event_permission, aws_cloudwatch_event_bus_policy: {defaults: *bus}
aws_scheduler_schedule: {defaults: {group_name: default}}
aws_ssm_parameter: {exports: {id: "{name}"}}
aws_secretsmanager_secret: {forms: ["arn:*:secretsmanager:{region}:{account}:secret:{name...}-??????"]}
aws_kms_alias: {exports: {id: "{name}"}, forms: ["arn:*:kms:{region}:{account}:{name...}"]}
aws_sfn_state_machine: {exports: {arn: "arn:{partition}:states:{region}:{account}:stateMachine:{name}"}}
aws_lb: {forms: ["arn:*:elasticloadbalancing:{region}:{account}:loadbalancer/{kind}/{name}/{suffix}"]}
aws_lb_target_group: {forms: ["arn:*:elasticloadbalancing:{region}:{account}:targetgroup/{name}/{suffix}"]}
aws_lb_listener: {parent: {type: aws_lb, via: load_balancer_arn}}
aws_autoscaling_group: {exports: {id: "{name}"}, tags: tag, no-default-tags: true}
aws_launch_template: {id-prefix: lt-}
aws_db_instance:
  name: identifier
  ignores-case: true
  also: {identifier: [db_instance_identifier]}
  forms: ["arn:*:rds:{region}:{account}:db:{identifier}"]
aws_rds_cluster:
  name: cluster_identifier
  exports: {id: "{cluster_identifier}", arn: "arn:{partition}:rds:{region}:{account}:cluster:{cluster_identifier}"}
aws_db_subnet_group, aws_db_parameter_group, aws_db_option_group, aws_rds_cluster_parameter_group: {exports: {id: "{name}"}}
aws_opensearch_domain, aws_elasticsearch_domain:
  name: domain_name
  exports: {arn: "arn:{partition}:es:{region}:{account}:domain/{domain_name}"}
aws_msk_cluster: {name: cluster_name, forms: ["arn:*:kafka:{region}:{account}:cluster/{cluster_name}/{suffix}"]}
aws_backup_vault: {exports: {id: "{name}"}}
aws_s3_object, aws_s3_bucket_object: {name: key, parent: {type: aws_s3_bucket, via: bucket}, forms: ["s3://{bucket}/{key...}", "{bucket}/{key...}"]}

# Parts that may be left out.
aws_glue_catalog_database, aws_glue_catalog_table, aws_glue_connection, aws_glue_user_defined_function: {optional: [catalog_id]}
aws_s3control_object_lambda_access_point, aws_s3control_storage_lens_configuration: {optional: [account_id]}
aws_quicksight_*: {optional: [aws_account_id]}
aws_api_gateway_base_path_mapping: {optional: [base_path]}
aws_route53_zone_association: {optional: [vpc_region], parent: {type: aws_route53_zone, via: zone_id}, refers: *vpc}

# Identities that the table has too narrow or too wide.
aws_apigatewayv2_stage: {identity: [api_id, name], scope: parent}
aws_elastic_beanstalk_application_version, aws_elastic_beanstalk_configuration_template: {identity: [application, name]}
aws_quicksight_refresh_schedule: {identity: [aws_account_id, data_set_id, schedule_id]}
aws_lightsail_domain_entry: {identity: [domain_name, type, name, target]}
aws_ses_receipt_rule: {identity: [rule_set_name, name]}
aws_budgets_budget: {identity: [account_id, name], optional: [account_id]}
aws_account_alternate_contact: {identity: [account_id, alternate_contact_type], optional: [account_id]}
aws_account_region: {identity: [account_id, region_name], optional: [account_id]}
aws_account_primary_contact, aws_s3_account_public_access_block: {identity: [account_id], optional: [account_id]}
aws_wafv2_web_acl_association, aws_wafregional_web_acl_association: {identity: [resource_arn]}
aws_macie2_invitation_accepter, aws_securityhub_organization_admin_account, aws_securityhub_standards_subscription: {scope: region}
aws_securityhub_standards_control_association, aws_ssm_service_setting, aws_ecr_pull_time_update_exclusion: {scope: region}
# Each declaration of these makes something new, or only waits.
? aws_acm_certificate_validation, aws_batch_job_definition, aws_bedrock_inference_profile, aws_chatbot_teams_channel_configuration,
  aws_chime_voice_connector, aws_chime_voice_connector_group
: assigned: true

# One for each account and region.
? aws_api_gateway_account, aws_default_vpc, aws_ebs_default_kms_key, aws_ebs_encryption_by_default, aws_ec2_instance_metadata_defaults,
  aws_ecr_registry_policy, aws_ecr_registry_scanning_configuration, aws_ecr_replication_configuration, aws_emr_block_public_access_configuration,
  aws_guardduty_detector, aws_macie2_account, aws_securityhub_account, aws_ses_active_receipt_rule_set, aws_sns_sms_preferences,
  aws_vpc_block_public_access_options
: {identity: [], scope: region}
aws_iam_account_alias, aws_organizations_organization, aws_backup_global_settings: {identity: [], scope: account}
aws_default_security_group: {identity: [vpc_id], optional: [vpc_id], parent: {type: aws_vpc, via: vpc_id}}
aws_default_route_table: {identity: [default_route_table_id], exports: {id: "{default_route_table_id}"}}
aws_default_network_acl: {identity: [default_network_acl_id], exports: {id: "{default_network_acl_id}"}}

# The name alone is the import id, although the id is something else or is not listed above.
? aws_db_instance, aws_docdb_cluster, aws_neptune_cluster, aws_redshift_cluster, aws_elasticache_cluster, aws_elasticache_replication_group,
  aws_memorydb_cluster, aws_opensearch_domain, aws_elasticsearch_domain, aws_kinesis_stream, aws_ecs_cluster, aws_ecrpublic_repository
: imported-by-name: true
