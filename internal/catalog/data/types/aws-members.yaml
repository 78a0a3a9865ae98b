# What AWS resources write to others, and the fields that owners set inline.

# Networks.
aws_vpc, aws_subnet, aws_ebs_volume, aws_internet_gateway, aws_nat_gateway, aws_ec2_transit_gateway:
  sets:
    - &tags
      field: tags
      fix: set the tag on the resource itself, or add its key to ignore_tags of the provider that owns the resource
aws_ec2_tag:
  parent:
    via: resource_id
    among: [aws_vpc, aws_subnet, aws_security_group, aws_route_table, aws_network_acl, aws_instance, aws_ebs_volume, aws_internet_gateway, aws_nat_gateway, aws_ec2_transit_gateway]
    field: tags
  scope: region
aws_route_table:
  sets:
    - field: route
      fix: &standalone >-
        declare every member as a resource of its own. Import those that are only inline now and drop the inline form in the same change;
        an empty list in its place would delete them all
    - *tags
aws_default_route_table:
  parent: {type: aws_route_table, via: default_route_table_id}
  writes: [{field: route, inline: true, fix: *standalone}]
aws_route:
  parent: {type: aws_route_table, via: route_table_id, field: route}
  optional: [destination_cidr_block, destination_ipv6_cidr_block, destination_prefix_list_id]
  forms: ["{route_table_id}_{destination_cidr_block...}"]
aws_route_table_association:
  optional: [subnet_id, gateway_id]
  parent: {type: aws_subnet, via: subnet_id, field: route_table, member: [route_table_id]}
aws_vpc_endpoint:
  sets:
    - {field: route_table_ids, keeps: route_table_ids, of: aws_route_table, fix: *standalone}
    - {field: subnet_ids, keeps: subnet_ids, of: aws_subnet, fix: *standalone}
aws_vpc_endpoint_route_table_association:
  parent: {type: aws_route_table, via: route_table_id, field: endpoints}
  writes: [{type: aws_vpc_endpoint, via: vpc_endpoint_id, field: route_table_ids, member: [route_table_id], uses: true}]
  refers: {route_table_id: aws_route_table}
aws_vpc_endpoint_subnet_association:
  writes: [{type: aws_vpc_endpoint, via: vpc_endpoint_id, field: subnet_ids, member: [subnet_id]}]
  refers: {subnet_id: aws_subnet}
aws_vpc_dhcp_options_association: {identity: [vpc_id], parent: {type: aws_vpc, via: vpc_id, field: "*"}}
aws_main_route_table_association: {identity: [vpc_id], parent: {type: aws_vpc, via: vpc_id, field: main_route_table}}
aws_ec2_transit_gateway_route, aws_ec2_transit_gateway_route_table_association, aws_ec2_transit_gateway_route_table_propagation:
  parent: {type: aws_ec2_transit_gateway_route_table, via: transit_gateway_route_table_id, field: "*"}
aws_security_group:
  sets: [{field: ingress, fix: *standalone}, {field: egress, fix: *standalone}, *tags]
aws_default_security_group:
  writes:
    - {type: aws_security_group, via: id, field: ingress, inline: true, fix: *standalone}
    - {type: aws_security_group, via: id, field: egress, inline: true, fix: *standalone}
aws_security_group_rule:
  identity: [security_group_id, type, protocol, from_port, to_port, cidr_blocks, ipv6_cidr_blocks, prefix_list_ids, source_security_group_id, self]
  optional: [cidr_blocks, ipv6_cidr_blocks, prefix_list_ids, source_security_group_id, self]
  parent: {type: aws_security_group, via: security_group_id}
  refers: {source_security_group_id: aws_security_group}
  writes:
    - {field: ingress, when: {type: ingress}}
    - {field: egress, when: {type: egress}}
aws_vpc_security_group_ingress_rule:
  parent: {type: aws_security_group, via: security_group_id, field: ingress}
aws_vpc_security_group_egress_rule:
  parent: {type: aws_security_group, via: security_group_id, field: egress}
