package graph_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/ownlint/ownlint/graph"
)

func TestScopeIndexLeavesOutOnlyOtherScopes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	term := func() graph.Term {
		text := strconv.Itoa(random.IntN(8))
		terms := []graph.Term{graph.Literal(text), graph.Among("server", text), graph.Symbol(text), {}}
		return terms[min(random.IntN(4), random.IntN(4))]
	}
	keys := make([]graph.Key, 200)
	for i := range keys {
		keys[i].Scope = graph.Scope{Account: term(), Cluster: term()}
	}
	index, tried := graph.NewScopeIndex(len(keys), func(i int) graph.Scope { return keys[i].Scope }), 0
	for _, key := range keys {
		near := slices.Collect(index.Near(key.Scope))
		tried += len(near)
		for i, other := range keys {
			_, found := slices.BinarySearch(near, i)
			if verdict, _ := key.Compare(other); verdict != graph.Different && !found {
				t.Fatalf("%v may be %v, which is not among %v", key.Scope, other.Scope, near)
			}
		}
	}
	if tried > len(keys)*len(keys)*3/4 {
		t.Errorf("the index leaves %d pairs to try", tried)
	}
}
