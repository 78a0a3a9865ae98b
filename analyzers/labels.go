package analyzers

import (
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/rules"
)

// The label keys whose values ownlint understands.
const (
	ownerTeamKey      = "owner-team"
	lifecycleOwnerKey = "lifecycle-owner"
	environmentKey    = "environment"
)

// labelRules returns what is asked of the resources of a layer.
func (p *Pass) labelRules(layer string) rules.LabelRules {
	policy := p.Config.Labels
	if policy == nil {
		return rules.LabelRules{}
	}
	asked, own := policy.LabelRules, policy.Layers[layer]
	if own.Required != nil {
		asked.Required = own.Required
	}
	if own.Allowed != nil {
		asked.Allowed = maps.Clone(own.Allowed)
		for key, values := range policy.Allowed {
			if _, overridden := own.Allowed[key]; !overridden {
				asked.Allowed[key] = values
			}
		}
	}
	return asked
}

var keySeparators = strings.NewReplacer("-", "", "_", "", ".", "", "/", "", ":", "", " ", "")

// squeeze drops what differs between the spellings that the clouds allow.
func squeeze(key string) string { return keySeparators.Replace(strings.ToLower(key)) }

// label finds a key among a resource's labels, with or without the configured prefix. When no labels
// are configured, any prefix will do.
func (p *Pass) label(labels *graph.Labels, key string) (graph.Label, bool) {
	policy, bare := p.Config.Labels, convention.BareLabelKey(key)
	for _, label := range labels.Pairs {
		if policy == nil {
			if convention.BareLabelKey(label.Key) == bare {
				return label, true
			}
		} else if got := squeeze(label.Key); !label.Annotation &&
			slices.Contains([]string{squeeze(key), bare, squeeze(policy.Prefix) + bare}, got) {
			return label, true
		}
	}
	return graph.Label{}, false
}

// labelledEdges returns the owners in a unit whose labels are up to its authors.
func labelledEdges(g *graph.Graph, unit *graph.Unit) []*graph.Edge {
	return slices.DeleteFunc(slices.Clone(g.EdgesOf(unit)), func(edge *graph.Edge) bool {
		return edge.Verb != graph.Owns || edge.Labels == nil || edge.CreateOnly || edge.Indirect || edge.Leaving()
	})
}

// maxExamples bounds the files that one finding about a whole unit points at.
const maxExamples = 10

// examples returns one party for each file that declares some of the edges.
func examples(edges []*graph.Edge, partyOf func(*graph.Edge) Party) []Party {
	var parties []Party
	for _, inFile := range lists.Group(edges, func(edge *graph.Edge) string { return edge.At().Path }) {
		if len(parties) < maxExamples {
			parties = append(parties, partyOf(inFile[0]).asContext())
		}
	}
	return parties
}
