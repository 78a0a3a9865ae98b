package kube

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// describe fills in what an object's kind and content say, whichever engine applies it.
func describe(ctx *load.Context, body *value.Value, edge *graph.Edge, site graph.LabelSite) {
	kind := ctx.Catalog().ObjectKind(edge.Key.Group, edge.Key.Kind)
	edge.Classes = kind.Classes
	if edge.Key.Namespace.IsZero() && !kind.ClusterScoped &&
		ctx.HasPublished(definedTopic(edge.Key.Group, edge.Key.Kind)) {
		edge.Classes = append(slices.Clip(edge.Classes), catalog.ClassClusterScoped)
	}
	if edge.Verb == graph.Reads {
		return
	}
	if grantsEverything(edge.Key, body) {
		edge.Classes = append(edge.Classes, catalog.ClassClusterAdmin)
	}
	edge.Writes = writesOf(ctx, body, edge)
	if Is(edge.Key, "", "Secret") {
		judgeSecret(ctx, body, edge)
	}
	edge.Grants = serviceAccountsBound(ctx, edge.Key, body)
	if edge.Verb != graph.Owns {
		return
	}
	edge.Digest = withoutPayload(edge.Key, body).With(nil, "metadata", "namespace").Digest()
	edge.Stateful, edge.Holds = kind.HoldsData(body), contentsOf(edge.Key, body)
	if Is(edge.Key, "", "PersistentVolumeClaim") {
		DescribeClaim(ctx, body.Get("spec"), edge)
	}
	if !kind.Unlabelled {
		edge.Labels = labelsOf(body.Get("metadata"), site)
	}
}

// withoutPayload keeps a Secret's values out of its digest, from which they could be guessed.
func withoutPayload(key graph.Key, body *value.Value) *value.Value {
	if !Is(key, "", "Secret") {
		return body
	}
	for _, field := range []string{"data", "stringData"} {
		var hidden []value.Field
		for name := range body.Get(field).Fields() {
			hidden = append(hidden, value.Field{Key: name, Value: value.NewSecret()})
		}
		body = body.With(value.NewMap(hidden...), field)
	}
	return body
}

func contentsOf(key graph.Key, body *value.Value) *graph.Contents {
	switch {
	case Is(key, "", "Namespace"):
		return &graph.Contents{Namespace: key.Name}
	case Is(key, "apiextensions.k8s.io", "CustomResourceDefinition"):
		return &graph.Contents{Group: body.Get("spec", "group").Text(), Kind: body.Get("spec", "names", "kind").Text()}
	default:
		return nil
	}
}

const rbacGroup = "rbac.authorization.k8s.io"

func grantsEverything(key graph.Key, body *value.Value) bool {
	if Is(key, rbacGroup, "ClusterRoleBinding") {
		return body.Get("roleRef", "name").Text() == "cluster-admin"
	}
	return Is(key, rbacGroup, "ClusterRole") &&
		slices.ContainsFunc(body.Get("rules").Items(), func(rule *value.Value) bool {
			all := func(field string) bool { return slices.Contains(rule.Get(field).Texts(), "*") }
			return all("apiGroups") && all("resources") && all("verbs")
		})
}

func serviceAccountsBound(ctx *load.Context, key graph.Key, body *value.Value) []graph.Key {
	if key.Group != rbacGroup {
		return nil
	}
	var accounts []graph.Key
	for _, subject := range body.Get("subjects").Items() {
		if name := subject.Get("name").Text(); name != "" && subject.Get("kind").Text() == "ServiceAccount" {
			namespace := subject.Get("namespace").Or(value.FromTerm(key.Namespace)).
				Term(ctx.Unit.ID, "namespace of "+name)
			accounts = append(accounts, ServiceAccountKey(key.Cluster, namespace, name))
		}
	}
	return accounts
}

// ServiceAccountKey returns the identity of a service account.
func ServiceAccountKey(cluster, namespace graph.Term, name string) graph.Key {
	return graph.Key{
		Kind: "ServiceAccount", Name: graph.Literal(name), Scope: graph.Scope{Cluster: cluster, Namespace: namespace},
	}
}

func labelsOf(metadata *value.Value, site graph.LabelSite) *graph.Labels {
	labels := &graph.Labels{Site: site}
	labels.Pairs, labels.Open = metadata.Get("labels").Labels()
	for key, item := range metadata.Get("annotations").Fields() {
		if bare := convention.BareLabelKey(key); strings.Contains(bare, "owner") || strings.Contains(bare, "team") {
			labels.Pairs = append(labels.Pairs, graph.Label{
				Key: key, Value: item.Text(), Unknown: item.IsUnknown(), Annotation: true,
			})
		}
	}
	return labels
}
