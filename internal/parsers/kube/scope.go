package kube

import (
	"strings"

	"github.com/ownlint/ownlint/internal/load"
)

func onObject(ctx *load.Context, object load.Object) {
	publishRetention(ctx, object)
	spec := object.Body.Get("spec")
	if Is(object.Edge.Key, "apiextensions.k8s.io", "CustomResourceDefinition") &&
		spec.Get("scope").Text() == "Cluster" {
		group, kind := spec.Get("group").Text(), spec.Get("names", "kind").Text()
		DeclareClusterScoped(ctx, group, kind, object)
		ctx.Publish(definedTopic(group, kind), load.Object{Edge: object.Edge})
	}
}

// definedTopic is for the cluster-scoped kinds of a CRD. Composites have no namespace either, but a
// layer does not reserve them.
func definedTopic(group, kind string) string { return "cluster-scoped CRD " + group + "/" + kind }

func scopeTopic(group, kind string) string { return "cluster-scoped " + group + "/" + kind }

// DeclareClusterScoped tells all units that objects of a kind, which definition defines, have no namespace.
func DeclareClusterScoped(ctx *load.Context, group, kind string, definition load.Object) {
	if !ctx.Catalog().ObjectKind(group, kind).ClusterScoped {
		ctx.Publish(scopeTopic(group, kind), load.Object{Edge: definition.Edge})
	}
}

// isClusterScoped reports whether a kind is known to have no namespace. Any other kind is taken to
// have one, which can only keep two objects apart.
func isClusterScoped(ctx *load.Context, group, kind string) bool {
	if ctx.Catalog().ObjectKind(group, kind).ClusterScoped {
		return true
	}
	custom := strings.Contains(group, ".")
	return custom && ctx.HasPublished(scopeTopic(group, kind))
}
