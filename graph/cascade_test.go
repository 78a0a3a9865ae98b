package graph

import (
	"slices"
	"testing"
)

func TestContainerNeedNotLieInACluster(t *testing.T) {
	at := []Location{File("main.tf")}
	owns := func(kind, name string, scope Scope) *Edge {
		return &Edge{
			Unit: "a", Verb: Owns, Address: name, Locations: at,
			Key: Key{Kind: kind, Name: Literal(name), Scope: scope},
		}
	}
	group := owns("azurerm_resource_group", "data", Scope{Account: Literal("one")})
	group.Holds = &Contents{Namespace: Literal("data")}
	inside := owns("azurerm_managed_disk", "inside", Scope{Account: Literal("one"), Namespace: Literal("data")})
	elsewhere := owns("azurerm_managed_disk", "elsewhere", Scope{Account: Literal("two"), Namespace: Literal("data")})
	g := New(nil, []*Unit{{ID: "a"}}, []*Edge{group, inside, elsewhere}, nil)
	if got := g.Contents(group); !slices.Equal(got, []*Edge{inside}) {
		t.Errorf("got %v", got)
	}
}
