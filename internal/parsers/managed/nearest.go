package managed

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
)

// Nearest returns the objects from the unit's own cluster, or else all that are not proven to be on
// another. Copies that say the same count once.
func Nearest(ctx *load.Context, published []load.Published) []load.Published {
	var same, open []load.Published
	for _, found := range published {
		switch ctx.Unit.Target.Cluster.Compare(found.Key.Cluster) {
		case graph.Same:
			same = append(same, found)
		case graph.Unknown:
			open = append(open, found)
		case graph.Different:
		}
	}
	if len(same) == 0 {
		same = open
	}
	if len(same) < 2 {
		return same
	}
	if own := slices.DeleteFunc(slices.Clone(same),
		func(n load.Published) bool { return IsElsewhere(ctx, n) }); len(own) > 0 {
		same = own
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(same, func(found load.Published) bool {
		digest := found.Body.Digest()
		defer func() { seen[digest] = true }()
		return seen[digest]
	})
}

// IsElsewhere reports whether an object's path names another environment than the unit's, and
// nothing proves that the two share a cluster.
func IsElsewhere(ctx *load.Context, found load.Published) bool {
	theirs := convention.EnvironmentIn(found.Source)
	if theirs == "" || found.Key.Cluster == ctx.Unit.Target.Cluster {
		return false
	}
	for _, clue := range []string{ctx.Settings.Environment, ctx.Unit.Path, ctx.Parent.Path} {
		if own := convention.EnvironmentIn(clue); own != "" {
			return own != theirs
		}
	}
	return false
}

// Only returns the one nearest object that is not of another environment.
func Only(ctx *load.Context, published []load.Published) (load.Published, bool) {
	if nearest := Nearest(ctx, published); len(nearest) == 1 && !IsElsewhere(ctx, nearest[0]) {
		return nearest[0], true
	}
	return load.Published{}, false
}
