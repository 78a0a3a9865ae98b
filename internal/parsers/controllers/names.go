package controllers

import (
	"strings"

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
}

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
