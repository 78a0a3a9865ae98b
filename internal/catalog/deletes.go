package catalog

import (
	"maps"
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
)

type deletionFacts struct {
	Paths []graph.DeletePath `yaml:"paths"`
	LetGo string             `yaml:"let-go"`
}

var deletions = sync.OnceValue(func() map[string]func() *deletionFacts {
	return maps.Collect(lazyEntries[deletionFacts]("data/deletes.yaml"))
})

// Deletion returns the entry of data/deletes.yaml with a name. Its paths are shared, and must not be modified.
func Deletion(name string) graph.Deletion {
	decode, listed := deletions()[name]
	if !listed {
		panic("data/deletes.yaml lacks " + name)
	}
	facts := decode()
	return graph.Deletion{Paths: slices.Clip(facts.Paths), LetGo: facts.LetGo}
}
