// Package pulumi reads Pulumi previews, event streams and stack exports. It never runs a program, so a
// stack without one of these is a gap.
package pulumi

import "github.com/ownlint/ownlint/internal/load"

// Engine makes one unit of each stack.
var Engine = load.Engine{Find: find}

const engineName = "pulumi"

func find(r *load.Reader) []load.Candidate {
	stacks := load.Get(r, allStacks{})
	var candidates []load.Candidate
	for _, s := range stacks {
		candidates = append(candidates, load.Candidate{Spec: load.Spec{UnitInfo: s.head(), Job: s}})
	}
	return candidates
}
