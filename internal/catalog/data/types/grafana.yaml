# From the resource pages of grafana/terraform-provider-grafana. The scope is the server and its organisation.

grafana_*: {optional: [org_id], renames-in-place: true}
grafana_notification_policy, grafana_organization_preferences, grafana_scim_config: {identity: [org_id]}
grafana_contact_point, grafana_message_template, grafana_mute_timing, grafana_service_account:
  {identity: [org_id, name]}
grafana_folder, grafana_library_panel, grafana_role: {identity: [org_id, uid], name: uid}
grafana_dashboard: {identity: [org_id, uid], name: uid, also: {uid: ["config_json#uid"]}}
grafana_dashboard_public: {identity: [dashboard_uid], parent: {type: grafana_dashboard, via: dashboard_uid}}
grafana_rule_group: {identity: [folder_uid, name], parent: {type: grafana_folder, via: folder_uid}}
grafana_organization, grafana_fleet_management_pipeline: {identity: [name]}
grafana_user: {identity: [email], ignores-case: true}
grafana_sso_settings: {identity: [provider_name]}
grafana_cloud_stack: {identity: [slug], name: slug, scope: global}
grafana_cloud_plugin_installation: {identity: [stack_slug, slug], name: slug, scope: global}
grafana_cloud_org_member: {identity: [org, user], name: user, scope: global}
grafana_synthetic_monitoring_check_alerts: {identity: [check_id]}
grafana_team: {identity: [org_id, name], sets: [{field: team_sync}]}
grafana_team_external_group: {identity: [team_id], parent: {type: grafana_team, via: team_id, field: team_sync}}
grafana_data_source: {identity: [org_id, name], sets: [{field: json_data_encoded, resets: true}]}
grafana_data_source_config:
  identity: [org_id, uid]
  writes: [{type: grafana_data_source, via: uid, field: json_data_encoded, when: {json_data_encoded: "*"}}]
grafana_data_source_config_lbac_rules, grafana_data_source_cache_config: {identity: [org_id, datasource_uid]}

# Each of these sets all the permissions of its target, and so removes those of the items.
grafana_folder_permission:
  identity: [folder_uid]
  parent: {type: grafana_folder, via: folder_uid, field: permissions}
grafana_folder_permission_item:
  identity: [folder_uid, role, team, user]
  optional: [role, team, user]
  parent: {type: grafana_folder, via: folder_uid, field: permissions}
grafana_dashboard_permission:
  identity: [dashboard_uid]
  parent: {type: grafana_dashboard, via: dashboard_uid, field: permissions}
grafana_dashboard_permission_item:
  identity: [dashboard_uid, role, team, user]
  optional: [role, team, user]
  parent: {type: grafana_dashboard, via: dashboard_uid, field: permissions}
grafana_data_source_permission:
  identity: [datasource_uid]
  parent: {type: grafana_data_source, via: datasource_uid, field: permissions}
grafana_data_source_permission_item:
  identity: [datasource_uid, role, team, user]
  optional: [role, team, user]
  parent: {type: grafana_data_source, via: datasource_uid, field: permissions}
grafana_service_account_permission:
  identity: [service_account_id]
  parent: {type: grafana_service_account, via: service_account_id, field: permissions}
grafana_service_account_permission_item:
  identity: [service_account_id, team, user]
  optional: [team, user]
  parent: {type: grafana_service_account, via: service_account_id, field: permissions}
grafana_role_assignment:
  identity: [role_uid]
  parent: {type: grafana_role, via: role_uid, field: assignments}
grafana_role_assignment_item:
  identity: [role_uid, service_account_id, team_id, user_id]
  optional: [service_account_id, team_id, user_id]
  parent: {type: grafana_role, via: role_uid, field: assignments}
