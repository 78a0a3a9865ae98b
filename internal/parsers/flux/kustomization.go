package flux

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/kustomize"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// A kustomization is the unit of a Flux Kustomization.
type kustomization struct {
	declaration
	// Made is set when a bootstrap or the operator makes the Kustomization, and holds the source made with it.
	Made *fluxSource
}

func entryCluster(dir string) graph.Term { return graph.Among("flux entry", dir) }

func (k kustomization) locate(ctx *load.Context) location {
	if k.Made != nil {
		return k.Made.locate(ctx, k.Spec.Get("path"))
	}
	return k.source(ctx, k.Spec.Get("sourceRef")).locate(ctx, k.Spec.Get("path"))
}

func (k kustomization) Prepare(ctx *load.Context, head *load.UnitInfo) {
	remote := k.followKubeConfig(ctx, head)
	found := k.locate(ctx)
	if len(found.names) == 0 || !ctx.IsDir(found.names[0]) {
		return
	}
	head.Path = found.names[0]
	head.Entry = !remote && buildsItsParent(ctx, head.Path)
	if head.Entry {
		head.Cluster, head.ClusterReason = entryCluster(head.Path), "it is a Flux entry point"
	}
	head.Maybe = head.Maybe || found.assumed && !head.Entry
}

// buildsItsParent reports whether the build of a folder takes in the standalone unit that declares it.
func buildsItsParent(ctx *load.Context, dir string) bool {
	_, written := kustomize.FileIn(ctx.Reader, dir)
	return ctx.Parent.Standalone && (dir == ctx.Parent.Path || !written && source.Within(dir, ctx.Parent.Path))
}

func (k kustomization) Load(ctx *load.Context) {
	found := k.locate(ctx)
	found.report(ctx, k.Spec.Only("path", "targetNamespace", "patches", "components", "postBuild", "images"))
	objects := k.build(ctx, found)
	if k.Made != nil {
		k.settleCluster(ctx, found)
		if written := k.writtenAmong(objects); written != nil {
			k.Spec = written
			objects = k.build(ctx, found)
		}
	}
	k.describe(ctx, "kustomize-controller")
	k.checkServiceAccount(ctx)
	k.substitute(ctx, objects)
	for i := range objects {
		objects[i].Body = k.withCommonMetadata(objects[i].Body)
	}
	delivery := kube.Delivery{Labels: k.labelSite(ctx), Adjust: k.adjust}
	delivery.Edge.Deletion = k.deletion(ctx.Unit.At)
	if k.Made != nil {
		delivery.Labels = graph.OwnLabels
	}
	kube.Apply(ctx, objects, delivery)
}

func (k kustomization) adjust(object kube.Object, edge *graph.Edge) {
	guardObject(object, edge)
	k.force(object.Body, edge)
	k.leaveIgnored(edge)
	if isPatch(object.Body, edge.Key) {
		kube.Patch(edge)
	}
}

func (k kustomization) build(ctx *load.Context, found location) []kube.Object {
	var objects []kube.Object
	for _, dir := range found.names {
		request := kustomize.Request{
			Dir: dir, Generate: true, Ignore: found.ignore, Overrides: k.overrides(ctx, dir), At: ctx.Unit.At,
		}
		objects = append(objects, kustomize.Build(ctx, request)...)
	}
	return objects
}

// overrides returns what the controller writes into the folder's kustomization.
func (k kustomization) overrides(ctx *load.Context, dir string) *value.Value {
	overrides := value.NewMap().With(k.Spec.Get("targetNamespace").Or(nil), "namespace")
	for _, field := range []string{"namePrefix", "nameSuffix", "patches", "images"} {
		overrides = overrides.With(k.Spec.Get(field).Or(nil), field)
	}
	components := slices.DeleteFunc(slices.Clone(k.Spec.Get("components").Items()), func(component *value.Value) bool {
		return k.Spec.Get("ignoreMissingComponents").IsTrue() && !ctx.IsDir(path.Join(dir, component.Raw()))
	})
	if len(components) > 0 {
		overrides = overrides.With(value.NewList(components...), "components")
	}
	return overrides
}

const lockdownFlag = "--default-service-account="

func lockdownTopic(cluster graph.Term) string { return "flux lockdown " + cluster.String() }

// publishLockdown tells of a controller that never applies with its own rights.
func publishLockdown(ctx *load.Context, deployment load.Object) {
	if deployment.Edge.Key.Name != graph.Literal("kustomize-controller") {
		return
	}
	for _, container := range deployment.Body.Get("spec", "template", "spec", "containers").Items() {
		if slices.ContainsFunc(container.Get("args").Texts(), func(arg string) bool {
			return strings.HasPrefix(arg, lockdownFlag)
		}) {
			ctx.Publish(lockdownTopic(deployment.Edge.Key.Cluster), load.Object{Edge: deployment.Edge})
		}
	}
}

// checkServiceAccount takes a Kustomization outside Flux's own namespace for a tenant's.
func (k kustomization) checkServiceAccount(ctx *load.Context) {
	namespace := k.Key.Namespace
	tenant := k.Made == nil && ctx.Unit.Parent != "" && namespace.IsLiteral() && namespace.Text != systemName
	if !tenant || k.Spec.Get("serviceAccountName").Or(k.Spec.Get("kubeConfig")).IsSet() ||
		ctx.HasPublished(lockdownTopic(k.Key.Cluster)) {
		return
	}
	ctx.Violation(graph.Violation{Code: graph.TenantAsController, At: ctx.Unit.At})
}
