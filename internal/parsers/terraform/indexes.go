package terraform

import (
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/backend"
)

// indexes keep an edit in one root from outdating every root that reads some state.
var indexes = []load.Index{
	load.IndexOf[*rootSet](allRoots{}, func(r *load.Reader) string { return load.Digest(load.Get(r, allRoots{}).list) }),
	load.IndexOf[*backend.Index](stateIndex{}, digestOfStates),
}
