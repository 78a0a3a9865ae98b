package catalog

import (
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
)

type deletionFacts struct {
	Paths []graph.DeletePath `yaml:"paths"`
	LetGo string             `yaml:"let-go"`
}

var deletions = sync.OnceValue(func() map[string]deletionFacts {
	return mustDecode[map[string]deletionFacts]("data/deletes.yaml")
})

// Deletion returns the entry of data/deletes.yaml with a name. Its paths are shared, and must not be modified.
func Deletion(name string) graph.Deletion {
	facts, listed := deletions()[name]
	if !listed {
		panic("data/deletes.yaml lacks " + name)
	}
	return graph.Deletion{Paths: slices.Clip(facts.Paths), LetGo: facts.LetGo}
}
