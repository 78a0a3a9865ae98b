package analyzers

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
)

// isOwnerKey recognises the ways in which people name an owner when nobody has told them how.
func isOwnerKey(key string) bool {
	bare := convention.BareLabelKey(key)
	switch {
	case strings.HasSuffix(bare, squeeze(lifecycleOwnerKey)):
		return false
	case strings.HasSuffix(key, "/tenant"): // tools for multi-tenancy name the owning team so, under their own prefix
		return true
	}
	return slices.Contains([]string{"ownedby", "squad", "maintainer", "maintainers"}, bare) ||
		slices.ContainsFunc([]string{"", "s", "name", "email"}, func(ending string) bool {
			stem, ends := strings.CutSuffix(bare, ending)
			return ends && (strings.HasSuffix(stem, "team") || strings.HasSuffix(stem, "owner"))
		})
}

func namesOwner(labels *graph.Labels) bool {
	return slices.ContainsFunc(labels.Pairs, func(label graph.Label) bool { return isOwnerKey(label.Key) })
}

// ownerKeys holds the commonest key that names an owner, for each cloud and for Kubernetes.
type ownerKeys map[string]string

func usualOwnerKeys(g *graph.Graph) ownerKeys {
	type use struct{ platform, key string }
	usual, counts := ownerKeys{}, map[use]int{}
	var uses []use
	for _, edge := range g.Edges() {
		if edge.Labels == nil {
			continue
		}
		for _, label := range edge.Labels.Pairs {
			if u := (use{platformOf(edge.Key), label.Key}); !label.Annotation {
				if counts[u]++; counts[u] == 1 && isOwnerKey(u.key) {
					uses = append(uses, u)
				}
			}
		}
	}
	for _, u := range uses {
		if counts[u] > counts[use{u.platform, usual[u.platform]}] {
			usual[u.platform] = u.key
		}
	}
	return usual
}

// forKind returns "" where there is no usual key, or it is the one that ownlint would suggest.
func (k ownerKeys) forKind(key graph.Key) string {
	if usual := k[platformOf(key)]; usual != ownerTeamKey {
		return usual
	}
	return ""
}

// platformOf is "" for Kubernetes.
func platformOf(key graph.Key) string {
	if !key.Cluster.IsZero() {
		return ""
	}
	provider, _, _ := strings.Cut(key.Kind, "_")
	return provider
}
