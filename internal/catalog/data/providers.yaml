# Facts that all types of a provider share. catalog.Provider documents the keys.
aws:
  cloud: true
  account-settings: [allowed_account_ids, assume_role, assume_role_with_web_identity]
  credential-settings: [profile, access_key, shared_credentials_files, shared_config_files]
  region-setting: region
  domains: {aws: amazonaws.com, aws-us-gov: amazonaws.com, aws-cn: amazonaws.com.cn}
  region: [region]
  inherited: [region]
  kept-since: 6
  region-scopes-names: true
  account-pattern: '^\d{12}$'
  partitions: {"": aws, cn-: aws-cn, us-gov-: aws-us-gov, us-iso-: aws-iso, us-isob-: aws-iso-b, eusc-: aws-eusc}
  name-tag: Name
  name-filters: ["tag:Name", group-name]
  default-tags: default_tags.tags
google:
  cloud: true
  account-settings: [project]
  region-setting: region
  account: [project]
  account-type: google_project
  account-pattern: '^[a-z][a-z0-9.:-]*$'
  region: [zone, location, region]
  inherited: [project, region, zone]
  path-pattern: '^(?:(?:https?:)?//.+?/|/)?projects/(?P<account>[^/]+)/(?:global/|(?:locations|regions|zones)/(?P<region>[^/]+)/)?(?P<rest>.+)$'
  short-paths: true
  default-tags: default_labels
  plain-keys: true
  guards:
    - {attribute: deletion_policy, closed: [PREVENT]}
    - {attribute: deletion_policy, closed: [ABANDON], retains: true}
azurerm:
  cloud: true
  account-settings: [subscription_id]
  resource-group: [resource_group_name]
  group-type: azurerm_resource_group
  path-pattern: '(?i)^/subscriptions/(?P<account>[^/]+)/resourceGroups/(?P<group>[^/]+)/providers/(?P<service>[^/]+)/(?P<rest>.+)$'
  ignores-case: true
  plain-keys: true
github:
  account-settings: [owner, organization]
vault:
  account-settings: [address]
  account-parts: [namespace]
postgresql:
  account-settings: [host]
  account-parts: [port, database]
# A token belongs to one organisation. A stack of Grafana Cloud has only one.
grafana:
  account-settings: [url]
  account-parts: [org_id]
  credential-settings: [org_id, auth]
  tenant: org_id
  single-tenant: "*.grafana.net"
okta:
  account-settings: [org_name]
  account-parts: [base_url]
# Only its keys say which organisation a configuration works in.
datadog:
  credential-settings: [api_key, api_url]
kafka:
  account-settings: [bootstrap_servers]
  account-parts: []
  credential-settings: [bootstrap_servers]
