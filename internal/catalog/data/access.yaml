# How EKS lets roles into a cluster. Access documents the keys.
cluster: aws_eks_cluster
mode-field: access_config.authentication_mode

auth-map:
  namespace: kube-system
  name: aws-auth
  key: mapRoles
  role: rolearn
  enrolled: [aws_eks_node_group, aws_eks_fargate_profile]
  unused-in: API
  fix: >-
    add the role to mapRoles, or move the cluster to access entries. Do not delete the ConfigMap,
    which would lock out all whom it lists

creator:
  when: access_config.bootstrap_cluster_creator_admin_permissions
  modes: [API, API_AND_CONFIG_MAP]
  type: aws_eks_access_entry
  cluster: cluster_name
  principal: principal_arn
  let-go: >-
    set `bootstrap_cluster_creator_admin_permissions = false` if the cluster does not exist yet. If it does,
    leave that setting, whose change replaces the cluster, and import the entry that EKS made
