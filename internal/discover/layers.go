package discover

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/rules"
)

func layersOf(config *rules.Config) []graph.Layer {
	var layers []graph.Layer
	for _, layer := range config.Layers {
		layers = append(layers, graph.Layer{Name: layer.Name, Declared: true})
	}
	if len(layers) == 0 {
		for _, name := range rules.UsualLayers() {
			layers = append(layers, graph.Layer{Name: name})
		}
	}
	return layers
}

// assignLayers goes from children to parents, since what deploys the control plane is part of it.
func assignLayers(results []*load.Result, config *rules.Config) {
	deploysControlPlane := map[string]bool{}
	for _, result := range slices.Backward(results) {
		unit, engine := result.Unit, catalog.EngineNamed(result.Unit.AppliedBy())
		if len(config.Layers) == 0 {
			unit.Layer = inferLayer(result, engine, deploysControlPlane[unit.ID])
			deploysControlPlane[unit.Parent] = deploysControlPlane[unit.Parent] ||
				unit.Layer.Value == engine.ClusterWideLayer
		} else if layer := config.LayerOf(unit.Path); layer != nil {
			unit.Layer = graph.Fact{Value: layer.Name, Declared: true, Reason: declaredReason}
		}
		assignEdgeLayers(result, config)
	}
}

func assignEdgeLayers(result *load.Result, config *rules.Config) {
	for _, edge := range result.Edges {
		edge.Layer = result.Unit.Layer.Value
		if edge.ComposedBy == "" {
			continue
		}
		if layer := config.LayerOf(edge.ComposedBy); layer != nil {
			edge.Layer = layer.Name
		}
	}
}

// isApplicationPart is true of the core group's cluster-scoped kinds: an application that ships its own
// Namespace or volume is still an application.
func isApplicationPart(key graph.Key) bool { return key.Group == "" }

func inferLayer(result *load.Result, engine catalog.Engine, deploysControlPlane bool) graph.Fact {
	i := slices.IndexFunc(result.Edges, func(e *graph.Edge) bool {
		return e.Verb == graph.Owns && !e.CreateOnly && e.InClass(catalog.ClassClusterScoped) &&
			!isApplicationPart(e.Key)
	})
	if i >= 0 && engine.ClusterWideLayer != "" {
		return graph.Fact{
			Value: engine.ClusterWideLayer, Reason: "it owns the cluster-wide " + result.Edges[i].Resource(),
		}
	}
	if deploysControlPlane && engine.ClusterWideLayer != "" {
		return graph.Fact{Value: engine.ClusterWideLayer, Reason: "it deploys a unit with cluster-wide parts"}
	}
	return graph.Fact{Value: engine.Layer, Reason: "the usual layer of " + engine.Title}
}
