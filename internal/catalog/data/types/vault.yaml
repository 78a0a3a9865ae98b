# From the resource pages of hashicorp/terraform-provider-vault. The scope is the server and its namespace.

vault_*: {optional: [namespace]}
? vault_audit_request_header, vault_egp_policy, vault_identity_mfa_login_enforcement, vault_identity_oidc_assignment,
  vault_identity_oidc_client, vault_identity_oidc_key, vault_identity_oidc_provider, vault_identity_oidc_role,
  vault_identity_oidc_scope, vault_password_policy, vault_policy, vault_quota_lease_count, vault_quota_rate_limit,
  vault_raft_snapshot_agent_config, vault_rgp_policy
: {identity: [namespace, name]}
vault_mount: {renames-in-place: true, identity: [namespace, path], name: path, trim: [/], stateful: true, replace: [type]}
vault_namespace, vault_generic_secret, vault_kv_secret: {identity: [namespace, path], name: path, trim: [/]}
vault_auth_backend, vault_audit: {identity: [namespace, path], name: path, trim: [/], also: {path: [type]}}
vault_kv_secret_v2: {identity: [namespace, mount, name]}
vault_kubernetes_auth_backend_config: {identity: [namespace, backend], defaults: {backend: kubernetes}}
vault_kubernetes_auth_backend_role: {identity: [namespace, backend, role_name], name: role_name, defaults: {backend: kubernetes}}
vault_approle_auth_backend_role: {identity: [namespace, backend, role_name], name: role_name, defaults: {backend: approle}}
vault_jwt_auth_backend_role: {identity: [namespace, backend, role_name], name: role_name, defaults: {backend: jwt}}
vault_pki_secret_backend_role, vault_database_secret_backend_role, vault_database_secret_backend_connection: {identity: [namespace, backend, name]}

# What a server or namespace has one of.
? vault_config_control_group, vault_config_group_policy_application, vault_identity_oidc, vault_quota_config,
  vault_raft_autopilot, vault_secrets_sync_config, vault_sys_config_cors
: {identity: [namespace]}

# Backends, which mount themselves.
vault_aws_secret_backend: {identity: [namespace, path], name: path, trim: [/], defaults: {path: aws}}
vault_azure_secret_backend: {identity: [namespace, path], name: path, trim: [/], defaults: {path: azure}}
vault_consul_secret_backend: {identity: [namespace, path], name: path, trim: [/], defaults: {path: consul}}
vault_gcp_auth_backend, vault_gcp_secret_backend:
  {identity: [namespace, path], name: path, trim: [/], defaults: {path: gcp}}
vault_github_auth_backend: {identity: [namespace, path], name: path, trim: [/], defaults: {path: github}}
vault_jwt_auth_backend: {identity: [namespace, path], name: path, trim: [/], defaults: {path: jwt}}
vault_ldap_auth_backend, vault_ldap_secret_backend:
  {identity: [namespace, path], name: path, trim: [/], defaults: {path: ldap}}
vault_okta_auth_backend: {identity: [namespace, path], name: path, trim: [/], defaults: {path: okta}}
vault_rabbitmq_secret_backend: {identity: [namespace, path], name: path, trim: [/], defaults: {path: rabbitmq}}
vault_saml_auth_backend: {identity: [namespace, path], name: path, trim: [/], defaults: {path: saml}}
vault_database_secrets_mount, vault_kmip_secret_backend, vault_kubernetes_secret_backend:
  {identity: [namespace, path], name: path, trim: [/]}

# What a backend has one of.
? vault_pki_secret_backend_config_acme, vault_pki_secret_backend_config_auto_tidy,
  vault_pki_secret_backend_config_cluster, vault_pki_secret_backend_config_cmpv2, vault_pki_secret_backend_config_est,
  vault_pki_secret_backend_config_issuers, vault_pki_secret_backend_config_scep, vault_pki_secret_backend_config_urls,
  vault_pki_secret_backend_crl_config, vault_transit_secret_cache_config
: {identity: [namespace, backend]}
vault_aws_auth_backend_client, vault_aws_auth_backend_config_identity:
  {identity: [namespace, backend], defaults: {backend: aws}}
vault_azure_auth_backend_config: {identity: [namespace, backend], defaults: {backend: azure}}
vault_ssh_secret_backend_ca: {identity: [namespace, backend], defaults: {backend: ssh}}
vault_kv_secret_backend_v2: {identity: [namespace, mount]}

