# From the resource pages of cyrilgdn/terraform-provider-postgresql. The scope is the server.

postgresql_role:
  identity: [name]
  exports: {id: "{name}"}
  sets: [{field: roles, keeps: roles, resets: true, fix: "list the role in `roles`, or ignore changes to `roles`"}]
postgresql_database: {renames-in-place: true, identity: [name], exports: {id: "{name}"}, stateful: true, replace: [template, encoding, lc_collate, lc_ctype]}
postgresql_schema, postgresql_extension, postgresql_publication, postgresql_subscription: {identity: [database, name], optional: [database]}
postgresql_grant: {identity: [database, schema, object_type, objects, columns, role], optional: [schema, objects, columns]}
postgresql_grant_role:
  identity: [role, grant_role]
  writes: [{type: postgresql_role, via: role, field: roles, member: [grant_role]}]
postgresql_default_privileges: {identity: [database, schema, owner, object_type, role], optional: [schema]}
postgresql_replication_slot, postgresql_physical_replication_slot: {identity: [name]}
postgresql_server: {identity: [server_name]}
postgresql_user_mapping: {identity: [server_name, user_name], name: user_name}
postgresql_security_label: {identity: [label_provider, object_type, object_name], name: object_name}
