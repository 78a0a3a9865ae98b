package kuberes

import (
	"regexp"
	"strings"
)

// A form is a way in which resource types describe what they put on a cluster.
type form int

const (
	typedForm     form = iota + 1 // blocks that mirror one kind of object
	manifestForm                  // a whole manifest in one attribute
	documentsForm                 // YAML that is only split, for other resources to apply
	releaseForm
	bootstrapForm
)

// facts describes one resource type.
type facts struct {
	form form
	// apiVersion and kind are empty when the attributes api_version and kind give them.
	apiVersion, kind string
	// name is the object's name when the type fixes it.
	name string
	// copies lists the attributes that matter to ownership, as PATH or as PATH>FIELD when the object's
	// field is not the path in camel case.
	copies []string
	// wholeSpec is true when the block spec mirrors all of the object's spec.
	wholeSpec bool
	// fixed lists the attributes that cannot change in place.
	fixed []string
	// patch is true when the type writes to an object that it does not own.
	patch bool
	// members is a list of blocks, each of which a patch adds under its memberKey.
	members, memberKey string

	// manifest is the attribute that holds the manifest. keptBy is true when the object outlives the
	// resource, serverSideBy when it is applied on the server's side, and ignoredBy lists fields that are left alone.
	manifest, keptBy, serverSideBy, ignoredBy string
	// globbed lists the attributes that come from the files of a pattern.
	globbed []string
}

const (
	rbac      = "rbac.authorization.k8s.io/v1"
	admission = "admissionregistration.k8s.io/v1"
	network   = "networking.k8s.io/v1"
	storage   = "storage.k8s.io/v1"
)

func typed(apiVersion, kind string, copies ...string) facts {
	return facts{form: typedForm, apiVersion: apiVersion, kind: kind, copies: copies}
}

func patching(f facts) facts {
	f.patch = true
	return f
}

const serviceAccountOfPods = "spec.template.spec.service_account_name"

var claimBinding = []string{"spec.storage_class_name", "spec.volume_name"}

