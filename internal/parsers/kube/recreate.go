package kube

import (
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// This file is for the engines that delete an object in order to create it again.

// RecordImmutable notes the fields that the API server refuses to change. It is for an engine that can be told to
// force an update, also where it is not told so yet. A field that is left out gets a default that no file shows.
func RecordImmutable(body *value.Value, edge *graph.Edge) {
	paths := catalog.InCluster().Immutable[KindName(edge.Key)]
	if paths == nil || edge.Verb != graph.Owns {
		return
	}
	fixed := graph.Arguments{}
	maps.Copy(fixed, edge.Fixed)
	for _, path := range paths {
		if field := body.Get(strings.Split(path, ".")...); field.Or(nil) != nil && isWhollyKnown(field) {
			fixed[path] = graph.FixedAt(field.Digest())
		}
	}
	edge.Fixed = fixed
}

func isWhollyKnown(v *value.Value) bool {
	for _, field := range v.Fields() {
		if !isWhollyKnown(field) {
			return false
		}
	}
	return !v.IsOpen() && !slices.ContainsFunc(v.Items(), func(item *value.Value) bool { return !isWhollyKnown(item) })
}

// A Hook is an object that an engine creates at some steps of its work, apart from the rest.
type Hook struct {
	// Recurs is true when one of those steps comes with every change.
	Recurs bool
	// DeletedBefore and DeletedAfter say whether it is deleted before it is created, and once it has succeeded.
	DeletedBefore, DeletedAfter bool
}

// Describe gives the edge of a hook the paths by which its engine runs it again, where they apply.
func (h Hook) Describe(edge *graph.Edge, paths []graph.DeletePath) {
	if !h.Recurs || !h.DeletedBefore && !h.DeletedAfter {
		return
	}
	edge.Paths = paths
	if h.DeletedAfter && edge.Stateful {
		edge.Recovery = graph.Recovery{Kind: graph.LosesLittle, Because: catalog.InCluster().PassingHook}
	}
}

// ListedIn returns the entries of an annotation that has commas between them.
func ListedIn(body *value.Value, annotation string) []string {
	return strings.FieldsFunc(body.Get("metadata", "annotations", annotation).Raw(), func(r rune) bool {
		return r == ',' || r == ' ' || r == '\n'
	})
}

// ListsAny reports whether such an annotation has one of some entries.
func ListsAny(body *value.Value, annotation string, entries ...string) bool {
	return slices.ContainsFunc(ListedIn(body, annotation), func(entry string) bool {
		return slices.Contains(entries, entry)
	})
}
