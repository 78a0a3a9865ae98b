# What controllers make of a declaration. Controllers documents the keys.
secrets:
  external-secrets.io/ExternalSecret:
    names: [spec.target.name, metadata.name]
    keys: [spec.target.template.data, spec.data.secretKey]
    unless: [{path: spec.target.creationPolicy, in: [None]}, {path: spec.target.manifest}]
    merges: [{path: spec.target.creationPolicy, in: [Merge, CreateOrMerge]}]
    once: [{path: spec.refreshPolicy, in: [CreatedOnce]}]
    purges: true
    spares: [{path: spec.target.creationPolicy, in: [Orphan]}]
    let-go: "set `target.creationPolicy: Merge`, or give `target.name` another name"
  external-secrets.io/ClusterExternalSecret:
    names: [spec.externalSecretSpec.target.name, spec.externalSecretName, metadata.name]
    namespaces: spec.namespaces
    keys: [spec.externalSecretSpec.target.template.data, spec.externalSecretSpec.data.secretKey]
    unless: [{path: spec.externalSecretSpec.target.creationPolicy, in: [None]}, {path: spec.externalSecretSpec.target.manifest}]
    merges: [{path: spec.externalSecretSpec.target.creationPolicy, in: [Merge, CreateOrMerge]}]
    once: [{path: spec.externalSecretSpec.refreshPolicy, in: [CreatedOnce]}]
    purges: true
    spares: [{path: spec.externalSecretSpec.target.creationPolicy, in: [Orphan]}]
    let-go: take the namespace out of `namespaces`, or give `target.name` another name
  cert-manager.io/Certificate:
    names: [spec.secretName]
    fixed-keys: [tls.crt, tls.key]
    fills: true
    let-go: give `secretName` another name
  networking.k8s.io/Ingress:
    names: [spec.tls.secretName]
    fixed-keys: [tls.crt, tls.key]
    when:
      - {path: metadata.annotations.cert-manager.io/issuer}
      - {path: metadata.annotations.cert-manager.io/cluster-issuer}
    fills: true
    requests: {list: spec.tls, hosts: hosts}
    let-go: remove the issuer annotation, so that the Ingress only uses the Secret, or give `secretName` another name
  gateway.networking.k8s.io/Gateway:
    names: [spec.listeners.tls.certificateRefs.name]
    fixed-keys: [tls.crt, tls.key]
    when:
      - {path: metadata.annotations.cert-manager.io/issuer}
      - {path: metadata.annotations.cert-manager.io/cluster-issuer}
    unless: [{path: spec.listeners.tls.certificateRefs.namespace}]
    fills: true
    requests: {list: spec.listeners, hosts: hostname}
    let-go: remove the issuer annotation, so that the Gateway only uses the Secret, or give the Secret another name
  bitnami.com/SealedSecret:
    names: [metadata.name]
    keys: [spec.encryptedData]
    merges:
      - {path: metadata.annotations.sealedsecrets.bitnami.com/patch, in: ["true"]}
      - {path: spec.template.metadata.annotations.sealedsecrets.bitnami.com/patch, in: ["true"]}
    invited: [{path: metadata.annotations.sealedsecrets.bitnami.com/patch, in: ["true"]}]
    let-go: "annotate the Secret with `sealedsecrets.bitnami.com/patch: \"true\"`, or seal it under another name"
  secrets.hashicorp.com/VaultStaticSecret:
    names: [spec.destination.name]
    when: [{path: spec.destination.create, in: ["true"]}]
    let-go: give `destination.name` another name
  secrets.hashicorp.com/VaultDynamicSecret:
    names: [spec.destination.name]
    when: [{path: spec.destination.create, in: ["true"]}]
    let-go: give `destination.name` another name
  onepassword.com/OnePasswordItem:
    names: [metadata.name]
    let-go: give the item another name

