package analyzers

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/rules"
)

func (p *Pass) layersDeclared() bool { return len(p.Config.Layers) > 0 }

// layerSeverity caps a layer rule at a warning while the layers are only inferred.
func (p *Pass) layerSeverity(confidence graph.Confidence) Severity {
	if !p.layersDeclared() {
		confidence = min(confidence, graph.Assumed)
	}
	return severityOf(confidence)
}

// isBelow reports whether one layer is downstream of another. No layer is neither.
func (p *Pass) isBelow(layer, other string) bool {
	upstream := p.Graph.Rank(other)
	return upstream >= 0 && p.Graph.Rank(layer) > upstream
}

// handoffs returns what the configuration lets layer to do with the resources of layer from.
func (p *Pass) handoffs(from, to string) []rules.Handoff {
	return slices.DeleteFunc(slices.Clone(p.Config.Handoffs), func(h rules.Handoff) bool {
		return h.From != from || h.To != to
	})
}

// mayMutate reports whether a handoff lets a layer change one of the resources.
func (p *Pass) mayMutate(from, to string, edges ...*graph.Edge) bool {
	return slices.ContainsFunc(p.handoffs(from, to), func(h rules.Handoff) bool {
		return namesAny(h.MayMutate, edges...)
	})
}

// namesAny reports whether a pattern matches one of the resources, by any of its names.
func namesAny(patterns []string, edges ...*graph.Edge) bool {
	for _, edge := range edges {
		names := []string{edge.Resource()}
		for _, alias := range edge.AlsoKnownAs {
			names = append(names, alias.String())
		}
		if slices.ContainsFunc(names, func(name string) bool { return matchesAny(patterns, name) }) {
			return true
		}
	}
	return false
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matchResource(pattern, name) })
}

// layerWhy joins a finding's reason with the assumptions that it rests on.
func (p *Pass) layerWhy(reason, assumed string) string {
	if p.layersDeclared() {
		return joinClauses(reason, assumed)
	}
	return joinClauses(reason, assumed, "ownlint infers this order, since "+rules.ConfigName+" declares no layers")
}

// usesEngine reports whether a list of engines' names and spellings holds an engine.
func usesEngine(names []string, engine string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return catalog.EngineCalled(name) == engine })
}

// hasController is also true for a unit that its controller syncs only on request.
func hasController(unit *graph.Unit) bool { return catalog.EngineNamed(unit.Engine).Reconciles }

func handoffStep(resource, from, to string) Step {
	return Step{Otherwise: true, Text: fmt.Sprintf(
		"if it is meant to stay, list %s under may-mutate in a handoff from %s to %s", resource, from, to)}
}
