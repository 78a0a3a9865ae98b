# From the resource pages of okta/terraform-provider-okta. The scope is the organisation. Applications may share a
# label, and so have none for an identity.

okta_*: {renames-in-place: true}

# What an organisation has one of.
? okta_captcha_org_wide_settings, okta_org_configuration, okta_policy_mfa_default, okta_policy_password_default,
  okta_rate_limit_admin_notification_settings, okta_rate_limit_warning_threshold_percentage, okta_rate_limiting,
  okta_security_notification_emails, okta_threat_insight_settings
: {identity: []}

okta_auth_server_default: {identity: [name], defaults: {name: default}}
okta_domain, okta_group, okta_group_rule, okta_policy_mfa, okta_policy_password, okta_policy_signon, okta_user_type:
  {identity: [name]}
okta_user: {identity: [login], name: login}
okta_trusted_origin: {identity: [origin], name: origin}
okta_admin_role_custom, okta_resource_set: {identity: [label], name: label}
okta_feature: {identity: [feature_id], name: feature_id}
okta_factor: {identity: [provider_id], name: provider_id}
okta_link_definition: {identity: [primary_name], name: primary_name}
okta_group_schema_property: {identity: [index], name: index}
okta_user_schema_property, okta_user_base_schema_property:
  {identity: [user_type, index], name: index, defaults: {user_type: default}}
okta_app_user_schema_property, okta_app_user_base_schema_property: {identity: [app_id, index], name: index}
okta_auth_server_scope, okta_auth_server_claim_default, okta_auth_server_policy: {identity: [auth_server_id, name]}
okta_app_signon_policy_rule, okta_policy_rule_mfa, okta_policy_rule_password, okta_policy_rule_signon:
  {identity: [policy_id, name]}
okta_profile_mapping: {identity: [source_id, target_id]}
okta_role_subscription: {identity: [role_type, notification_type]}
okta_email_template_settings: {identity: [brand_id, template_name], name: template_name}

# What a brand, policy, user, group or application has one of.
okta_customized_signin_page, okta_preview_signin_page, okta_theme: {identity: [brand_id]}
okta_app_signon_policy_rules, okta_policy_profile_enrollment_apps, okta_policy_rule_profile_enrollment: {identity: [policy_id]}
okta_user_admin_roles: {identity: [user_id], parent: {type: okta_user, via: user_id, field: admin_roles}}
okta_app_access_policy_assignment, okta_app_oauth_api_scope, okta_app_saml_app_settings: {identity: [app_id]}
okta_group_owners: {identity: [group_id], parent: {type: okta_group, via: group_id, field: owners, keeps: [owner.id]}}
okta_group_owner: {identity: [group_id, id_of_group_owner], parent: {type: okta_group, via: group_id, field: owners}}

# The plural removes every group that it does not list, also under for_each.
okta_app_group_assignments: {identity: [app_id], writes: [{via: app_id, field: groups, keeps: [group.id]}]}
okta_app_group_assignment: {identity: [app_id, group_id], writes: [{via: app_id, field: groups}]}
okta_app_user: {identity: [app_id, user_id]}
okta_app_oauth: {sets: [{field: redirect_uris, keeps: redirect_uris}, {field: post_logout_redirect_uris, keeps: post_logout_redirect_uris}]}
okta_app_oauth_redirect_uri: {writes: [{type: okta_app_oauth, via: app_id, field: redirect_uris, member: [uri]}]}
okta_app_oauth_post_logout_redirect_uri:
  writes: [{type: okta_app_oauth, via: app_id, field: post_logout_redirect_uris, member: [uri]}]
okta_group_memberships:
  defaults: {track_all_users: "false"}
  writes:
    - {type: okta_group, via: group_id, field: users, keeps: [users], when: {track_all_users: "true"}}
    - {type: okta_group, via: group_id, field: users, member: [users], when: {track_all_users: "false"}}
okta_user_group_memberships: {writes: [{type: okta_group, via: groups, field: users, member: [user_id]}]}
