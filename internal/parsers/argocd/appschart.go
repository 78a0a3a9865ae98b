package argocd

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// onUnreadChart follows argocd-apps, the Argo project's chart whose values spell out Applications and
// ApplicationSets.
func onUnreadChart(ctx *load.Context, chart load.UnreadChart) {
	publishChartVersion(ctx, chart)
	release := chart.Release
	if release.Source != "argocd-apps" {
		return
	}
	values := chart.Values()
	objects := slices.Concat(
		objectsInValues("Application", values.Get("applications")),
		objectsInValues("ApplicationSet", values.Get("applicationsets")))
	kube.Apply(ctx, objects, kube.Delivery{
		Cluster: release.Key.Cluster, Namespace: chart.Namespace,
		Edge: graph.Edge{
			Locations: release.Locations, Release: &release.Key, Maybe: release.Maybe, When: release.When,
		},
		Adjust: func(_ kube.Object, edge *graph.Edge) { edge.Labels = nil },
	})
}

// objectsInValues takes a map by name, or the list that the chart's first version has.
func objectsInValues(kind string, entries *value.Value) []kube.Object {
	var objects []kube.Object
	add := func(name, entry *value.Value) {
		if entry.Kind() != value.Map {
			return
		}
		metadata := value.NewMap().With(name, "name").With(entry.Get("namespace"), "namespace").
			With(entry.Get("finalizers"), "finalizers")
		body := value.NewMap(text("apiVersion", apiGroup+"/v1alpha1"), text("kind", kind)).With(metadata, "metadata").
			With(entry, "spec")
		objects = append(objects, kube.Object{Body: body})
	}
	for name, entry := range entries.Fields() {
		add(value.NewString(name), entry)
	}
	for _, entry := range entries.Items() {
		add(entry.Get("name"), entry)
	}
	return objects
}
