# The classes that a layer can reserve.

# Networks, subnets, routes, gateways and peerings.
? aws_vpc, aws_default_vpc, aws_vpc_ipv4_cidr_block_association, aws_vpc_ipv6_cidr_block_association, aws_vpc_dhcp_options,
  aws_vpc_dhcp_options_association, aws_subnet, aws_default_subnet, aws_route, aws_route_table, aws_default_route_table,
  aws_route_table_association, aws_main_route_table_association, aws_internet_gateway, aws_internet_gateway_attachment,
  aws_egress_only_internet_gateway, aws_nat_gateway, aws_vpn_gateway*, aws_vpn_connection*, aws_customer_gateway, aws_vpc_peering_connection*,
  aws_ec2_transit_gateway*, aws_dx_gateway*, aws_network_acl, aws_network_acl_rule, aws_network_acl_association,
  google_compute_network, google_compute_subnetwork, google_compute_route, google_compute_router*, google_compute_network_peering*,
  google_compute_vpn_gateway, google_compute_ha_vpn_gateway, google_compute_external_vpn_gateway, google_compute_vpn_tunnel,
  google_compute_interconnect*, google_compute_shared_vpc_*, google_service_networking_connection,
  azurerm_virtual_network, azurerm_virtual_network_peering, azurerm_virtual_network_dns_servers, azurerm_virtual_network_gateway*,
  azurerm_subnet, azurerm_subnet_route_table_association, azurerm_subnet_nat_gateway_association, azurerm_route, azurerm_route_table,
  azurerm_nat_gateway*, azurerm_local_network_gateway, azurerm_virtual_wan, azurerm_virtual_hub*, azurerm_vpn_gateway*, azurerm_express_route_*
: classes: [network]

# Service control policies and their equivalents.
? aws_organizations_policy, aws_organizations_policy_attachment, aws_organizations_resource_policy, aws_controltower_control,
  google_org_policy_policy, google_org_policy_custom_constraint, google_organization_policy, google_folder_organization_policy,
  google_project_organization_policy, google_iam_deny_policy, google_iam_principal_access_boundary_policy,
  azurerm_policy_definition, azurerm_policy_set_definition, azurerm_management_group_policy_*, azurerm_subscription_policy_*,
  azurerm_resource_group_policy_*
: classes: [org-policy]

# Identities, roles, and grants over a whole account. A policy on one bucket or queue is none of these.
? aws_iam_*, aws_ssoadmin_*, aws_identitystore_*, aws_eks_access_entry, aws_eks_access_policy_association,
  google_service_account, google_service_account_key, google_service_account_iam_*, google_project_iam_*, google_folder_iam_*,
  google_organization_iam_*, google_iam_workload_identity_pool*, google_iam_workforce_pool*,
  azurerm_role_assignment, azurerm_role_definition, azurerm_user_assigned_identity, azurerm_federated_identity_credential, azurerm_pim_*
: classes: [iam]

aws_route53_zone, google_dns_managed_zone, azurerm_dns_zone, azurerm_private_dns_zone:
  classes: [dns-zone]

aws_eks_cluster, google_container_cluster, azurerm_kubernetes_cluster:
  classes: [cluster]