// types is keyed by a type's name without the provider's version suffix.
var types = map[string]facts{
	"kubernetes_api_service":                      typed("apiregistration.k8s.io/v1", "APIService"),
	"kubernetes_certificate_signing_request":      typed("certificates.k8s.io/v1", "CertificateSigningRequest"),
	"kubernetes_cluster_role":                     typed(rbac, "ClusterRole", "rule>rules"),
	"kubernetes_cluster_role_binding":             typed(rbac, "ClusterRoleBinding", "role_ref.kind", "role_ref.name", "subject>subjects"),
	"kubernetes_config_map":                       typed("v1", "ConfigMap", "data", "binary_data"),
	"kubernetes_cron_job":                         typed("batch/v1", "CronJob"),
	"kubernetes_csi_driver":                       typed(storage, "CSIDriver"),
	"kubernetes_daemon_set":                       typed("apps/v1", "DaemonSet", serviceAccountOfPods),
	"kubernetes_daemonset":                        typed("apps/v1", "DaemonSet", serviceAccountOfPods),
	"kubernetes_default_service_account":          {form: typedForm, apiVersion: "v1", kind: "ServiceAccount", name: "default"},
	"kubernetes_deployment":                       typed("apps/v1", "Deployment", "spec.replicas", serviceAccountOfPods),
	"kubernetes_endpoint_slice":                   typed("discovery.k8s.io/v1", "EndpointSlice"),
	"kubernetes_endpoints":                        typed("v1", "Endpoints"),
	"kubernetes_horizontal_pod_autoscaler":        typed("autoscaling/v2", "HorizontalPodAutoscaler", "spec.scale_target_ref.api_version", "spec.scale_target_ref.kind", "spec.scale_target_ref.name", "spec.min_replicas", "spec.max_replicas"),
	"kubernetes_ingress":                          typed(network, "Ingress", "spec.tls"),
	"kubernetes_ingress_class":                    typed(network, "IngressClass"),
	"kubernetes_job":                              typed("batch/v1", "Job"),
	"kubernetes_limit_range":                      typed("v1", "LimitRange"),
	"kubernetes_mutating_webhook_configuration":   typed(admission, "MutatingWebhookConfiguration"),
	"kubernetes_namespace":                        typed("v1", "Namespace"),
	"kubernetes_network_policy":                   typed(network, "NetworkPolicy"),
	"kubernetes_persistent_volume":                typed("v1", "PersistentVolume", "spec.persistent_volume_reclaim_policy"),
	"kubernetes_persistent_volume_claim":          {form: typedForm, apiVersion: "v1", kind: "PersistentVolumeClaim", copies: claimBinding, fixed: claimBinding},
	"kubernetes_pod":                              typed("v1", "Pod"),
	"kubernetes_pod_disruption_budget":            typed("policy/v1", "PodDisruptionBudget"),
	"kubernetes_pod_security_policy":              typed("policy/v1beta1", "PodSecurityPolicy"),
	"kubernetes_priority_class":                   typed("scheduling.k8s.io/v1", "PriorityClass"),
	"kubernetes_replication_controller":           typed("v1", "ReplicationController", "spec.replicas"),
	"kubernetes_resource_quota":                   typed("v1", "ResourceQuota"),
	"kubernetes_role":                             typed(rbac, "Role", "rule>rules"),
	"kubernetes_role_binding":                     typed(rbac, "RoleBinding", "role_ref.kind", "role_ref.name", "subject>subjects"),
	"kubernetes_runtime_class":                    typed("node.k8s.io/v1", "RuntimeClass"),
	"kubernetes_secret":                           typed("v1", "Secret", "type", "data>stringData", "binary_data>data"),
	"kubernetes_service":                          typed("v1", "Service"),
	"kubernetes_service_account":                  typed("v1", "ServiceAccount"),
	"kubernetes_stateful_set":                     typed("apps/v1", "StatefulSet", "spec.replicas", serviceAccountOfPods),
	"kubernetes_storage_class":                    typed(storage, "StorageClass", "reclaim_policy"),
	"kubernetes_validating_admission_policy":      typed(admission, "ValidatingAdmissionPolicy"),
	"kubernetes_validating_webhook_configuration": typed(admission, "ValidatingWebhookConfiguration"),
	"kubernetes_resource":                         typed("", ""),

	"argocd_application": {form: typedForm, apiVersion: "argoproj.io/v1alpha1", kind: "Application", wholeSpec: true},

	"kubernetes_annotations":        patching(typed("", "", "annotations>metadata.annotations")),
	"kubernetes_labels":             patching(typed("", "", "labels>metadata.labels")),
	"kubernetes_config_map_v1_data": patching(typed("v1", "ConfigMap", "data")),
	"kubernetes_secret_v1_data":     patching(typed("v1", "Secret", "data>stringData")),
	"kubernetes_env":                {form: typedForm, patch: true, members: "env", memberKey: "name"},
	"kubernetes_node_taint":         {form: typedForm, patch: true, apiVersion: "v1", kind: "Node", members: "taint", memberKey: "key"},

	"kubernetes_manifest":    {form: manifestForm, manifest: "manifest", ignoredBy: "computed_fields"},
	"kubectl_manifest":       {form: manifestForm, manifest: "yaml_body", keptBy: "apply_only", serverSideBy: "server_side_apply", ignoredBy: "ignore_fields"},
	"kubectl_file_documents": {form: documentsForm, manifest: "content"},
	"kubectl_path_documents": {form: documentsForm, globbed: []string{"documents", "manifests"}},
	"kubectl_filename_list":  {form: documentsForm, globbed: []string{"matches"}},
	"helm_release":           {form: releaseForm},
	"flux_bootstrap_git":     {form: bootstrapForm},
}

var versionSuffix = regexp.MustCompile(`_v\d+(beta\d+)?$`)

func factsOf(resourceType string) facts {
	if strings.HasPrefix(resourceType, "kubernetes_") {
		resourceType = versionSuffix.ReplaceAllString(resourceType, "")
	}
	return types[resourceType]
}
