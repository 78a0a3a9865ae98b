# How Azure resources are named, and what they write to others.

azurerm_resource_group: {forms: ["/subscriptions/{account}/resourceGroups/{name}"]}
azurerm_subscription: {assigned: true, id-prefix: /subscriptions/, also: {id: [subscription_id]}}
azurerm_batch_account: {identity: [resource_group_name, name]}
azurerm_subscription_policy_assignment, azurerm_subscription_policy_exemption, azurerm_subscription_policy_remediation, azurerm_consumption_budget_subscription:
  identity: [subscription_id, name]
azurerm_network_manager_subscription_connection: {identity: [subscription_id, name]}
azurerm_cost_anomaly_alert: {identity: [subscription_id, name], optional: [subscription_id]}
azurerm_storage_container, azurerm_storage_share, azurerm_storage_queue, azurerm_storage_table:
  identity: [storage_account_id, name]
  also: {storage_account_id: [storage_account_name]}
  parent: {type: azurerm_storage_account, via: storage_account_id}
  forms:
    - "/subscriptions/*/storageAccounts/{storage_account_id}/{service}/default/{collection}/{name}"
    - "https://{storage_account_id}.{service}.core.windows.net/{name}"
azurerm_key_vault_secret, azurerm_key_vault_key, azurerm_key_vault_certificate:
  identity: [key_vault_id, name]
  parent: {type: azurerm_key_vault, via: key_vault_id}
  forms: ["https://{key_vault_id}.vault.azure.net/{collection}/{name}/*"]
azurerm_mssql_database: {parent: {type: azurerm_mssql_server, via: server_id}}
azurerm_postgresql_flexible_server_database: {parent: {type: azurerm_postgresql_flexible_server, via: server_id}}
azurerm_mysql_flexible_database: {parent: {type: azurerm_mysql_flexible_server, via: server_name}}
azurerm_servicebus_queue, azurerm_servicebus_topic: {parent: {type: azurerm_servicebus_namespace, via: namespace_id}}
azurerm_eventhub:
  identity: [namespace_id, name]
  also: {namespace_id: [namespace_name]}
  parent: {type: azurerm_eventhub_namespace, via: namespace_id}
azurerm_dns_*_record: {parent: {type: azurerm_dns_zone, via: zone_name}}
azurerm_private_dns_*_record: {parent: {type: azurerm_private_dns_zone, via: zone_name}}

azurerm_virtual_network:
  sets:
    - field: subnet
      fix: &standalone >-
        declare every member as a resource of its own. Import those that are only inline now and drop the inline form in the same change;
        an empty list in its place would delete them all
    - {field: dns_servers, fix: &one "keep one of the two forms, and merge the other's content into it"}
# A subnet only lives in its network, but an inline list of subnets deletes it.
azurerm_subnet: {parent: {type: azurerm_virtual_network, via: virtual_network_name, field: subnet, uses: true}}
azurerm_virtual_network_peering: {parent: {type: azurerm_virtual_network, via: virtual_network_name, field: peerings}}
azurerm_virtual_network_dns_servers:
  identity: [virtual_network_id]
  parent: {type: azurerm_virtual_network, via: virtual_network_id, field: "*"}
azurerm_subnet_*_association: {identity: [subnet_id], parent: {type: azurerm_subnet, via: subnet_id, field: "*"}}
azurerm_route_table: {sets: [{field: route, fix: *standalone}]}
azurerm_route: {parent: {type: azurerm_route_table, via: route_table_name, field: route}}
azurerm_network_security_group: {sets: [{field: security_rule, fix: *standalone}]}
azurerm_network_security_rule: {parent: {type: azurerm_network_security_group, via: network_security_group_name, field: security_rule}}
azurerm_key_vault: {sets: [{field: access_policy, fix: *standalone}]}
azurerm_key_vault_access_policy:
  optional: [application_id]
  parent: {type: azurerm_key_vault, via: key_vault_id, field: access_policy}
  grants: [{type: azurerm_user_assigned_identity, via: object_id, spelled: true}]
