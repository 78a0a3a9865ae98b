package crossplane

import (
	"path"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/crossplane/patch"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// wrapperEdge returns the start of the edge to what an Object or a Release stands for.
func (m *member) wrapperEdge() graph.Edge {
	edge, policy := m.edge, policyOf(m.body, m.altered)
	edge.Maybe = edge.Maybe || policy.mayOnlyObserve
	edge.Verb = graph.Reads
	if !policy.observes {
		edge.Verb, edge.Deletion = graph.Owns, m.deletion(policy)
	}
	return edge
}

// declareObject adds the manifest of a provider-kubernetes Object.
func (e *expansion) declareObject(m *member) {
	manifest := m.spec("forProvider", "manifest")
	if manifest.Get("kind").Text() == "" || manifest.Get("apiVersion").Text() == "" {
		e.ctx.Gap(graph.Gap{
			At: m.edge.At(), Cause: "the kind of an Object's manifest is not known", Address: m.edge.Address,
		})
		return
	}
	// References copy values from live objects.
	for _, reference := range m.spec("references").Items() {
		from := reference.Get("patchesFrom", "fieldPath")
		if to, ok := patch.ParsePath(reference.Get("toFieldPath").Or(from).Raw()); ok && from.IsSet() {
			manifest = to.Set(manifest, value.NewUnknown(""))
		}
	}
	manifest = manifest.With(manifest.Get("metadata", "name").Or(m.metadata("name")), "metadata", "name")
	edge := m.wrapperEdge()
	edge.Locations = edge.Locations[1:]
	delivery := kube.Delivery{
		Cluster: e.cluster(m), Edge: edge, Labels: m.labelSite("spec.forProvider.manifest.metadata.labels"),
		Adjust: func(_ kube.Object, edge *graph.Edge) { e.guardByUsages(m, edge) },
	}
	if providerOfObject(m.body).namespaced {
		delivery.Namespace = e.namespace(m)
	}
	kube.Apply(e.ctx, []kube.Object{{Body: manifest, Locations: m.edge.Locations[:1:1]}}, delivery)
}

// declareRelease adds the release of a provider-helm Release, and deploys its chart if that is on disk.
func (e *expansion) declareRelease(m *member) {
	unit, settings := e.ctx.Unit.ID, m.spec("forProvider")
	namespace := settings.Get("namespace").Term(unit, "namespace of the release "+m.edge.Address)
	if settings.Get("namespace").Or(nil) == nil && providerOfObject(m.body).namespaced {
		namespace = e.namespace(m).Or(namespace)
	}
	name := m.metadata("annotations", externalName).Or(m.metadata("name")).
		Term(unit, "name of the release "+m.edge.Address)
	chart := settings.Get("chart")
	edge := m.wrapperEdge()
	edge.Key, edge.Source = kube.ReleaseKey(e.cluster(m), namespace, name), path.Base(chart.Get("name").Text())
	declared := e.ctx.Edge(edge)
	if declared.Verb != graph.Owns {
		return
	}
	e.deployChart(declared, settings)
}

func (e *expansion) deployChart(release *graph.Edge, settings *value.Value) {
	installation := helm.Installation{
		Release: release, Values: func() []*value.Value { return releaseValues(settings) },
		Unpinned: graph.Violation{Code: graph.UnpinnedManagedRelease, Subject: release.Source},
	}
	chart := settings.Get("chart")
	repository, name, url := chart.Get("repository").Text(), chart.Get("name").Text(), chart.Get("url")
	version := chart.Get("version").Or(chart.Get("digest"))
	switch {
	case repository != "" && name != "":
		installation.Chart = helm.Ref(repository, name, version)
	case url.Text() != "":
		installation.Chart, installation.Unpinned = helm.Ref("", url.Text(), version), graph.Violation{}
	default:
		e.ctx.Gap(graph.Gap{At: release.At(), Cause: "the chart of a Release is not known", Address: release.Address})
	}
	if e.ctx.Unit.Template {
		helm.Install(e.ctx, installation)
	} else {
		helm.Deploy(e.ctx, installation, settings.Get("skipCRDs").IsTrue())
	}
}

// releaseValues returns a Release's values, weakest first. What it takes from the cluster is unknown.
func releaseValues(settings *value.Value) []*value.Value {
	var layers []*value.Value
	if settings.Get("valuesFrom").Len() > 0 {
		layers = append(layers, value.NewMap().Opened())
	}
	values := settings.Get("values").Or(value.NewMap())
	for _, setting := range settings.Get("set").Items() {
		if name := setting.Get("name").Text(); strings.TrimSpace(name) != "" {
			values = helm.Set(values, name, setting.Get("value").Or(value.NewUnknown("")), false)
		}
	}
	return append(layers, values)
}