aws_vpc_security_group_rules_exclusive:
  parent: {type: aws_security_group, via: security_group_id}
  writes:
    - {field: ingress, keeps: [ingress_rule_ids], of: aws_vpc_security_group_ingress_rule, fix: &rule-ids list the id of every rule in the exclusive resource}
    - {field: egress, keeps: [egress_rule_ids], of: aws_vpc_security_group_egress_rule, fix: *rule-ids}
aws_instance:
  sets: [{field: ebs_block_device, fix: "declare every disk as a volume with an attachment, or ignore changes to the inline disks"}, *tags]
aws_volume_attachment:
  writes: [{type: aws_instance, via: instance_id, field: ebs_block_device}]
aws_network_interface:
  sets: [{field: security_groups, keeps: security_groups, of: aws_security_group, fix: *standalone}]
aws_network_interface_sg_attachment:
  identity: [network_interface_id, security_group_id]
  refers: {security_group_id: aws_security_group}
  parent: {type: aws_network_interface, via: network_interface_id, field: security_groups}
aws_network_acl:
  sets:
    - {field: ingress, fix: *standalone}
    - {field: egress, fix: *standalone}
    - {field: subnet_ids, keeps: subnet_ids, of: aws_subnet, fix: *standalone}
    - *tags
aws_network_acl_association:
  refers: {subnet_id: aws_subnet}
  writes: [{type: aws_network_acl, via: network_acl_id, field: subnet_ids, member: [subnet_id], uses: true}]
aws_default_network_acl:
  parent: {type: aws_network_acl, via: default_network_acl_id}
  writes: [{field: ingress, inline: true, fix: *standalone}, {field: egress, inline: true, fix: *standalone}]
aws_network_acl_rule:
  identity: [network_acl_id, egress, rule_number]
  defaults: {egress: "false"}
  parent: {type: aws_network_acl, via: network_acl_id}
  writes:
    - {field: ingress, when: {egress: "false"}}
    - {field: egress, when: {egress: "true"}}
aws_ec2_managed_prefix_list:
  sets: [{field: entry, fix: *standalone}]
aws_ec2_managed_prefix_list_entry:
  parent: {type: aws_ec2_managed_prefix_list, via: prefix_list_id, field: entry}
aws_route53_zone:
  sets: [{field: vpc, yields: true, fix: "ignore changes to vpc on the zone, which keeps its first VPC inline"}]
aws_route53_zone_association:
  writes: [{field: vpc}]
aws_lb_listener_rule:
  parent: {type: aws_lb_listener, via: listener_arn}
aws_lb_target_group_attachment:
  optional: [availability_zone, port, quic_server_id]
  parent: {type: aws_lb_target_group, via: target_group_arn}

# Identities and their policies.
aws_iam_role:
  sets:
    - {field: managed_policy_arns, keeps: managed_policy_arns, of: aws_iam_policy, fix: &listed "add the policy to the list that is authoritative, or drop that list and attach each policy by itself"}
    - {field: inline_policy, keeps: inline_policy.name, fix: *listed}
aws_iam_role_policy:
  parent: {type: aws_iam_role, via: role, field: inline_policy}
  forms: ["{role}:{name}"]
  writes: # CloudFormation gives one policy to many holders
    - {type: aws_iam_role, via: roles, field: inline_policy, member: [name]}
    - {type: aws_iam_user, via: users, field: inline_policy, member: [name]}
    - {type: aws_iam_group, via: groups, field: inline_policy, member: [name]}
  grants: &role [{type: aws_iam_role, via: role}]
aws_iam_user_policy:
  parent: {type: aws_iam_user, via: user, field: inline_policy}
  forms: ["{user}:{name}"]
aws_iam_group_policy:
  parent: {type: aws_iam_group, via: group, field: inline_policy}
  forms: ["{group}:{name}"]
aws_iam_role_policy_attachment:
  identity: [role, policy_arn]
  parent: {type: aws_iam_role, via: role, field: managed_policy_arns}
  refers: &policy {policy_arn: aws_iam_policy}
  forms: ["{role}/{policy_arn...}"]
  writes: [{type: aws_iam_policy, via: policy_arn, field: attachments, uses: true}]
  grants: *role
