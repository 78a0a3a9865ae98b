# Facts about kinds of Kubernetes objects, as GROUP/Kind. The core group is empty; * matches any text.
cluster-scoped:
  - /Namespace
  - /Node
  - /PersistentVolume
  - admissionregistration.k8s.io/*
  - apiextensions.k8s.io/CustomResourceDefinition
  - apiregistration.k8s.io/APIService
  - certificates.k8s.io/CertificateSigningRequest
  - flowcontrol.apiserver.k8s.io/*
  - gateway.networking.k8s.io/GatewayClass
  - networking.k8s.io/IngressClass
  - networking.k8s.io/ServiceCIDR
  - node.k8s.io/RuntimeClass
  - policy/PodSecurityPolicy
  - policy.networking.k8s.io/*
  - rbac.authorization.k8s.io/ClusterRole
  - rbac.authorization.k8s.io/ClusterRoleBinding
  - resource.k8s.io/DeviceClass
  - scheduling.k8s.io/PriorityClass
  - snapshot.storage.k8s.io/VolumeSnapshotClass
  - snapshot.storage.k8s.io/VolumeSnapshotContent
  - storage.k8s.io/*
  - argoproj.io/Cluster*
  - cert-manager.io/ClusterIssuer
  - cilium.io/CiliumClusterwide*
  - cilium.io/CiliumBGP*
  - cilium.io/CiliumL2AnnouncementPolicy
  - cilium.io/CiliumLoadBalancerIPPool
  - constraints.gatekeeper.sh/*
  - crd.k8s.amazonaws.com/ENIConfig
  - eks.amazonaws.com/NodeClass
  - elbv2.k8s.aws/IngressClassParams
  - external-secrets.io/Cluster*
  - karpenter.k8s.aws/*
  - karpenter.sh/*
  - keda.sh/ClusterTriggerAuthentication
  - kro.run/ResourceGraphDefinition
  - kyverno.io/Cluster*
  - postgresql.cnpg.io/ClusterImageCatalog
  - templates.gatekeeper.sh/ConstraintTemplate
  - trust.cert-manager.io/Bundle
  - capsule.clastix.io/Tenant
  - cilium.io/CiliumCIDRGroup
  - cilium.io/CiliumEgressGatewayPolicy
  - cloud.google.com/ComputeClass
  - config.openshift.io/*
  - crd.projectcalico.org/Global*
  - projectcalico.org/Global*
  - crd.projectcalico.org/IPPool
  - groupsnapshot.storage.k8s.io/VolumeGroupSnapshotClass
  - karpenter.azure.com/*
  - kargo.akuity.io/Project
  - kueue.x-k8s.io/ClusterQueue
  - kueue.x-k8s.io/ResourceFlavor
  - logging.banzaicloud.io/Logging
  - machineconfiguration.openshift.io/*
  - mutations.gatekeeper.sh/*
  - nvidia.com/ClusterPolicy
  - operator.tigera.io/*
  - policies.kyverno.io/MutatingPolicy
  - policies.kyverno.io/ValidatingPolicy
  - policy.cert-manager.io/CertificateRequestPolicy
  - policy.sigstore.dev/ClusterImagePolicy
  - security.openshift.io/SecurityContextConstraints
  - tailscale.com/Connector
  - tailscale.com/ProxyClass
  - tailscale.com/ProxyGroup
  - "*.crossplane.io/*"
  - "*.upbound.io/*"
namespaced:
  - storage.k8s.io/CSIStorageCapacity
  - protection.crossplane.io/Usage
  - "*.m.crossplane.io/*"
  - "*.m.upbound.io/*"
  - "*platform.upbound.io/*"
  - "*example.crossplane.io/*"
tenant:
  - apiextensions.crossplane.io/*
  - protection.crossplane.io/*
  - "*.aws.crossplane.io/*"
  - "*.gcp.crossplane.io/*"
  - "*.azure.crossplane.io/*"
  - "*.upbound.io/*"
  - helm.crossplane.io/Release
  - kubernetes.crossplane.io/Object
stateful:
  - /PersistentVolumeClaim
  - acid.zalan.do/postgresql
  - ceph.rook.io/CephBlockPool
  - ceph.rook.io/CephCluster
  - ceph.rook.io/CephFilesystem
  - ceph.rook.io/CephObjectStore
  - clickhouse.altinity.com/ClickHouseInstallation
  - elasticsearch.k8s.elastic.co/Elasticsearch
  - k8s.mariadb.com/Database
  - kafka.strimzi.io/KafkaTopic
  - objectbucket.io/ObjectBucketClaim
  - postgres-operator.crunchydata.com/PostgresCluster
  - postgresql.cnpg.io/Cluster
  - rabbitmq.com/RabbitmqCluster
  - cassandra.datastax.com/CassandraDatacenter
  - crdb.cockroachlabs.com/CrdbCluster
  - jetstream.nats.io/Stream
  - k8ssandra.io/K8ssandraCluster
  - longhorn.io/Volume
  - rabbitmq.com/Queue
  - rabbitmq.com/Vhost
  - scylla.scylladb.com/ScyllaCluster
  - stackgres.io/SGCluster
  - aiven.io/Clickhouse
  - aiven.io/Database
  - aiven.io/Kafka
  - aiven.io/KafkaTopic
  - aiven.io/MySQL
  - aiven.io/OpenSearch
  - aiven.io/PostgreSQL
  - app.redislabs.com/RedisEnterpriseDatabase
  - cdi.kubevirt.io/DataVolume
  - cluster.redpanda.com/Topic
  - couchbase.com/CouchbaseBucket
  - couchbase.com/CouchbaseCluster
  - database.arangodb.com/ArangoDeployment
  - jetstream.nats.io/KeyValue
  - jetstream.nats.io/ObjectStore
  - moco.cybozu.com/MySQLCluster
  - platform.confluent.io/KafkaTopic
# Kinds that take their data along only with one of some settings, as FIELD=GLOB. Any item of a list counts.
stateful-when:
  /PersistentVolume: [spec.persistentVolumeReclaimPolicy=Delete]
  apps.kubeblocks.io/Cluster: [spec.terminationPolicy=Delete, spec.terminationPolicy=WipeOut]
  kafka.strimzi.io/Kafka: [spec.kafka.storage.deleteClaim=true, spec.kafka.storage.volumes.deleteClaim=true]
  kafka.strimzi.io/KafkaNodePool: [spec.storage.deleteClaim=true, spec.storage.volumes.deleteClaim=true]
  kubedb.com/*:
    [spec.deletionPolicy=Delete, spec.deletionPolicy=WipeOut, spec.terminationPolicy=Delete, spec.terminationPolicy=WipeOut]
  kubevirt.io/VirtualMachine: [spec.dataVolumeTemplates.metadata.name=*]
  pgv2.percona.com/PerconaPGCluster: [metadata.finalizers=percona.com/delete-pvc]
  postgresql.cnpg.io/Database: [spec.databaseReclaimPolicy=delete]
  ps.percona.com/PerconaServerMySQL: [metadata.finalizers=*delete-mysql-pvc]
  psmdb.percona.com/PerconaServerMongoDB: [metadata.finalizers=*delete-psmdb-pvc]
  pxc.percona.com/PerconaXtraDBCluster: [metadata.finalizers=*delete-pxc-pvc]
# The settings with which an operator leaves the data behind when the object goes.
stateful-unless:
  aiven.io/*: [metadata.annotations.controllers.aiven.io/deletion-policy=Orphan]
  jetstream.nats.io/*: [spec.preventDelete=true]
  k8s.mariadb.com/Database: [spec.cleanupPolicy=Skip]
  kafka.strimzi.io/KafkaTopic: [metadata.annotations.strimzi.io/managed=false]
  rabbitmq.com/*: [spec.deletionPolicy=retain]
# Managed resources are judged by their cloud tags, not by their own labels.
unlabelled:
  - apiextensions.k8s.io/CustomResourceDefinition
  - "*.aws.crossplane.io/*"
  - "*.gcp.crossplane.io/*"
  - "*.azure.crossplane.io/*"
  - "*.upbound.io/*"
  - "*.services.k8s.aws/*"
  - "*.azure.com/*"
patched: [/Namespace, /Node, /ServiceAccount, storage.k8s.io/StorageClass, networking.k8s.io/IngressClass]
classes:
  iam:
    - rbac.authorization.k8s.io/ClusterRole
    - rbac.authorization.k8s.io/ClusterRoleBinding
