# The popular types of providers that have no schema table. Their scope is the provider's
# configuration: an organisation, an account or a server.

github_repository: {renames-in-place: true, identity: [name], ignores-case: true, exports: {id: "{name}"}, stateful: true, guards: [{attribute: archive_on_destroy, closed: ["true"], retains: true}]}
github_team: {identity: [name], ignores-case: true, also: {name: [slug]}}
github_membership: {identity: [username], ignores-case: true}
github_team_membership:
  identity: [team_id, username]
  parent: {type: github_team, via: team_id, field: members}
github_team_members:
  identity: [team_id]
  parent: {type: github_team, via: team_id, field: members, keeps: [members.username]}
github_team_repository:
  identity: [repository, team_id]
  refers: {team_id: github_team}
  parent: {type: github_repository, via: repository, field: teams}
github_repository_collaborator:
  identity: [repository, username]
  parent: {type: github_repository, via: repository, field: users}
github_repository_collaborators:
  identity: [repository]
  parent: {type: github_repository, via: repository, field: users, keeps: [user.username]}
  writes: [{field: teams, keeps: [team.team_id, ignore_team.team_id], of: github_team}]
github_branch_default: {identity: [repository], parent: {type: github_repository, via: repository, field: default_branch}}
github_branch_protection: {identity: [repository_id, pattern], name: pattern, parent: {type: github_repository, via: repository_id, field: branch_protection}}
github_branch: {identity: [repository, branch], name: branch, parent: &repository {type: github_repository, via: repository}}
github_repository_file: {identity: [repository, branch, file], name: file, optional: [branch], parent: *repository}
github_repository_environment: {identity: [repository, environment], name: environment, parent: *repository}
github_repository_ruleset, github_issue_label: {identity: [repository, name], parent: *repository}
github_actions_secret, github_dependabot_secret: {identity: [repository, secret_name], name: secret_name, parent: *repository}
github_actions_variable: {identity: [repository, variable_name], name: variable_name, parent: *repository}
github_actions_environment_secret: {identity: [repository, environment, secret_name], name: secret_name, parent: *repository}
github_actions_environment_variable: {identity: [repository, environment, variable_name], name: variable_name, parent: *repository}
github_actions_organization_secret, github_actions_organization_secret_repositories: {identity: [secret_name]}
github_actions_organization_variable: {identity: [variable_name]}
github_organization_settings: {identity: []}

# Zones and accounts are named by ids that are unique anywhere.
cloudflare_zone: {identity: [zone], also: {zone: [name]}, ignores-case: true, stateful: true, classes: [dns-zone]}
cloudflare_record, cloudflare_dns_record:
  identity: [zone_id, type, name, content]
  also: {content: [value]}
  scope: global
cloudflare_zone_settings_override, cloudflare_zone_dnssec: {identity: [zone_id], scope: global}
cloudflare_zone_setting: {identity: [zone_id, setting_id], name: setting_id, scope: global}
cloudflare_workers_route, cloudflare_worker_route: {identity: [zone_id, pattern], name: pattern, scope: global}
cloudflare_workers_script, cloudflare_worker_script: {identity: [account_id, name], also: {name: [script_name]}, scope: global}
cloudflare_pages_project, cloudflare_tunnel, cloudflare_zero_trust_tunnel_cloudflared: {identity: [account_id, name], scope: global}
cloudflare_r2_bucket: {identity: [account_id, jurisdiction, name], optional: [jurisdiction], scope: global}
cloudflare_d1_database: {identity: [account_id, name], scope: global, stateful: true}

vault_*: {optional: [namespace]}
vault_policy, vault_identity_entity, vault_identity_group, vault_identity_oidc_key, vault_identity_oidc_client: {identity: [namespace, name], also: {name: [group_name, entity_name]}}
vault_identity_oidc_provider, vault_identity_oidc_scope, vault_identity_oidc_assignment: {identity: [namespace, name]}
vault_mount: {renames-in-place: true, identity: [namespace, path], name: path, trim: [/], stateful: true, replace: [type]}
vault_namespace, vault_generic_secret, vault_kv_secret: {identity: [namespace, path], name: path, trim: [/]}
vault_auth_backend: {identity: [namespace, path], name: path, trim: [/], also: {path: [type]}}
vault_kv_secret_v2: {identity: [namespace, mount, name]}
vault_kubernetes_auth_backend_config: {identity: [namespace, backend], defaults: {backend: kubernetes}}
vault_kubernetes_auth_backend_role: {identity: [namespace, backend, role_name], name: role_name, defaults: {backend: kubernetes}}
vault_approle_auth_backend_role: {identity: [namespace, backend, role_name], name: role_name, defaults: {backend: approle}}
vault_jwt_auth_backend_role: {identity: [namespace, backend, role_name], name: role_name, defaults: {backend: jwt}}
vault_pki_secret_backend_role, vault_database_secret_backend_role, vault_database_secret_backend_connection: {identity: [namespace, backend, name]}

postgresql_role: {identity: [name], exports: {id: "{name}"}}
postgresql_database: {renames-in-place: true, identity: [name], exports: {id: "{name}"}, stateful: true, replace: [template, encoding, lc_collate, lc_ctype]}
postgresql_schema, postgresql_extension: {identity: [database, name], optional: [database]}
postgresql_grant: {identity: [database, schema, object_type, objects, columns, role], optional: [schema, objects, columns]}
postgresql_grant_role: {identity: [role, grant_role]}
postgresql_default_privileges: {identity: [database, schema, owner, object_type, role], optional: [schema]}
