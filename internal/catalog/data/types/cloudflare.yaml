# From the resource pages of cloudflare/terraform-provider-cloudflare, with the older names of version 4. The ids of
# zones and accounts are unique anywhere, and a domain is active in one account only.

cloudflare_*: {scope: global, refers: {zone_id: cloudflare_zone}}
cloudflare_zone:
  identity: [zone]
  also: {zone: [name, filter.name, zone_id]}
  ignores-case: true
  stateful: true
  classes: [dns-zone]
cloudflare_dns_record:
  identity: [zone_id, type, name, content]
  ignored-when: {content: [type=CNAME]}
  also: {content: [value]}
# A zone or account has one entry ruleset for each phase, whatever it is called.
cloudflare_ruleset:
  identity: [account_id, zone_id, phase, name]
  name: phase
  optional: [account_id, zone_id]
  ignored-when: {name: [kind=zone, kind=root]}

# What a zone has one of.
? cloudflare_api_shield, cloudflare_api_shield_schema_validation_settings, cloudflare_argo,
  cloudflare_argo_smart_routing, cloudflare_argo_tiered_caching, cloudflare_authenticated_origin_pulls_settings,
  cloudflare_bot_management, cloudflare_cloud_connector_rules, cloudflare_content_scanning,
  cloudflare_custom_hostname_fallback_origin, cloudflare_dns_zone_transfers_incoming,
  cloudflare_dns_zone_transfers_outgoing, cloudflare_email_routing_catch_all, cloudflare_email_routing_settings,
  cloudflare_google_tag_gateway, cloudflare_leaked_credential_check, cloudflare_logpull_retention,
  cloudflare_managed_transforms, cloudflare_origin_tls_compliance_modes,
  cloudflare_regional_tiered_cache, cloudflare_schema_validation_settings, cloudflare_snippet_rules,
  cloudflare_tiered_cache, cloudflare_total_tls, cloudflare_universal_ssl_setting,
  cloudflare_url_normalization_settings, cloudflare_waiting_room_settings, cloudflare_zone_auto_origin_tls_kex,
  cloudflare_zone_cache_reserve, cloudflare_zone_cache_variants, cloudflare_zone_dns_settings, cloudflare_zone_dnssec,
  cloudflare_zone_hold, cloudflare_zone_settings_override, cloudflare_zone_subscription
: {identity: [zone_id]}

# What has a name in a zone.
cloudflare_zone_setting: {identity: [zone_id, setting_id], name: setting_id}
cloudflare_workers_route: {identity: [zone_id, pattern], name: pattern}
cloudflare_custom_hostname, cloudflare_regional_hostname: {identity: [zone_id, hostname], name: hostname}
cloudflare_load_balancer, cloudflare_waiting_room: {identity: [zone_id, name], name: name}
cloudflare_snippet: {identity: [zone_id, snippet_name], name: snippet_name}
cloudflare_page_rule: {identity: [zone_id, target], name: target}
cloudflare_hostname_tls_setting: {identity: [zone_id, hostname, setting_id], name: hostname, also: {setting_id: [setting]}}
cloudflare_waiting_room_rules: {identity: [waiting_room_id]}
cloudflare_custom_pages: {identity: [account_id, zone_id, identifier], name: identifier, optional: [account_id, zone_id], also: {identifier: [type]}}

# What an account has one of.
? cloudflare_account_dns_settings, cloudflare_zero_trust_device_default_profile,
  cloudflare_zero_trust_device_default_profile_local_domain_fallback, cloudflare_zero_trust_device_settings,
  cloudflare_zero_trust_dlp_settings, cloudflare_zero_trust_gateway_logging, cloudflare_zero_trust_gateway_settings,
  cloudflare_zero_trust_risk_behavior
: {identity: [account_id]}
? cloudflare_zero_trust_organization,
  cloudflare_zero_trust_access_key_configuration, cloudflare_zero_trust_access_mtls_hostname_settings
: {identity: [account_id, zone_id], optional: [account_id, zone_id]}

# What has a name in an account.
? cloudflare_pages_project, cloudflare_worker, cloudflare_zero_trust_access_tag,
  cloudflare_zero_trust_tunnel_cloudflared, cloudflare_zero_trust_tunnel_cloudflared_virtual_network
: {identity: [account_id, name]}
cloudflare_workers_script: {identity: [account_id, name], also: {name: [script_name]}}
cloudflare_queue: {identity: [account_id, name], also: {name: [queue_name]}}
cloudflare_d1_database: {identity: [account_id, name], stateful: true}
cloudflare_r2_bucket: {identity: [account_id, jurisdiction, name], optional: [jurisdiction]}
? cloudflare_r2_bucket_cors, cloudflare_r2_bucket_lifecycle, cloudflare_r2_bucket_lock, cloudflare_r2_bucket_sippy,
  cloudflare_r2_managed_domain
: {identity: [account_id, jurisdiction, bucket_name], name: bucket_name, optional: [jurisdiction]}
cloudflare_workers_cron_trigger, cloudflare_workers_script_subdomain:
  {identity: [account_id, script_name], name: script_name}
cloudflare_workers_custom_domain: {identity: [hostname]}
cloudflare_workers_kv_namespace: {identity: [account_id, title], name: title, renames-in-place: true}
cloudflare_workers_kv: {identity: [namespace_id, key_name], name: key_name, also: {key_name: [key]}}
cloudflare_pages_domain: {identity: [account_id, project_name, name], also: {name: [domain]}}
cloudflare_account_member: {identity: [account_id, email], name: email, also: {email: [email_address]}}
cloudflare_zero_trust_tunnel_cloudflared_config: {identity: [tunnel_id]}
cloudflare_list:
  identity: [account_id, name]
  sets:
    - {field: items, fix: &items "keep the items in one form: all in the list, or each as a resource of its own"}
    - {field: item, fix: *items}
cloudflare_list_item:
  writes: [{type: cloudflare_list, via: list_id, field: items}, {type: cloudflare_list, via: list_id, field: item}]

# The names of version 4, from the guide to version 5.
cloudflare_access_keys_configuration: {same-as: cloudflare_zero_trust_access_key_configuration}
cloudflare_access_mutual_tls_hostname_settings: {same-as: cloudflare_zero_trust_access_mtls_hostname_settings}
cloudflare_access_organization: {same-as: cloudflare_zero_trust_organization}
cloudflare_access_tag: {same-as: cloudflare_zero_trust_access_tag}
cloudflare_managed_headers: {same-as: cloudflare_managed_transforms}
cloudflare_record: {same-as: cloudflare_dns_record}
cloudflare_risk_behavior: {same-as: cloudflare_zero_trust_risk_behavior}
cloudflare_teams_account: {same-as: cloudflare_zero_trust_gateway_settings}
cloudflare_tunnel: {same-as: cloudflare_zero_trust_tunnel_cloudflared}
cloudflare_tunnel_config: {same-as: cloudflare_zero_trust_tunnel_cloudflared_config}
cloudflare_tunnel_virtual_network: {same-as: cloudflare_zero_trust_tunnel_cloudflared_virtual_network}
cloudflare_worker_cron_trigger: {same-as: cloudflare_workers_cron_trigger}
cloudflare_worker_domain: {same-as: cloudflare_workers_custom_domain}
cloudflare_worker_route: {same-as: cloudflare_workers_route}
cloudflare_worker_script: {same-as: cloudflare_workers_script}
cloudflare_workers_domain: {same-as: cloudflare_workers_custom_domain}
cloudflare_zero_trust_access_organization: {same-as: cloudflare_zero_trust_organization}