# What has a name in a backend.
? vault_aws_secret_backend_role, vault_consul_secret_backend_role, vault_database_secret_backend_static_role,
  vault_kubernetes_secret_backend_role, vault_rabbitmq_secret_backend_role, vault_ssh_secret_backend_role,
  vault_transit_secret_backend_key
: {identity: [namespace, backend, name]}
vault_aws_auth_backend_role: {identity: [namespace, backend, role], name: role, defaults: {backend: aws}}
vault_aws_auth_backend_sts_role:
  {identity: [namespace, backend, account_id], name: account_id, defaults: {backend: aws}}
vault_azure_auth_backend_role, vault_azure_secret_backend_role:
  {identity: [namespace, backend, role], name: role, defaults: {backend: azure}}
vault_cert_auth_backend_role: {identity: [namespace, backend, name], name: name, defaults: {backend: cert}}
vault_gcp_auth_backend_role: {identity: [namespace, backend, role], name: role, defaults: {backend: gcp}}
vault_gcp_secret_roleset: {identity: [namespace, backend, roleset], name: roleset, defaults: {backend: gcp}}
vault_gcp_secret_static_account:
  {identity: [namespace, backend, static_account], name: static_account, defaults: {backend: gcp}}
vault_github_team: {identity: [namespace, backend, team], name: team, defaults: {backend: github}}
vault_github_user: {identity: [namespace, backend, user], name: user, defaults: {backend: github}}
vault_ldap_auth_backend_group:
  {identity: [namespace, backend, groupname], name: groupname, defaults: {backend: ldap}}
vault_ldap_auth_backend_user: {identity: [namespace, backend, username], name: username, defaults: {backend: ldap}}
vault_token_auth_backend_role: {identity: [namespace, role_name], name: role_name}
vault_okta_auth_backend_group: {identity: [namespace, path, group_name], name: group_name}
vault_saml_auth_backend_role: {identity: [namespace, path, name]}
vault_userpass_auth_backend_user: {identity: [namespace, mount, username], name: username}
vault_identity_entity_alias, vault_identity_group_alias: {identity: [namespace, mount_accessor, name]}

# A group or entity sets its lists whole, also those that it leaves out, unless it calls them external.
vault_identity_group:
  identity: [namespace, name]
  also: {name: [group_name]}
  sets:
    - &policies {field: policies, keeps: policies, resets: true, unless: [external_policies], fix: "set `external_policies = true` on the owner"}
    - field: member_entity_ids
      resets: true
      unless: [external_member_entity_ids, type=external]
      fix: set `external_member_entity_ids = true` on the group
    - field: member_group_ids
      resets: true
      unless: [external_member_group_ids, type=external]
      fix: set `external_member_group_ids = true` on the group
vault_identity_entity: {identity: [namespace, name], also: {name: [entity_name]}, sets: [*policies]}
vault_identity_group_policies:
  defaults: {exclusive: "true"}
  writes:
    - {type: vault_identity_group, via: group_id, field: policies, keeps: [policies], when: {exclusive: "true"}}
    - {type: vault_identity_group, via: group_id, field: policies, member: [policies], when: {exclusive: "false"}}
vault_identity_entity_policies:
  defaults: {exclusive: "true"}
  writes:
    - {type: vault_identity_entity, via: entity_id, field: policies, keeps: [policies], when: {exclusive: "true"}}
    - {type: vault_identity_entity, via: entity_id, field: policies, member: [policies], when: {exclusive: "false"}}
vault_identity_group_member_entity_ids:
  defaults: {exclusive: "true"}
  writes:
    - {type: vault_identity_group, via: group_id, field: member_entity_ids, keeps: [member_entity_ids], when: {exclusive: "true"}}
    - {type: vault_identity_group, via: group_id, field: member_entity_ids, member: [member_entity_ids], when: {exclusive: "false"}}
vault_identity_group_member_group_ids:
  defaults: {exclusive: "true"}
  writes:
    - {type: vault_identity_group, via: group_id, field: member_group_ids, keeps: [member_group_ids], when: {exclusive: "true"}}
    - {type: vault_identity_group, via: group_id, field: member_group_ids, member: [member_group_ids], when: {exclusive: "false"}}
