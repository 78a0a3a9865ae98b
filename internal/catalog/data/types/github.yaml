# From the resource pages of integrations/terraform-provider-github. The scope is the organisation.

github_repository:
  identity: [name]
  renames-in-place: true
  ignores-case: true
  exports: {id: "{name}"}
  stateful: true
  guards: [{attribute: archive_on_destroy, closed: ["true"], retains: true}]
  sets: [{field: pages, resets: true}, {field: topics, keeps: topics}]
github_team: {identity: [name], ignores-case: true, also: {name: [slug]}}
github_membership: {identity: [username], ignores-case: true}
github_team_membership:
  identity: [team_id, username]
  parent: {type: github_team, via: team_id, field: members}
github_team_members:
  identity: [team_id]
  also: {team_id: [team_slug]}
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
github_repository_ruleset: {identity: [repository, name], parent: *repository}
github_actions_secret, github_dependabot_secret, github_codespaces_secret: {identity: [repository, secret_name], name: secret_name, parent: *repository}
github_actions_variable: {identity: [repository, variable_name], name: variable_name, parent: *repository}
github_actions_environment_secret: {identity: [repository, environment, secret_name], name: secret_name, parent: *repository}
github_actions_environment_variable: {identity: [repository, environment, variable_name], name: variable_name, parent: *repository}
github_issue_label: {identity: [repository, name], parent: {type: github_repository, via: repository, field: labels}}
github_issue_labels:
  identity: [repository]
  parent: {type: github_repository, via: repository, field: labels, keeps: [label.name]}
github_branch_protection_v3:
  identity: [repository, branch]
  name: branch
  parent: {type: github_repository, via: repository, field: branch_protection}
github_repository_autolink_reference: {identity: [repository, key_prefix], name: key_prefix, parent: *repository}
github_repository_custom_property: {identity: [repository, property_name], name: property_name, parent: *repository}

# Settings of which a repository has one.
github_repository_pages: {identity: [repository], parent: {type: github_repository, via: repository, field: "*"}}
github_repository_topics:
  identity: [repository]
  parent: {type: github_repository, via: repository, field: "*", keeps: [topics]}
? github_actions_repository_access_level, github_actions_repository_oidc_subject_claim_customization_template,
  github_actions_repository_permissions, github_repository_dependabot_security_updates,
  github_repository_vulnerability_alerts, github_workflow_repository_permissions
: {identity: [repository], parent: *repository}

# The organisation.
? github_organization_settings, github_actions_organization_permissions,
  github_actions_organization_oidc_subject_claim_customization_template
: {identity: []}
github_actions_organization_workflow_permissions: {identity: [organization_slug]}
? github_enterprise_actions_permissions, github_enterprise_actions_workflow_permissions,
  github_enterprise_security_analysis_settings
: {identity: [enterprise_slug]}
? github_actions_runner_group, github_organization_custom_role, github_organization_repository_role,
  github_organization_role, github_organization_ruleset
: {identity: [name], renames-in-place: true}
github_organization_custom_properties: {identity: [property_name]}
github_organization_block: {identity: [username], ignores-case: true}
github_organization_role_team, github_organization_role_team_assignment: {identity: [role_id, team_slug]}
github_organization_role_user: {identity: [role_id, login]}
github_team_settings: {identity: [team_id], parent: {type: github_team, via: team_id}}
github_team_sync_group_mapping, github_emu_group_mapping: {identity: [team_slug], parent: {type: github_team, via: team_slug}}
github_codespaces_organization_secret, github_codespaces_organization_secret_repositories: {identity: [secret_name]}
github_actions_organization_secret:
  identity: [secret_name]
  name: secret_name
  sets: [{field: &selected selected_repository_ids, keeps: *selected}]
github_actions_organization_secret_repositories:
  identity: [secret_name]
  parent: {type: github_actions_organization_secret, via: secret_name, field: *selected, keeps: [*selected]}
github_actions_organization_secret_repository:
  identity: [secret_name, repository_id]
  parent: {type: github_actions_organization_secret, via: secret_name, field: *selected}
github_dependabot_organization_secret:
  identity: [secret_name]
  name: secret_name
  sets: [{field: *selected, keeps: *selected}]
github_dependabot_organization_secret_repositories:
  identity: [secret_name]
  parent: {type: github_dependabot_organization_secret, via: secret_name, field: *selected, keeps: [*selected]}
github_dependabot_organization_secret_repository:
  identity: [secret_name, repository_id]
  parent: {type: github_dependabot_organization_secret, via: secret_name, field: *selected}
github_actions_organization_variable:
  identity: [variable_name]
  name: variable_name
  sets: [{field: *selected, keeps: *selected}]
github_actions_organization_variable_repositories:
  identity: [variable_name]
  parent: {type: github_actions_organization_variable, via: variable_name, field: *selected, keeps: [*selected]}
github_actions_organization_variable_repository:
  identity: [variable_name, repository_id]
  parent: {type: github_actions_organization_variable, via: variable_name, field: *selected}
github_app_installation: {assigned: true}
github_app_installation_repositories:
  identity: [installation_id]
  parent: {type: github_app_installation, via: installation_id, field: repositories, keeps: [selected_repositories]}
github_app_installation_repository:
  identity: [installation_id, repository]
  parent: {type: github_app_installation, via: installation_id, field: repositories}
