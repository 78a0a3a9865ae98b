# Facts about Terraform's providers that no schema gives. catalog.TerraformFacts documents the keys.
describe-provider:
  aws_caller_identity: {account_id: account, id: account}
  aws_region: {name: region, region: region, id: region}
  aws_partition: {partition: partition, id: partition, dns_suffix: domain}
  google_client_config: {project: account, region: region}
  google_project: {project_id: account}
  azurerm_client_config: {subscription_id: account}
  azurerm_subscription: {subscription_id: account}
name-caller:
  aws_caller_identity: {attribute: arn}
  aws_iam_session_context: {attribute: issuer_arn, argument: arn}
echoes:
  terraform_data: {output: input}
  null_data_source: {outputs: inputs}
read-state:
  terraform_remote_state: [outputs]
  tfe_outputs: [values, nonsensitive_values]
cluster-providers: [kubernetes, helm, kubectl, flux, argocd]
cluster-name-flags: [--cluster-name, --cluster-id, --cluster, -i]
field-manager: Terraform
in-cluster:
  argocd_application: {form: typed, api-version: argoproj.io/v1alpha1, kind: Application, whole-spec: true}
  flux_bootstrap_git: {form: bootstrap}
  helm_release: {form: release}
  kubectl_file_documents: {form: documents, manifest: content}
  kubectl_filename_list: {form: documents, globbed: [matches]}
  kubectl_manifest:
    form: manifest
    manifest: yaml_body
    kept-by: apply_only
    server-side-by: server_side_apply
    ignored-by: ignore_fields
  kubectl_path_documents: {form: documents, globbed: [documents, manifests]}
  kubernetes_annotations: {form: typed, patch: true, managed-by: field_manager, copies: [annotations>metadata.annotations]}
  kubernetes_api_service: {form: typed, api-version: apiregistration.k8s.io/v1, kind: APIService}
  kubernetes_certificate_signing_request:
    form: typed
    api-version: certificates.k8s.io/v1
    kind: CertificateSigningRequest
  kubernetes_cluster_role:
    form: typed
    api-version: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    copies: [rule>rules]
  kubernetes_cluster_role_binding:
    form: typed
    api-version: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    copies: [role_ref.kind, role_ref.name, subject>subjects]
  kubernetes_config_map: {form: typed, api-version: v1, kind: ConfigMap, copies: [data, binary_data]}
  kubernetes_config_map_v1_data: {form: typed, api-version: v1, kind: ConfigMap, patch: true, managed-by: field_manager, copies: [data]}
  kubernetes_cron_job: {form: typed, api-version: batch/v1, kind: CronJob}
  kubernetes_csi_driver: {form: typed, api-version: storage.k8s.io/v1, kind: CSIDriver}
  kubernetes_daemon_set:
    form: typed
    api-version: apps/v1
    kind: DaemonSet
    copies: [spec.template.spec.service_account_name]
  kubernetes_daemonset:
    form: typed
    api-version: apps/v1
    kind: DaemonSet
    copies: [spec.template.spec.service_account_name]
  kubernetes_default_service_account: {form: typed, api-version: v1, kind: ServiceAccount, name: default}
  kubernetes_deployment:
    form: typed
    api-version: apps/v1
    kind: Deployment
    copies: [spec.replicas, spec.template.spec.service_account_name]
  kubernetes_endpoint_slice: {form: typed, api-version: discovery.k8s.io/v1, kind: EndpointSlice}
  kubernetes_endpoints: {form: typed, api-version: v1, kind: Endpoints}
  kubernetes_env: {form: typed, patch: true, managed-by: field_manager, members: env, member-key: name}
  kubernetes_horizontal_pod_autoscaler:
    form: typed
    api-version: autoscaling/v2
    kind: HorizontalPodAutoscaler
    copies: [spec.scale_target_ref.api_version, spec.scale_target_ref.kind, spec.scale_target_ref.name,
      spec.min_replicas, spec.max_replicas, spec.metric>spec.metrics]
  kubernetes_ingress: {form: typed, api-version: networking.k8s.io/v1, kind: Ingress, copies: [spec.tls]}
  kubernetes_ingress_class: {form: typed, api-version: networking.k8s.io/v1, kind: IngressClass}
  kubernetes_job: {form: typed, api-version: batch/v1, kind: Job}
  kubernetes_labels: {form: typed, patch: true, managed-by: field_manager, copies: [labels>metadata.labels]}
  kubernetes_limit_range: {form: typed, api-version: v1, kind: LimitRange}
  kubernetes_manifest: {form: manifest, manifest: manifest, ignored-by: computed_fields, managed-by: field_manager.name}
  kubernetes_mutating_webhook_configuration:
    form: typed
    api-version: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
  kubernetes_namespace: {form: typed, api-version: v1, kind: Namespace}
  kubernetes_network_policy: {form: typed, api-version: networking.k8s.io/v1, kind: NetworkPolicy}
  kubernetes_node_taint: {form: typed, api-version: v1, kind: Node, patch: true, managed-by: field_manager, keeps-members: true, members: taint, member-key: key}
  kubernetes_persistent_volume:
    form: typed
    api-version: v1
    kind: PersistentVolume
    copies: [spec.persistent_volume_reclaim_policy]
  kubernetes_persistent_volume_claim:
    form: typed
    api-version: v1
    kind: PersistentVolumeClaim
    copies: [spec.storage_class_name, spec.volume_name]
    fixed: [spec.storage_class_name, spec.volume_name]
  kubernetes_pod: {form: typed, api-version: v1, kind: Pod}
  kubernetes_pod_disruption_budget: {form: typed, api-version: policy/v1, kind: PodDisruptionBudget}
  kubernetes_pod_security_policy: {form: typed, api-version: policy/v1beta1, kind: PodSecurityPolicy}
  kubernetes_priority_class: {form: typed, api-version: scheduling.k8s.io/v1, kind: PriorityClass}
  kubernetes_replication_controller:
    form: typed
    api-version: v1
    kind: ReplicationController
    copies: [spec.replicas]
  kubernetes_resource: {form: typed}
  kubernetes_resource_quota: {form: typed, api-version: v1, kind: ResourceQuota}
  kubernetes_role: {form: typed, api-version: rbac.authorization.k8s.io/v1, kind: Role, copies: [rule>rules]}
  kubernetes_role_binding:
    form: typed
    api-version: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    copies: [role_ref.kind, role_ref.name, subject>subjects]
  kubernetes_runtime_class: {form: typed, api-version: node.k8s.io/v1, kind: RuntimeClass}
  kubernetes_secret: {form: typed, api-version: v1, kind: Secret, copies: [type, data>stringData, binary_data>data]}
  kubernetes_secret_v1_data: {form: typed, api-version: v1, kind: Secret, patch: true, managed-by: field_manager, copies: [data>stringData]}
  kubernetes_service: {form: typed, api-version: v1, kind: Service}
  kubernetes_service_account: {form: typed, api-version: v1, kind: ServiceAccount}
  kubernetes_stateful_set:
    form: typed
    api-version: apps/v1
    kind: StatefulSet
    copies: [spec.replicas, spec.template.spec.service_account_name]
  kubernetes_storage_class: {form: typed, api-version: storage.k8s.io/v1, kind: StorageClass, copies: [reclaim_policy]}
  kubernetes_validating_admission_policy:
    form: typed
    api-version: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
  kubernetes_validating_webhook_configuration:
    form: typed
    api-version: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
