# From the resource pages of Mongey/terraform-provider-kafka. The scope is the cluster.

kafka_topic: {identity: [name], exports: {id: "{name}"}, stateful: true, replace-when: {partitions: [shrinks]}}
kafka_acl:
  identity: [resource_type, resource_pattern_type_filter, resource_name, acl_principal, acl_host, acl_operation, acl_permission_type]
  name: resource_name
  defaults: {resource_pattern_type_filter: Literal}
kafka_quota: {identity: [entity_type, entity_name], optional: [entity_name]}
kafka_user_scram_credential: {identity: [scram_mechanism, username], name: username}