scalers:
  autoscaling/HorizontalPodAutoscaler:
    min: spec.minReplicas
    max: spec.maxReplicas
    default-min: "1"
    metrics: spec.metrics
    resource: [resource.name, containerResource.name]
    relative:
      - {path: resource.target.type, in: [Utilization]}
      - {path: containerResource.target.type, in: [Utilization]}
      - {path: resource.targetAverageUtilization}
    default-resource: cpu
  keda.sh/ScaledObject:
    min: spec.minReplicaCount
    max: spec.maxReplicaCount
    default-min: "0"
    metrics: spec.triggers
    resource: [type]
    relative: [{path: metricType, in: [Utilization]}, {path: metadata.type, in: [Utilization]}]
    unless:
      - {path: metadata.annotations.scaledobject.keda.sh/transfer-hpa-ownership, in: ["true"]}
      - {path: metadata.annotations.autoscaling.keda.sh/paused, in: ["true"]}
resizers: [autoscaling.k8s.io/VerticalPodAutoscaler]
scalable: [apps/Deployment, apps/StatefulSet, apps/ReplicaSet, /ReplicationController, argoproj.io/Rollout]

# From each operator's CRDs. A kind whose object name is the only name, such as a KafkaUser, needs no entry.
names:
  kafka.strimzi.io/KafkaTopic:
    makes: topic
    type: kafka_topic
    name: [spec.topicName, metadata.name]
    within: [metadata.labels.strimzi.io/cluster]
    unless: [{path: metadata.annotations.strimzi.io/managed, in: ["false"]}]
    let-go: "annotate the object with `strimzi.io/managed: \"false\"`, let that reconcile, and only then remove it"
  cluster.redpanda.com/Topic:
    makes: topic
    type: kafka_topic
    name: [spec.overwriteTopicName, metadata.name]
    within: [spec.cluster.clusterRef.name, spec.cluster.staticConfiguration.kafka.brokers, spec.kafkaApiSpec.brokers]
    let-go: &finalizer stop the operator, remove the object together with its finalizer, and start the operator again
  platform.confluent.io/KafkaTopic:
    makes: topic
    type: kafka_topic
    name: [spec.name, metadata.name]
    within: [spec.kafkaClusterRef.name, spec.kafkaRestClassRef.name, spec.kafkaRest.endpoint, spec.kafkaRest.kafkaClusterID]
    namespace: spec.kafkaClusterRef.namespace
    let-go: *finalizer
  kafka.banzaicloud.io/KafkaTopic:
    makes: topic
    type: kafka_topic
    name: [spec.name]
    within: [spec.clusterRef.name]
    namespace: spec.clusterRef.namespace
    let-go: *finalizer
  aiven.io/KafkaTopic:
    makes: topic
    type: kafka_topic
    name: [spec.topicName, metadata.name]
    within: [spec.project, spec.serviceName]
    let-go: "annotate the object with `controllers.aiven.io/deletion-policy: Orphan`, and only then remove it"
  rabbitmq.com/Queue: &rabbit
    makes: queue
    name: [spec.name]
    within: [spec.rabbitmqClusterReference.name, spec.rabbitmqClusterReference.connectionSecret.name, spec.vhost=/]
    namespace: spec.rabbitmqClusterReference.namespace
    let-go: "set `deletionPolicy: retain`, let that reconcile, and only then remove the object"
  rabbitmq.com/Vhost: {<<: *rabbit, makes: vhost}
  rabbitmq.com/Exchange: {<<: *rabbit, makes: exchange, let-go: *finalizer}
  rabbitmq.com/Policy: {<<: *rabbit, makes: policy, let-go: *finalizer}
  rabbitmq.com/Permission: {<<: *rabbit, makes: permission, name: [spec.user], let-go: *finalizer}
  jetstream.nats.io/Stream:
    makes: stream
    name: [spec.name]
    within: [spec.account, spec.servers, spec.creds, spec.jsDomain]
    unless: [{path: spec.preventUpdate, in: ["true"]}]
    let-go: "set `preventDelete: true`, let that reconcile, and only then remove the object"
  postgresql.cnpg.io/Database:
    makes: database
    name: [spec.name]
    within: [spec.cluster.name]
    let-go: "set `databaseReclaimPolicy: retain`, let that reconcile, and only then remove the object"
  postgresql.cnpg.io/Publication:
    makes: publication
    name: [spec.name]
    within: [spec.cluster.name, spec.dbname]
    let-go: "set `publicationReclaimPolicy: retain`, let that reconcile, and only then remove the object"
  postgresql.cnpg.io/Subscription:
    makes: subscription
    name: [spec.name]
    within: [spec.cluster.name, spec.dbname]
    let-go: "set `subscriptionReclaimPolicy: retain`, let that reconcile, and only then remove the object"
  k8s.mariadb.com/Database: &maria
    makes: database
    name: [spec.name, metadata.name]
    within: [spec.mariaDbRef.name]
    namespace: spec.mariaDbRef.namespace
    let-go: "set `cleanupPolicy: Skip`, let that reconcile, and only then remove the object"
  k8s.mariadb.com/User: {<<: *maria, makes: user, within: [spec.mariaDbRef.name, spec.host=%]}
  postgresql.sql.crossplane.io/Database: &sql
    makes: database
    name: [metadata.annotations.crossplane.io/external-name, metadata.name]
    within: [spec.providerConfigRef.name=default]
    unless: [{path: spec.managementPolicies, in: [Observe]}]
    let-go: "set `deletionPolicy: Orphan`, let that reconcile, and only then remove the object"
  postgresql.sql.crossplane.io/Role: {<<: *sql, makes: role}
  mysql.sql.crossplane.io/Database: *sql
  mysql.sql.crossplane.io/User: {<<: *sql, makes: user}

