# How Google Cloud resources are named, and what they write to others.

google_project:
  name: project_id
  forms: ["projects/{project_id}"]
google_folder:
  id-prefix: folders/
  scope: global
  also: {id: [folder]}
  found-by: display_name
  within: [parent]
google_organization: {identity: [org_id], scope: global, also: {org_id: [organization]}, forms: ["organizations/{org_id}"]}
google_billing_account: {identity: [billing_account_id], scope: global, also: {billing_account_id: [billing_account]}}
google_storage_bucket:
  exports: {id: "{name}", url: "gs://{name}"}
  forms: ["b/{name}", "*/b/{name}", "projects/*/buckets/{name}", "{project}/{name}"]
google_service_account:
  name: account_id
  forms: ["*serviceAccounts/{account_id}@{account}.iam.gserviceaccount.com"]
  exports:
    email: "{account_id}@{account}.iam.gserviceaccount.com"
    member: "serviceAccount:{account_id}@{account}.iam.gserviceaccount.com"
    id: &account "projects/{account}/serviceAccounts/{account_id}@{account}.iam.gserviceaccount.com"
    name: *account
google_pubsub_topic: {exports: {id: "projects/{account}/topics/{name}"}}
google_pubsub_subscription: {exports: {id: "projects/{account}/subscriptions/{name}"}}
google_compute_network: {exports: {id: "projects/{account}/global/networks/{name}"}}
google_compute_subnetwork: {exports: {id: "projects/{account}/regions/{region}/subnetworks/{name}"}}
google_secret_manager_secret: {name: secret_id}
google_bigquery_dataset:
  name: dataset_id
  sets: [{field: access, fix: "grant through google_bigquery_dataset_access alone, or ignore changes to access"}]
google_bigquery_table: {name: table_id, parent: &dataset {type: google_bigquery_dataset, via: dataset_id}}
google_bigquery_routine: {name: routine_id, parent: *dataset}
google_artifact_registry_repository: {name: repository_id}
google_project_iam_custom_role: {name: role_id}
google_kms_crypto_key: {parent: {type: google_kms_key_ring, via: key_ring}}
google_spanner_database: {parent: {type: google_spanner_instance, via: instance}}
google_sql_database: {parent: &sql {type: google_sql_database_instance, via: instance}}
google_sql_user: {identity: [project, instance, host, name], optional: [host], parent: *sql}
google_container_node_pool:
  parent: {type: google_container_cluster, via: cluster}
  sets:
    - field: node_count
      bounds: [autoscaling.min_node_count, autoscaling.max_node_count]
      moved-when: [autoscaling]
      fix: use initial_node_count in place of node_count, and ignore changes to it
google_dns_record_set: {parent: {type: google_dns_managed_zone, via: managed_zone}, ignores-case: true}
google_storage_bucket_object: {parent: {type: google_storage_bucket, via: bucket}}
google_project_service:
  name: service
  shared-when: {attribute: disable_on_destroy, closed: ["false"], default: "false", since: 7}
google_org_policy_policy: {scope: global}
google_folder_organization_policy: {scope: global}
google_organization_policy: {identity: [org_id, constraint], scope: global}
google_organization_iam_custom_role: {scope: global, name: role_id}
google_logging_folder_sink: {scope: global}
google_logging_organization_sink: {scope: global}
# Each declaration of these makes something new.
? google_iap_client, google_kms_secret_ciphertext, google_bigquery_dataset_access, google_backup_dr_restore_workload,
  google_access_context_manager_access_level_condition, google_access_context_manager_service_perimeter_egress_policy,
  google_access_context_manager_service_perimeter_ingress_policy, google_access_context_manager_service_perimeter_dry_run_egress_policy,
  google_access_context_manager_service_perimeter_dry_run_ingress_policy
: assigned: true

# Grants. A policy sets them all, a binding those of one role under one condition, and a member adds one.
google_*_iam_policy:
  parent:
    type: google_*
    field: iam_policy
    fix: &additive >-
      grant with one iam_member resource for each member. Forget the authoritative resource instead of destroying it,
      since its destroy revokes everyone
  writes: [{field: iam_policy, part: [role, condition], keeps: ["policy_data.bindings[].members"], fix: *additive}]
google_*_iam_binding:
  optional: [condition]
  parent: {type: google_*, field: iam_policy, part: [role, condition], keeps: [members], fix: *additive}
  grants: [{type: google_service_account, via: members, spelled: true}]
google_*_iam_member:
  optional: [condition]
  parent: {type: google_*, field: iam_policy, part: [role, condition], member: [member]}
  grants: [{type: google_service_account, via: member, spelled: true}]
google_*_iam_audit_config:
  parent: {type: google_*, field: iam_policy, part: [service], member: [service]}

# Members.
google_bigquery_dataset_access:
  parent: {type: google_bigquery_dataset, via: dataset_id, field: access}
google_bigquery_dataset_iam_policy, google_bigquery_dataset_iam_binding, google_bigquery_dataset_iam_member:
  writes: [{field: access, member: [dataset_id, role, member]}]
google_compute_security_policy:
  sets:
    - field: rule
      fix: declare every member as a resource of its own. Import those that are only inline now, and drop the inline form in the same change
google_compute_security_policy_rule: {parent: {type: google_compute_security_policy, via: security_policy, field: rule}}
google_compute_firewall_policy_rule: {parent: {type: google_compute_firewall_policy, via: firewall_policy, field: rule}}
google_compute_network_firewall_policy_rule: {parent: {type: google_compute_network_firewall_policy, via: firewall_policy, field: rule}}
google_compute_route: {writes: [{type: google_compute_network, via: network, field: routes}]}
google_compute_firewall: {writes: [{type: google_compute_network, via: network, field: firewall_rules}]}
google_compute_network_peering: {parent: {type: google_compute_network, via: network, field: peerings}}
google_compute_router_nat: {parent: {type: google_compute_router, via: router, field: nats}}
google_compute_project_metadata:
  parent: {type: google_project, field: metadata, fix: "set each key with a google_compute_project_metadata_item, and forget the whole map"}
google_compute_project_metadata_item: {parent: {type: google_project, field: metadata, member: [key]}}
google_storage_bucket_access_control: {parent: {type: google_storage_bucket, via: bucket, field: acl}}
google_compute_instance_group_manager, google_compute_region_instance_group_manager:
  sets: [{field: target_size, yields: true, fix: "leave target_size out, or ignore changes to it"}]
google_compute_autoscaler:
  writes:
    - &scales
      type: google_compute_instance_group_manager
      via: target
      field: target_size
      bounds: [autoscaling_policy.min_replicas, autoscaling_policy.max_replicas]
google_compute_region_autoscaler: {writes: [{<<: *scales, type: google_compute_region_instance_group_manager}]}

? google_storage_bucket, google_sql_database_instance, google_pubsub_topic, google_pubsub_subscription, google_bigquery_dataset,
  google_dns_managed_zone, google_compute_network, google_spanner_instance, google_bigtable_instance
: imported-by-name: true

# Disks that are attached inline or one by one.
google_compute_instance:
  sets: [{field: attached_disk, resets: true, fix: "attach every disk in one way, or ignore changes to the instance's attached disks"}]
google_compute_attached_disk:
  writes: [{type: google_compute_instance, via: instance, field: attached_disk}]