azurerm_storage_account:
  sets: [{field: network_rules, fix: *one}, {field: customer_managed_key, resets: true, fix: *one}]
azurerm_storage_account_network_rules, azurerm_storage_account_customer_managed_key, azurerm_storage_management_policy:
  identity: [storage_account_id]
  parent: {type: azurerm_storage_account, via: storage_account_id, field: "*"}
azurerm_postgresql_flexible_server_configuration, azurerm_postgresql_flexible_server_firewall_rule:
  identity: [server_id, name]
  parent: {type: azurerm_postgresql_flexible_server, via: server_id, field: "*"}
azurerm_mssql_firewall_rule: {parent: {type: azurerm_mssql_server, via: server_id, field: firewall_rules}}
azurerm_role_assignment:
  optional: [role_definition_id, role_definition_name]
  parent: {via: scope, among: [azurerm_resource_group], field: role_assignments}
  grants: [{type: azurerm_user_assigned_identity, via: principal_id, spelled: true}]

# The provider's page for each owner asks for ignore_changes beside the separate resource.
? azurerm_linux_web_app, azurerm_linux_web_app_slot, azurerm_linux_function_app, azurerm_linux_function_app_slot,
  azurerm_windows_web_app, azurerm_windows_web_app_slot, azurerm_windows_function_app, azurerm_windows_function_app_slot,
  azurerm_function_app_flex_consumption
: sets: [{field: &subnet virtual_network_subnet_id, keeps: *subnet, resets: true, fix: *one}]
azurerm_app_service_virtual_network_swift_connection:
  identity: [app_service_id]
  writes: [{via: app_service_id, field: *subnet, member: [subnet_id]}]
azurerm_app_service_slot_virtual_network_swift_connection:
  identity: [app_service_id, slot_name]
  writes: [{via: slot_name, field: *subnet, member: [subnet_id]}]
azurerm_ip_group: {sets: [{field: cidrs, keeps: cidrs, resets: true, fix: *standalone}]}
azurerm_ip_group_cidr: {writes: [{type: azurerm_ip_group, via: ip_group_id, field: cidrs, member: [cidr]}]}
azurerm_linux_virtual_machine, azurerm_windows_virtual_machine: {sets: [{field: gallery_application, resets: true, fix: *one}]}
azurerm_virtual_machine_gallery_application_assignment:
  writes: [{via: virtual_machine_id, field: gallery_application, member: [gallery_application_version_id]}]
azurerm_servicebus_namespace: {sets: [{field: customer_managed_key, resets: true, fix: *one}]}
azurerm_servicebus_namespace_customer_managed_key:
  writes: [{type: azurerm_servicebus_namespace, via: namespace_id, field: customer_managed_key, member: [key_vault_key_id]}]
azurerm_stream_analytics_job: {sets: [{field: job_storage_account, resets: true, fix: *one}]}
azurerm_stream_analytics_job_storage_account:
  writes: [{type: azurerm_stream_analytics_job, via: stream_analytics_job_id, field: job_storage_account, member: [storage_account_name]}]

azurerm_kubernetes_cluster:
  sets:
    - field: default_node_pool.node_count
      bounds: [default_node_pool.min_count, default_node_pool.max_count]
      moved-when: [default_node_pool.auto_scaling_enabled, default_node_pool.enable_auto_scaling]
      yields: true
      fix: &ignore leave the size out, or ignore changes to that attribute alone
azurerm_kubernetes_cluster_node_pool:
  parent: {type: azurerm_kubernetes_cluster, via: kubernetes_cluster_id}
  sets: [{field: node_count, bounds: [min_count, max_count], moved-when: [auto_scaling_enabled, enable_auto_scaling], yields: true, fix: *ignore}]
azurerm_linux_virtual_machine_scale_set, azurerm_windows_virtual_machine_scale_set:
  sets: [{field: instances, yields: true, fix: *ignore}]
azurerm_monitor_autoscale_setting:
  writes: [{via: target_resource_id, field: instances}]

# Both levels, CanNotDelete and ReadOnly, refuse a delete.
azurerm_management_lock: {protects: [{via: scope, among: [azurerm_resource_group]}]}