bundles:
  admissionregistration.k8s.io/MutatingWebhookConfiguration: webhooks.clientConfig.caBundle
  admissionregistration.k8s.io/ValidatingWebhookConfiguration: webhooks.clientConfig.caBundle
  apiextensions.k8s.io/CustomResourceDefinition: spec.conversion.webhook.clientConfig.caBundle
  apiregistration.k8s.io/APIService: spec.caBundle
injectors:
  - cert-manager.io/inject-ca-from
  - cert-manager.io/inject-ca-from-secret
  - cert-manager.io/inject-apiserver-ca
  - service.beta.openshift.io/inject-cabundle

roles:
  /ServiceAccount: &annotated metadata.annotations.eks.amazonaws.com/role-arn
  pkg.crossplane.io/ControllerConfig: *annotated
  pkg.crossplane.io/DeploymentRuntimeConfig: spec.serviceAccountTemplate.metadata.annotations.eks.amazonaws.com/role-arn

restorers: [volsync.backube/ReplicationDestination, kopiur.home-operations.com/Restore]

# kubernetes/kubernetes, ValidatePersistentVolumeClaimUpdate and ValidateStatefulSetUpdate.
immutable:
  /PersistentVolumeClaim:
    [spec.accessModes, spec.dataSource, spec.dataSourceRef, spec.selector, spec.storageClassName, spec.volumeMode, spec.volumeName]
  apps/StatefulSet: [spec.podManagementPolicy, spec.selector, spec.serviceName, spec.volumeClaimTemplates]

passing-hook: it is a hook that is deleted as soon as it succeeds

# argoproj/argo-helm, the history of charts/argo-cd/Chart.yaml.
argo-cd: {image: argocd, chart: argo-cd, guards-all-since: {version: "3.4", chart: 9.5.12}}

built-in:
  /Namespace: [default, kube-node-lease, kube-public, kube-system]
  /Node: ["*"]