aws_iam_user_policy_attachment:
  identity: [user, policy_arn]
  parent: {type: aws_iam_user, via: user, field: managed_policy_arns}
  refers: *policy
  writes: [{type: aws_iam_policy, via: policy_arn, field: attachments, uses: true}]
aws_iam_group_policy_attachment:
  identity: [group, policy_arn]
  parent: {type: aws_iam_group, via: group, field: managed_policy_arns}
  refers: *policy
  writes: [{type: aws_iam_policy, via: policy_arn, field: attachments, uses: true}]
# Only CloudFormation's managed policies list their holders.
aws_iam_policy:
  writes:
    - {type: aws_iam_role, via: roles, field: managed_policy_arns, member: [name]}
    - {type: aws_iam_user, via: users, field: managed_policy_arns, member: [name]}
    - {type: aws_iam_group, via: groups, field: managed_policy_arns, member: [name]}
aws_iam_policy_attachment:
  identity: [policy_arn]
  refers: *policy
  parent:
    type: aws_iam_policy
    via: policy_arn
    field: attachments
    keeps: [roles, users, groups]
    outsiders: "arn:*:iam::aws:policy/*"
    uses: true
    fix: >-
      replace aws_iam_policy_attachment with one aws_iam_role_policy_attachment for each holder. Forget the old resource
      instead of destroying it, since its destroy detaches the policy from everyone
  writes:
    - {type: aws_iam_role, via: roles, field: managed_policy_arns, member: [policy_arn]}
    - {type: aws_iam_user, via: users, field: managed_policy_arns, member: [policy_arn]}
    - {type: aws_iam_group, via: groups, field: managed_policy_arns, member: [policy_arn]}
  grants: [{type: aws_iam_role, via: roles}]
aws_iam_role_policies_exclusive:
  parent: {type: aws_iam_role, via: role_name, field: inline_policy, keeps: [policy_names], fix: *listed}
aws_iam_user_policies_exclusive:
  parent: {type: aws_iam_user, via: user_name, field: inline_policy, keeps: [policy_names], fix: *listed}
aws_iam_group_policies_exclusive:
  parent: {type: aws_iam_group, via: group_name, field: inline_policy, keeps: [policy_names], fix: *listed}
aws_iam_role_policy_attachments_exclusive:
  parent: {type: aws_iam_role, via: role_name, field: managed_policy_arns, keeps: [policy_arns], of: aws_iam_policy, fix: *listed}
  grants: [{type: aws_iam_role, via: role_name}]
aws_iam_user_policy_attachments_exclusive:
  parent: {type: aws_iam_user, via: user_name, field: managed_policy_arns, keeps: [policy_arns], of: aws_iam_policy, fix: *listed}
aws_iam_group_policy_attachments_exclusive:
  parent: {type: aws_iam_group, via: group_name, field: managed_policy_arns, keeps: [policy_arns], of: aws_iam_policy, fix: *listed}
aws_iam_group_membership:
  identity: [group]
  parent: {type: aws_iam_group, via: group, field: users, keeps: [users]}
aws_iam_user_group_membership:
  writes: [{type: aws_iam_group, via: groups, field: users, member: [user]}]
aws_organizations_policy_attachment:
  parent: {type: aws_organizations_policy, via: policy_id, field: attachments}
aws_elasticache_user_group:
  sets: [{field: user_ids, keeps: user_ids, yields: true, fix: ignore changes to user_ids on the group}]
aws_elasticache_user_group_association:
  writes: [{type: aws_elasticache_user_group, via: user_group_id, field: user_ids, member: [user_id]}]
aws_eks_cluster:
  sets: [{field: &mode access_config.authentication_mode, keeps: *mode}]
aws_eks_fargate_profile:
  grants: [{type: aws_iam_role, via: pod_execution_role_arn}]
aws_eks_access_entry:
  parent: {type: aws_eks_cluster, via: cluster_name, field: access_entries}
  refers: &principal {principal_arn: aws_iam_role}
  forms: ["{cluster_name}:{principal_arn...}"]
  grants: &entry [{type: aws_iam_role, via: principal_arn, spelled: true}]
aws_eks_access_policy_association:
  parent: {type: aws_eks_cluster, via: cluster_name, field: access_policies}
  refers: *principal
  grants: *entry

