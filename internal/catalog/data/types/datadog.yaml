# From the resource pages of DataDog/terraform-provider-datadog. The scope is the organisation. Monitors and dashboards
# may share a name, and so are left out.

datadog_*: {renames-in-place: true}

# What an organisation has one of. The name that some of them take is only for Terraform.
? datadog_apm_retention_filter_order, datadog_custom_allocation_rules, datadog_domain_allowlist,
  datadog_integration_pagerduty, datadog_ip_allowlist, datadog_logs_archive_order, datadog_logs_index_order,
  datadog_logs_pipeline_order, datadog_organization_settings, datadog_security_findings_due_date_rules_order,
  datadog_security_findings_mute_rules_order, datadog_security_findings_ticket_creation_rules_order,
  datadog_sensitive_data_scanner_group_order, datadog_synthetics_concurrency_cap, datadog_tag_indexing_rule_order,
  datadog_tag_pipeline_rulesets
: {identity: []}

? datadog_api_key, datadog_logs_index, datadog_logs_metric, datadog_role, datadog_rum_metric, datadog_spans_metric,
  datadog_synthetics_global_variable, datadog_webhook, datadog_webhook_custom_variable
: {identity: [name]}
datadog_team: {identity: [handle], name: handle}
datadog_metric_metadata: {identity: [metric], name: metric}
datadog_metric_tag_configuration: {identity: [metric_name], name: metric_name}
datadog_restriction_policy: {identity: [resource_id], name: resource_id}
datadog_reference_table: {identity: [table_name], name: table_name}
datadog_rum_retention_filters_order: {identity: [application_id], name: application_id}
datadog_integration_aws_account, datadog_agentless_scanning_aws_scan_options:
  {identity: [aws_account_id], name: aws_account_id}
datadog_integration_gcp: {identity: [project_id], name: project_id}
datadog_integration_gcp_sts: {identity: [client_email], name: client_email}
datadog_integration_pagerduty_service_object: {identity: [service_name], name: service_name}
datadog_integration_azure: {identity: [tenant_name, client_id], name: client_id}
datadog_integration_slack_channel: {identity: [account_name, channel_name], name: channel_name}
datadog_team_membership: {identity: [team_id, user_id], parent: {type: datadog_team, via: team_id, field: members}}
datadog_team_permission_setting: {identity: [team_id, action], name: action, parent: {type: datadog_team, via: team_id}}
datadog_user: {identity: [email], name: email, ignores-case: true, sets: [{field: roles, keeps: roles}]}
datadog_user_role:
  identity: [user_id, role_id]
  writes: [{via: user_id, field: roles, member: [role_id]}]