add-ons:
  aws_eks_addon:
    name: addon_name
    cluster: cluster_name
    let-go: set `preserve` to true on the add-on, apply, and only then remove it
    modules:
      terraform-aws-modules/eks/aws: {inputs: [cluster_addons, addons], outputs: [cluster_endpoint, cluster_name]}
    known:
      amazon-cloudwatch-observability:
        {chart: amazon-cloudwatch-observability, namespace: amazon-cloudwatch, workloads: [Deployment/amazon-cloudwatch-observability-controller-manager]}
      aws-ebs-csi-driver:
        {chart: aws-ebs-csi-driver, namespace: kube-system, workloads: [Deployment/ebs-csi-controller, DaemonSet/ebs-csi-node], fixed-names: true}
      aws-efs-csi-driver:
        {chart: aws-efs-csi-driver, namespace: kube-system, workloads: [Deployment/efs-csi-controller, DaemonSet/efs-csi-node], fixed-names: true}
      aws-fsx-csi-driver:
        {chart: aws-fsx-csi-driver, namespace: kube-system, workloads: [Deployment/fsx-csi-controller, DaemonSet/fsx-csi-node], fixed-names: true}
      aws-mountpoint-s3-csi-driver:
        {chart: aws-mountpoint-s3-csi-driver, namespace: kube-system, workloads: [DaemonSet/s3-csi-node], fixed-names: true}
      cert-manager:
        {chart: cert-manager, namespace: cert-manager, workloads: [Deployment/cert-manager]}
      coredns:
        {chart: coredns, namespace: kube-system, workloads: [Deployment/coredns], config-maps: [coredns]}
      eks-pod-identity-agent:
        {chart: eks-pod-identity-agent, namespace: kube-system, workloads: [DaemonSet/eks-pod-identity-agent]}
      external-dns:
        {chart: external-dns, namespace: external-dns, workloads: [Deployment/external-dns]}
      kube-proxy:
        {chart: kube-proxy, namespace: kube-system, workloads: [DaemonSet/kube-proxy], config-maps: [kube-proxy-config]}
      metrics-server:
        {chart: metrics-server, namespace: kube-system, workloads: [Deployment/metrics-server]}
      snapshot-controller:
        {chart: snapshot-controller, namespace: kube-system, workloads: [Deployment/snapshot-controller]}
      vpc-cni:
        {chart: aws-vpc-cni, namespace: kube-system, workloads: [DaemonSet/aws-node], config-maps: [amazon-vpc-cni], fixed-names: true}

fixes:
  replicas: >-
    leave the replicas to one autoscaler, and take `spec.replicas` out of the workload. Taking it out can drop the
    workload to one pod once, so do it at a quiet time. Under Argo CD, `ignoreDifferences` for the field also does,
    but only with the sync option `RespectIgnoreDifferences=true`
  requests: >-
    let the vertical autoscaler move only the other resource (`controlledResources`), or only recommend
    (`updateMode: "Off"`). Or scale horizontally by an absolute value or another metric
  manager: >-
    give each patch a field manager of its own (`field_manager` in Terraform, `pulumi.com/patchFieldManager` in
    Pulumi)
  bundle: take `caBundle` out of the manifest, and let the injector fill it in
  replaced-bundle: apply the object instead of replacing it, server-side if it is large

# The domains of well-known projects. No kind in them, or below them, is a Crossplane claim.
project-domains: [argoproj.io, azure.com, bitnami.com, cert-manager.io, cilium.io, cloud.google.com, cnpg.io, coreos.com,
  crossplane.io, controlplane.io, crunchydata.com, datadoghq.com, elastic.co, envoyproxy.io, external-secrets.io,
  fluxcd.io, gatekeeper.sh, github.com, gke.io, hashicorp.com, integreatly.org, istio.io, k8s.aws, k8s.io, karpenter.sh,
  keda.sh, knative.dev, konghq.com, kro.run, kubevirt.io, kyverno.io, linkerd.io, longhorn.io, mariadb.com, metallb.io,
  openshift.io, opentelemetry.io, percona.com, projectcalico.org, rabbitmq.com, rook.io, strimzi.io, tailscale.com,
  tekton.dev, tigera.io, traefik.io, velero.io, victoriametrics.com, x-k8s.io, zalan.do]

tool-groups: [kustomize.config.k8s.io, config.kubernetes.io, viaduct.ai, kpt.dev, skaffold, backstage.io, eksctl.io,
  kind.x-k8s.io, k3d.io, kubeadm.k8s.io, meta.pkg.crossplane.io, meta.dev.upbound.io, cli.kyverno.io,
  chainsaw.kyverno.io, kuttl.dev, score.dev, scaffolder.backstage.io, dashboard.grafana.app, folder.grafana.app,
  tanka.dev]
engine-annotations: [pulumi.com/patchForce, pulumi.com/patchFieldManager, pulumi.com/skipAwait, pulumi.com/waitFor]