# Settings of which a parent has one.
aws_s3_bucket:
  sets:
    - {field: policy, fix: &one "keep one of the two forms, and merge the other's content into it"}
    - {field: versioning, fix: *one}
    - {field: logging, fix: *one}
    - {field: lifecycle_rule, fix: *one}
    - {field: cors_rule, fix: *one}
    - {field: replication_configuration, fix: *one}
    - {field: server_side_encryption_configuration, fix: *one}
? aws_s3_bucket_accelerate_configuration, aws_s3_bucket_acl, aws_s3_bucket_analytics_configuration, aws_s3_bucket_intelligent_tiering_configuration,
  aws_s3_bucket_inventory, aws_s3_bucket_logging, aws_s3_bucket_metadata_configuration, aws_s3_bucket_metric, aws_s3_bucket_notification,
  aws_s3_bucket_object_lock_configuration, aws_s3_bucket_ownership_controls, aws_s3_bucket_policy, aws_s3_bucket_public_access_block,
  aws_s3_bucket_replication_configuration, aws_s3_bucket_request_payment_configuration, aws_s3_bucket_server_side_encryption_configuration,
  aws_s3_bucket_versioning, aws_s3_bucket_website_configuration
: parent: {type: aws_s3_bucket, via: bucket, field: "*"}
  exports: {id: "{bucket}"}
aws_s3_bucket_lifecycle_configuration: {parent: {type: aws_s3_bucket, via: bucket, field: lifecycle_rule}}
aws_s3_bucket_cors_configuration: {parent: {type: aws_s3_bucket, via: bucket, field: cors_rule}}
aws_sqs_queue:
  sets: [{field: policy, fix: *one}, {field: redrive_policy, fix: *one}, {field: redrive_allow_policy, fix: *one}]
aws_sqs_queue_policy, aws_sqs_queue_redrive_policy, aws_sqs_queue_redrive_allow_policy:
  parent: {type: aws_sqs_queue, via: queue_url, field: "*"}
aws_sns_topic, aws_kms_key, aws_secretsmanager_secret:
  sets: [{field: policy, fix: *one}]
aws_sns_topic_policy, aws_sns_topic_data_protection_policy: {parent: {type: aws_sns_topic, via: arn, field: "*"}}
aws_kms_key_policy: {parent: {type: aws_kms_key, via: key_id, field: "*"}}
aws_secretsmanager_secret_policy: {parent: {type: aws_secretsmanager_secret, via: secret_arn, field: "*"}}
aws_secretsmanager_secret_rotation: {parent: {type: aws_secretsmanager_secret, via: secret_id, field: "*"}}
aws_ecr_repository_policy: {parent: {type: aws_ecr_repository, via: repository, field: "*"}}
aws_ecr_lifecycle_policy: {parent: {type: aws_ecr_repository, via: repository, field: lifecycle_policy}}
aws_dynamodb_resource_policy: {parent: {type: aws_dynamodb_table, via: resource_arn, field: policy}}
aws_kinesis_resource_policy: {parent: {type: aws_kinesis_stream, via: resource_arn, field: policy}}
aws_efs_file_system_policy, aws_efs_backup_policy:
  identity: [file_system_id]
  parent: {type: aws_efs_file_system, via: file_system_id, field: "*"}
aws_backup_vault_policy, aws_backup_vault_notifications, aws_backup_vault_lock_configuration:
  identity: [backup_vault_name]
  parent: {type: aws_backup_vault, via: backup_vault_name, field: "*"}
aws_opensearch_domain: {sets: [{field: access_policies, fix: *one}]}
aws_opensearch_domain_policy: {parent: {type: aws_opensearch_domain, via: domain_name, field: access_policies}}
aws_ecs_cluster_capacity_providers: {parent: {type: aws_ecs_cluster, via: cluster_name, field: "*"}}
aws_cloudwatch_event_bus_policy: {parent: {type: aws_cloudwatch_event_bus, via: event_bus_name, field: policy}}
aws_cloudwatch_event_permission: {parent: {type: aws_cloudwatch_event_bus, via: event_bus_name, field: policy}}
aws_lambda_permission:
  optional: [qualifier]
  parent: {type: aws_lambda_function, via: function_name, field: policy}
  forms: ["{function_name}/{statement_id}"]

