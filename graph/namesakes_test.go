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

func TestOwnersOfOneNamespaceShareItsContents(t *testing.T) {
	cluster, shop := graph.Literal("prod"), graph.Literal("shop")
	claim := &graph.Edge{
		Unit: "u", Verb: graph.Owns,
		Key: graph.Key{Kind: "Claim", Name: shop, Scope: graph.Scope{Cluster: cluster, Namespace: shop}},
	}
	edges := []*graph.Edge{claim}
	for range 30 {
		edges = append(edges, &graph.Edge{
			Unit: "u", Verb: graph.Owns,
			Key: graph.Key{Kind: "Namespace", Name: shop, Scope: graph.Scope{Cluster: cluster}},
			Deletion: graph.Deletion{
				Holds: &graph.Contents{Namespace: shop}, Paths: []graph.DeletePath{{On: graph.Removal}},
			},
		})
	}
	g := graph.New(nil, []*graph.Unit{{ID: "u"}}, edges, nil)
	if got := g.Contents(edges[30]); !slices.Equal(got, edges[:1]) || !slices.Equal(g.Containers(claim), edges[1:]) {
		t.Errorf("the last owner holds %v, and the claim lies in %d", got, len(g.Containers(claim)))
	}
	if routes := g.Router().Routes(claim); len(routes) != 20 {
		t.Errorf("there are %d routes, want the first 20", len(routes))
	}
}
