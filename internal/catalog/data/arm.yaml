# How the types of Azure Resource Manager differ from their Terraform twins. catalog.ARMType documents the keys.

Microsoft.Authorization/roleAssignments: {type: azurerm_role_assignment, attributes: {principal_id: properties.principalId}}
Microsoft.Authorization/policyAssignments:
  type: azurerm_resource_policy_assignment
  variants:
    - {type: azurerm_resource_group_policy_assignment, when: [scope=Microsoft.Resources/resourceGroups]}
    - {type: azurerm_subscription_policy_assignment, when: [scope=Microsoft.Resources/subscriptions]}
    - {type: azurerm_management_group_policy_assignment, when: [scope=Microsoft.Management/managementGroups]}
Microsoft.Authorization/policyExemptions:
  type: azurerm_resource_policy_exemption
  variants:
    - {type: azurerm_resource_group_policy_exemption, when: [scope=Microsoft.Resources/resourceGroups]}
    - {type: azurerm_subscription_policy_exemption, when: [scope=Microsoft.Resources/subscriptions]}
    - {type: azurerm_management_group_policy_exemption, when: [scope=Microsoft.Management/managementGroups]}
Microsoft.Authorization/roleDefinitions: {type: azurerm_role_definition}
Microsoft.Insights/diagnosticSettings: {type: azurerm_monitor_diagnostic_setting}

Microsoft.Network/virtualNetworks:
  attributes: {subnet: properties.subnets, dns_servers: properties.dhcpOptions.dnsServers}
  collections:
    - field: subnet
      by: name
      emptied-before: "2023-09-01"
      fix: raise the network's API version to 2023-11-01 or later, with which a deployment that lists no subnets keeps them
Microsoft.Network/networkSecurityGroups:
  attributes: {security_rule: properties.securityRules}
  collections: [{field: security_rule, by: name}]
Microsoft.Network/routeTables:
  attributes: {route: properties.routes}
  collections: [{field: route, by: name}]

Microsoft.KeyVault/vaults:
  attributes: {access_policy: properties.accessPolicies, purge_protection_enabled: properties.enablePurgeProtection}
  collections: [{field: access_policy, by: objectId}]
Microsoft.KeyVault/vaults/accessPolicies:
  type: azurerm_key_vault_access_policy
  each: properties.accessPolicies
  attributes: {object_id: objectId, application_id: applicationId}
Microsoft.KeyVault/vaults/secrets: {type: azurerm_key_vault_secret}
Microsoft.KeyVault/vaults/keys: {type: azurerm_key_vault_key}

Microsoft.Storage/storageAccounts: {attributes: {network_rules: properties.networkAcls}}
? Microsoft.Storage/storageAccounts/blobServices, Microsoft.Storage/storageAccounts/fileServices,
  Microsoft.Storage/storageAccounts/queueServices, Microsoft.Storage/storageAccounts/tableServices
: {implicit: true}
Microsoft.Storage/storageAccounts/queueServices/queues: {type: azurerm_storage_queue}
Microsoft.Storage/storageAccounts/tableServices/tables: {type: azurerm_storage_table}

Microsoft.Cache/redis:
  attributes:
    redis_configuration.rdb_backup_enabled: properties.redisConfiguration.rdb-backup-enabled
    redis_configuration.aof_backup_enabled: properties.redisConfiguration.aof-backup-enabled
Microsoft.Sql/servers/databases, Microsoft.Sql/servers/elasticPools, Microsoft.Sql/managedInstances/databases: {tracked: true}
Microsoft.NetApp/netAppAccounts/capacityPools, Microsoft.NetApp/netAppAccounts/capacityPools/volumes: {tracked: true}

Microsoft.Web/serverFarms: {type: azurerm_service_plan}
Microsoft.Web/staticSites: {type: azurerm_static_web_app}
Microsoft.Web/sites:
  type: azurerm_windows_web_app
  variants:
    - {type: azurerm_logic_app_standard, when: ["kind=*workflowapp*"]}
    - {type: azurerm_function_app_flex_consumption, when: ["properties.functionAppConfig=*"]}
    - {type: azurerm_linux_function_app, when: ["kind=*functionapp*", "kind=*linux*"]}
    - {type: azurerm_windows_function_app, when: ["kind=*functionapp*"]}
    - {type: azurerm_linux_web_app, when: ["kind=*linux*"]}
    - {type: azurerm_linux_web_app, when: ["properties.siteConfig.linuxFxVersion=*|*"]}
Microsoft.Web/sites/slots: {tracked: true}
Microsoft.Compute/virtualMachines:
  variants:
    - {type: azurerm_linux_virtual_machine, when: ["properties.osProfile.linuxConfiguration=*"]}
    - {type: azurerm_windows_virtual_machine, when: ["properties.osProfile.windowsConfiguration=*"]}
Microsoft.Compute/virtualMachineScaleSets:
  variants:
    - {type: azurerm_orchestrated_virtual_machine_scale_set, when: [properties.orchestrationMode=Flexible]}
    - {type: azurerm_linux_virtual_machine_scale_set, when: ["properties.virtualMachineProfile.osProfile.linuxConfiguration=*"]}
    - {type: azurerm_windows_virtual_machine_scale_set, when: ["properties.virtualMachineProfile.osProfile.windowsConfiguration=*"]}
Microsoft.CognitiveServices/accounts: {type: azurerm_cognitive_account}
Microsoft.MachineLearningServices/workspaces:
  type: azurerm_machine_learning_workspace
  variants: [{type: azurerm_ai_foundry, when: [kind=Hub]}]
Microsoft.Cdn/profiles:
  variants: [{type: azurerm_cdn_frontdoor_profile, when: ["sku.name=*AzureFrontDoor"]}]

# These types have no twin, although the tables name one that stands for a single setting or kind of them.
Microsoft.Web/sites/config: {type: microsoft.web/sites/config}
Microsoft.Web/sites/slots/config: {type: microsoft.web/sites/slots/config}
