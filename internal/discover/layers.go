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

// assignLayers goes from children to parents, since what deploys the control plane is part of it. yield
// is called for a root that yields, once all below it have their layers.
func assignLayers(results []*load.Result, config *rules.Config, yield func(*load.Result)) {
	deploysControlPlane := map[string]bool{}
	for _, result := range slices.Backward(results) {
		if len(result.YieldsTo) > 0 {
			yield(result)
		}
		unit, engine := result.Unit, catalog.EngineNamed(result.Unit.AppliedBy())
		if len(config.Layers) == 0 {
			unit.Layer = inferLayer(result, engine, deploysControlPlane[unit.ID])
			deploysControlPlane[unit.Parent] = deploysControlPlane[unit.Parent] ||
				unit.Layer.Value == engine.ClusterWideLayer
		} else if layer := config.LayerOf(unit.Path); layer != nil {
			unit.Layer = graph.Fact{Value: layer.Name, Declared: true, Reason: declaredReason}
		}
	}
}

func layerOfEdge(edge *graph.Edge, ofUnit string, config *rules.Config) string {
	if edge.ComposedBy != "" {
		if layer := config.LayerOf(edge.ComposedBy); layer != nil {
			return layer.Name
		}
	}
	return ofUnit
}

func inferLayer(result *load.Result, engine catalog.Engine, deploysControlPlane bool) graph.Fact {
	if resource := result.Traits.ClusterWide; resource != "" && engine.ClusterWideLayer != "" {
		return graph.Fact{Value: engine.ClusterWideLayer, Reason: "it owns the cluster-wide " + resource}
	}
	if deploysControlPlane && engine.ClusterWideLayer != "" {
		return graph.Fact{Value: engine.ClusterWideLayer, Reason: "it deploys a unit with cluster-wide parts"}
	}
	return graph.Fact{Value: engine.Layer, Reason: "the usual layer of " + engine.Title}
}