# Sizes that an autoscaler moves.
aws_autoscaling_group:
  sets:
    - field: desired_capacity
      bounds: [min_size, max_size]
      moved-by-tags: &autoscaler [k8s.io/cluster-autoscaler/enabled]
      yields: true
      fix: &ignore >-
        leave the size out, or ignore changes to that attribute alone (ignore_changes in Terraform, ignoreChanges in Pulumi,
        initProvider in Crossplane). Raising the minimum above the live size can then fail
    - {field: target_group_arns, keeps: target_group_arns, of: aws_lb_target_group, fix: *standalone}
    - {field: load_balancers, keeps: load_balancers, fix: *standalone}
    - {field: tag, fix: "set the tag on the group itself, or ignore changes to its tags"}
aws_autoscaling_group_tag:
  identity: [autoscaling_group_name, tag.key]
  parent: {type: aws_autoscaling_group, via: autoscaling_group_name, field: tag}
aws_autoscaling_policy:
  parent: {type: aws_autoscaling_group, via: autoscaling_group_name, field: desired_capacity}
aws_autoscaling_schedule:
  parent: {type: aws_autoscaling_group, via: autoscaling_group_name, field: schedules}
aws_autoscaling_attachment:
  identity: [autoscaling_group_name, lb_target_group_arn, elb]
  optional: [lb_target_group_arn, elb]
  also: {lb_target_group_arn: [alb_target_group_arn]}
  refers: {lb_target_group_arn: aws_lb_target_group}
  parent: {type: aws_autoscaling_group, via: autoscaling_group_name}
  writes:
    - {field: target_group_arns, when: {lb_target_group_arn: "*"}}
    - {field: load_balancers, when: {elb: "*"}}
aws_eks_node_group:
  grants: [{type: aws_iam_role, via: node_role_arn}]
  sets:
    - field: scaling_config.desired_size
      bounds: [scaling_config.min_size, scaling_config.max_size]
      moved-by-tags: *autoscaler
      moved-by-chart: cluster-autoscaler
      yields: true
      fix: *ignore
aws_ecs_service:
  sets: [{field: desired_count, yields: true, fix: *ignore}, {field: task_definition}]
aws_codedeploy_deployment_group:
  writes:
    - type: aws_ecs_service
      via: ecs_service.service_name
      field: task_definition
      member: [deployment_group_name]
      fix: ignore changes to task_definition and load_balancer on the service, since each deployment moves both
aws_dynamodb_table:
  forms: ["table/{name}"]
  sets: [{field: read_capacity, yields: true, fix: *ignore}, {field: write_capacity, yields: true, fix: *ignore}, {field: replica, resets: true, fix: *standalone}, *tags]
aws_dynamodb_table_replica:
  writes: [{type: aws_dynamodb_table, via: global_table_arn, field: replica, member: [global_table_arn]}]
aws_dynamodb_tag:
  writes: [{type: aws_dynamodb_table, via: resource_arn, field: tags, member: [key]}]
aws_appautoscaling_target:
  scope: region
  defaults:
    suspended_state.dynamic_scaling_in_suspended: "false"
    suspended_state.dynamic_scaling_out_suspended: "false"
    suspended_state.scheduled_scaling_suspended: "false"
  writes:
    - &scales
      type: aws_ecs_service
      via: resource_id
      field: desired_count
      when: &active
        scalable_dimension: "ecs:service:DesiredCount"
        suspended_state.dynamic_scaling_in_suspended|suspended_state.dynamic_scaling_out_suspended|suspended_state.scheduled_scaling_suspended: "false"
      bounds: [min_capacity, max_capacity]
    - {<<: *scales, type: aws_dynamodb_table, field: read_capacity, when: {<<: *active, scalable_dimension: "dynamodb:table:ReadCapacityUnits"}}
    - {<<: *scales, type: aws_dynamodb_table, field: write_capacity, when: {<<: *active, scalable_dimension: "dynamodb:table:WriteCapacityUnits"}}
