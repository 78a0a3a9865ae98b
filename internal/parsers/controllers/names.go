package controllers

import (
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// claimName adds the topic, user or database that an operator makes for an object. Objects of different names can
// ask for the same one. Nothing is added where a part of its identity is unknown.
func claimName(ctx *load.Context, object load.Object, namer catalog.Namer) {
	names := first(object.Body, namer.Name...)
	server, known := serverOf(object.Body, namer)
	if _, perhapsIdle := has(object.Body, namer.Unless); perhapsIdle || !known || len(names) == 0 ||
		names[0].Text() == "" {
		return
	}
	own := object.Edge.Key
	key := graph.Key{Kind: namer.Makes, Group: own.Group, Name: graph.Literal(names[0].Text()), Scope: own.Scope}
	key.Parent = graph.Literal(server)
	if namer.Namespace != "" {
		for _, namespace := range kube.Select(object.Body, namer.Namespace) {
			key.Namespace = namespace.Term(ctx.Unit.ID, "namespace of the server of "+own.ID())
		}
	}
	edge := kube.IndirectEdge(object.Edge, graph.Owns, key)
	edge.LetGo = namer.LetGo
	ctx.Edge(edge)
	if namer.Type != "" && ctx.HasPublished(namesakeTopic(namer.Type, key.Name)) {
		// No file says that a provider's address leads to the operator's server, so the two can only be assumed to
		// meet. Each object gets a server of its own here, since the first edge is the one that meets other objects.
		server := graph.Among("server of", ctx.Unit.ID+" "+object.Edge.Address)
		edge.Key = graph.Key{Kind: namer.Type, Name: key.Name, Scope: graph.Scope{Account: server}}
		ctx.Edge(edge)
	}
}

func namesakeTopic(kind string, name graph.Term) string { return "owners of " + kind + " " + name.Text }

// offerName tells operators' objects of a resource that one of them might make too.
func offerName(ctx *load.Context, resource load.Resource) {
	if name := resource.Edge.Key.Name; name.IsLiteral() && namedTypes()[resource.Type] {
		ctx.Publish(namesakeTopic(resource.Type, name), load.Object{Body: value.NewMap(), Edge: resource.Edge})
	}
}

var namedTypes = sync.OnceValue(func() map[string]bool {
	types := map[string]bool{}
	for _, namer := range catalog.InCluster().Names {
		types[namer.Type] = true
	}
	return types
})

// serverOf returns a digest, since the address of a server may hold a password.
func serverOf(body *value.Value, namer catalog.Namer) (server string, known bool) {
	var parts []string
	for _, entry := range namer.Within {
		path, part, _ := strings.Cut(entry, "=")
		for i, found := range kube.Select(body, path) {
			if found.Text() == "" {
				return "", false
			}
			if i == 0 {
				part = ""
			}
			part += found.Text()
		}
		parts = append(parts, part)
	}
	return value.NewString(strings.Join(parts, "\n")).Digest(), true
}
