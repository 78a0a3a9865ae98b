// Package graphtest builds graphs for the tests of views.
package graphtest

import (
	"fmt"
	"testing"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/view"
	"github.com/ownlint/ownlint/rules"
)

// Markup is a name that means something in every output format.
const Markup = `</script><b>"x"&amp;\N|*y*]\`

// A Builder collects units and edges.
type Builder struct {
	units []*graph.Unit
	edges []*graph.Edge
}

// Unit adds a unit, whose environment is the one that its path names.
func (b *Builder) Unit(engine, layer, path string) *graph.Unit {
	unit := &graph.Unit{
		ID: engine + ":" + path, Engine: engine, Name: path, Path: path, At: graph.File(path + "/main"),
		Layer: graph.Fact{Value: layer, Declared: true}, Environment: graph.Fact{Value: convention.EnvironmentIn(path)},
	}
	b.units = append(b.units, unit)
	return unit
}

// Edge adds an edge to a resource with a global name.
func (b *Builder) Edge(unit *graph.Unit, verb graph.Verb, kind, name string) *graph.Edge {
	edge := &graph.Edge{
		Unit: unit.ID, Key: graph.Key{Kind: kind, Name: graph.Literal(name)}, Verb: verb, Address: kind + "." + name,
		Layer: unit.Layer.Value, Locations: []graph.Location{{Path: unit.At.Path, Line: len(b.edges) + 1}},
	}
	b.edges = append(b.edges, edge)
	return edge
}

// Graph returns the graph, with the usual layers.
func (b *Builder) Graph() *graph.Graph {
	var layers []graph.Layer
	for _, name := range rules.UsualLayers() {
		layers = append(layers, graph.Layer{Name: name, Declared: true})
	}
	return graph.New(layers, b.units, b.edges, nil)
}

// Atlas returns the graph with the findings of multi-owner and reverse-mutation.
func (b *Builder) Atlas() *view.Atlas {
	var selected []*analyzers.Analyzer
	for _, analyzer := range analyzers.All() {
		if analyzer.Name == "multi-owner" || analyzer.Name == "reverse-mutation" {
			selected = append(selected, analyzer)
		}
	}
	g := b.Graph()
	return view.NewAtlas("acme", g, analyzers.Run(selected, g, nil, &rules.Config{}))
}

// Select applies a filter that must leave something.
func (b *Builder) Select(t *testing.T, filter view.Filter) *view.Selection {
	t.Helper()
	selection, err := b.Atlas().Select(filter)
	if err != nil {
		t.Fatal(err)
	}
	return selection
}

// Platform returns a network for each of two environments, and a GitOps unit that deploys services with
// ten resources each. The unit apps/billing owns the bucket ledger a second time, and mutates a network.
func Platform(services int) *Builder {
	b := &Builder{}
	for _, environment := range []string{"dev", "prod"} {
		b.Edge(b.Unit("terraform", "substrate", "infra/"+environment+"/network"), graph.Owns, "aws_vpc", environment)
	}
	storage := b.Unit("terraform", "substrate", "infra/storage")
	storage.Team.Value = "platform"
	ledger := b.Edge(storage, graph.Owns, "aws_s3_bucket", "ledger")
	ledger.Stateful, ledger.Paths = true, []graph.DeletePath{{On: graph.Removal, How: "Terraform destroys it"}}
	billing := b.Unit("pulumi", "runtime", "apps/billing")
	b.Edge(billing, graph.Owns, "aws_s3_bucket", "ledger")
	b.Edge(billing, graph.Mutates, "aws_vpc", "prod")
	gitops := b.Unit("flux", "control-plane", "clusters/main")
	gitops.Reconciles = true
	for i := range services {
		name := fmt.Sprint("service-", i)
		service := b.Unit("flux", "runtime", "services/"+name)
		service.Parent, service.DeployedAs = gitops.ID, b.Edge(gitops, graph.Owns, "Kustomization", name).Key
		b.Edge(service, graph.Reads, "aws_vpc", "prod")
		for j := range 10 {
			b.Edge(service, graph.Owns, "ConfigMap", fmt.Sprint(name, "-part-", j))
		}
	}
	return b
}

// WithMarkup adds a unit and a resource that are called [Markup], and a rival owner.
func (b *Builder) WithMarkup() *Builder {
	b.Edge(b.Unit("helm", "runtime", Markup), graph.Owns, "Role", Markup)
	b.Edge(b.Unit("kubectl", "runtime", "rival"), graph.Owns, "Role", Markup)
	return b
}
