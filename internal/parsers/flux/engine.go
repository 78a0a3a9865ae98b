// Package flux works out what Flux's controllers would apply: each Kustomization, HelmRelease and
// ResourceSet is a unit, deployed by the unit that applies its object.
package flux

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// Engine plays Flux's controllers.
var Engine = load.Engine{OnObject: onObject, OnResource: onResource, OnUnreadChart: onUnreadChart}

const (
	engineName = "flux"
	// systemName is the default for Flux's namespace, and for the source and Kustomization of a bootstrap.
	systemName = "flux-system"

	kustomizeGroup = "kustomize.toolkit.fluxcd.io"
	helmGroup      = "helm.toolkit.fluxcd.io"
	sourceGroup    = "source.toolkit.fluxcd.io"
	operatorGroup  = "fluxcd.controlplane.io"
)

func onObject(ctx *load.Context, object load.Object) {
	switch key := object.Edge.Key; {
	case kube.Is(key, "", "ConfigMap"), kube.Is(key, "", "Secret"):
		publishData(ctx, object)
	case key.Group == sourceGroup:
		publishSource(ctx, object)
	case kube.Is(key, "source.extensions.fluxcd.io", "ArtifactGenerator"):
		publishArtifacts(ctx, object)
	case kube.Is(key, kustomizeGroup, "Kustomization") && !isUnitItself(ctx, key):
		if isWhole(ctx, object, "sourceRef") {
			ctx.Deploy(load.Spec{UnitInfo: object.Child(engineName), Job: kustomization{declaration: declared(object)}})
		}
	case kube.Is(key, helmGroup, "HelmRelease") && isWhole(ctx, object, "chart", "chartRef"):
		head := object.Child(engineName)
		head.Late = true
		ctx.Deploy(load.Spec{UnitInfo: head, Job: helmRelease{declared(object)}})
	case kube.Is(key, operatorGroup, "FluxInstance"):
		deployInstance(ctx, object.Body.Get("spec"), key.Namespace, object.Edge)
	case kube.Is(key, operatorGroup, "ResourceSet"):
		ctx.Deploy(load.Spec{UnitInfo: object.Child(engineName), Job: newResourceSet(object)})
	case kube.Is(key, operatorGroup, inputProviderKind):
		ctx.Publish(providersTopic(key), object)
	case kube.Is(key, "apps", "Deployment"):
		publishLockdown(ctx, object)
	}
}

// isWhole reports whether the spec has one of the fields without which the API server refuses the
// object. Patch files lack them.
func isWhole(ctx *load.Context, object load.Object, fields ...string) bool {
	if slices.ContainsFunc(fields, func(field string) bool { return object.Body.Get("spec", field).IsSet() }) {
		return true
	}
	ctx.Gap(graph.Gap{
		At: object.Edge.At(), Cause: object.Edge.Key.Kind + " is not followed, as it has no " + fields[0],
	})
	return false
}

// isUnitItself recognises the Kustomization that a bootstrap has written into its own folder.
func isUnitItself(ctx *load.Context, key graph.Key) bool {
	return ctx.Unit.Engine == engineName && ctx.Unit.Name == key.String() && !ctx.Unit.DeployedAs.IsZero() &&
		ctx.Unit.DeployedAs.Kind != key.Kind && ctx.Unit.Target.Cluster == key.Cluster
}

// A declaration is the object that a unit carries out. Its key's cluster is where the controller runs.
type declaration struct {
	Key  graph.Key
	Spec *value.Value
}

func declared(object load.Object) declaration {
	return declaration{Key: object.Edge.Key, Spec: object.Body.Get("spec")}
}

// refer returns the key of the object that a reference names.
func (d declaration) refer(ctx *load.Context, kind string, reference *value.Value) graph.Key {
	key := graph.Key{Kind: kind, Name: reference.Get("name").Term(ctx.Unit.ID, "name of its "+kind)}
	key.Cluster, key.Namespace = d.Key.Cluster, termOr(ctx, reference, "namespace", d.Key.Namespace)
	return key
}

// termOr returns a field as a term, or fallback when it is not set.
func termOr(ctx *load.Context, parent *value.Value, field string, fallback graph.Term) graph.Term {
	if own := parent.Get(field).Or(nil); own != nil {
		return own.Term(ctx.Unit.ID, field)
	}
	return fallback
}

// followKubeConfig points the unit at the cluster of its kubeConfig, and reports whether it has one.
func (d declaration) followKubeConfig(ctx *load.Context, head *load.UnitInfo) bool {
	config := d.Spec.Get("kubeConfig")
	if !config.IsSet() {
		return false
	}
	holder := d.refer(ctx, "Secret", config.Get("secretRef"))
	if reference := config.Get("configMapRef"); reference.IsSet() {
		holder = d.refer(ctx, "ConfigMap", reference)
	}
	origin := "kubeconfig in " + holder.ID()
	if key := config.Get("secretRef", "key").Text(); key != "" && key != "value" && key != "value.yaml" {
		origin += " " + key
	}
	head.Cluster, head.ClusterReason = graph.Symbol(origin), "named by its kubeConfig"
	return true
}

// describe records the unit's controller and what it waits for.
func (d declaration) describe(ctx *load.Context, controller string) {
	ctx.Unit.RunsAs = []graph.Key{kube.ServiceAccountKey(d.host(ctx), graph.Literal(systemName), controller)}
	if account := d.Spec.Get("serviceAccountName").Text(); account != "" {
		ctx.Unit.RunsAs = append(ctx.Unit.RunsAs,
			kube.ServiceAccountKey(ctx.Unit.Target.Cluster, d.Key.Namespace, account))
	}
	for _, need := range d.Spec.Get("dependsOn").Items() {
		other := d.refer(ctx, need.Get("kind").Or(value.NewString(d.Key.Kind)).Text(), need)
		if other.Name.IsLiteral() {
			id := load.UnitInfo{Engine: engineName, Name: other.String()}.ID() + "@" + other.Cluster.Text
			ctx.Unit.Needs = append(ctx.Unit.Needs, graph.Dependency{Unit: id, At: ctx.Unit.At})
		}
	}
}

// host returns the best name for the cluster that the controller runs on.
func (d declaration) host(ctx *load.Context) graph.Term {
	if d.Spec.Get("kubeConfig").IsSet() {
		return d.Key.Cluster
	}
	return ctx.Unit.Target.Cluster
}

// withCommonMetadata lays spec.commonMetadata over an object's own.
func (d declaration) withCommonMetadata(body *value.Value) *value.Value {
	for _, field := range []string{"labels", "annotations"} {
		if common := d.Spec.Get("commonMetadata", field); common.IsSet() {
			if common.IsUnknown() {
				common = value.NewMap().Opened()
			}
			body = body.With(body.Get("metadata", field).Merge(common), "metadata", field)
		}
	}
	return body
}

func (d declaration) labelSite(ctx *load.Context) graph.LabelSite {
	return graph.LabelSite{
		At: ctx.Unit.At, Where: "spec.commonMetadata.labels of " + ctx.Unit.DeployedAs.String(),
		Path: "spec.commonMetadata.labels", Form: graph.LabelMap,
	}
}
