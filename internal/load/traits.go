package load

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
)

// Traits is what a unit's edges say about the unit. With them, units are joined before any edge is read from the store.
type Traits struct {
	HasEdges bool
	// Planned is true when a plan or a preview speaks of an edge.
	Planned bool
	// Environment, Team and IsProduction are the values of those labels, where all resources agree on them.
	Environment, Team, IsProduction string
	// ClusterWide is the first cluster-wide resource that the unit owns, and that is no part of an application.
	ClusterWide string
	RoleSources []RoleSource
	// Places lists the files that the edges point into.
	Places []string
}

// A RoleSource is an object that gives roles to whatever runs as it, or to its engine's controller.
type RoleSource struct {
	Key   graph.Key
	Roles []graph.Key
}

// TraitsOf sums up the edges of one unit.
func TraitsOf(edges []*graph.Edge) Traits {
	labels := agreedLabels{}
	traits := Traits{HasEdges: len(edges) > 0}
	listed := map[string]bool{}
	place := func(at graph.Location) {
		if at.Path != "" && !listed[at.Path] {
			listed[at.Path] = true
			traits.Places = append(traits.Places, at.Path)
		}
	}
	for _, edge := range edges {
		traits.Planned = traits.Planned || edge.Planned != nil
		if traits.ClusterWide == "" && isClusterWide(edge) {
			traits.ClusterWide = edge.Resource()
		}
		if len(edge.Assumes) > 0 {
			traits.RoleSources = append(traits.RoleSources, RoleSource{edge.Key, edge.Assumes})
		}
		for _, at := range edge.Locations {
			place(at)
		}
		if edge.Labels != nil {
			place(edge.Labels.Site.At)
			labels.add(edge.Labels.Pairs)
		}
	}
	traits.Environment, traits.Team = labels.first(environmentKeys), labels.first(teamKeys)
	traits.IsProduction = labels.first(productionKeys)
	return traits
}

// isClusterWide leaves out the core group: an application that ships its own Namespace or volume is still one.
func isClusterWide(edge *graph.Edge) bool {
	return edge.Verb == graph.Owns && !edge.CreateOnly && edge.Key.Group != "" &&
		edge.InClass(catalog.ClassClusterScoped)
}

var (
	environmentKeys = []string{"environment", "env", "environmentname"}
	teamKeys        = []string{"ownerteam", "team", "owner"}
	productionKeys  = []string{"isproduction"}
	traitKeys       = slices.Concat(environmentKeys, teamKeys, productionKeys)
)

// agreedLabels holds the value of each key that is used, or "" where its uses disagree.
type agreedLabels map[string]string

func (a agreedLabels) add(labels []graph.Label) {
	for _, label := range labels {
		key := convention.BareLabelKey(label.Key)
		if label.Value == "" || !slices.Contains(traitKeys, key) {
			continue
		}
		if earlier, used := a[key]; !used {
			a[key] = label.Value
		} else if earlier != label.Value {
			a[key] = ""
		}
	}
}

// first returns the value of the first of the keys that is used.
func (a agreedLabels) first(keys []string) string {
	for _, key := range keys {
		if value, used := a[key]; used {
			return value
		}
	}
	return ""
}
