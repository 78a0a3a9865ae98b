package kube

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
)

// IsFragment reports whether a workload lacks the selector without which it cannot be created.
// Server-side apply can only lay it over one that exists.
func IsFragment(body *value.Value, key graph.Key) bool {
	spec := body.Get("spec")
	return key.Group == "apps" && !spec.IsOpen() && !spec.Get("selector").IsSet()
}

// Patch turns an owner's edge into one that only writes the object's fields.
func Patch(edge *graph.Edge) {
	edge.Verb, edge.Labels, edge.Digest, edge.Deletion = graph.Mutates, nil, "", graph.Deletion{}
}

// ManagerWrite returns the claim of a server-side apply on all that its field manager holds. Two patches of the same
// fields drop nothing of each other's, and are compared by those fields.
func ManagerWrite(manager string, edge *graph.Edge) graph.Write {
	fields := lists.Map(edge.Writes, func(write graph.Write) string { return write.Field + " " + write.Member })
	slices.Sort(fields)
	write := graph.Write{
		Field: "the fields of the manager " + manager, Implied: graph.ByManager, Fix: catalog.InCluster().Fixes.Manager,
	}
	if edge.Verb != graph.Owns {
		write.Value = value.NewString(strings.Join(fields, "\n")).Digest()
	}
	return write
}

var (
	pointerIndex   = regexp.MustCompile(`/\d+(/|$)`)
	pointerEscapes = strings.NewReplacer("/", ".", "~1", "/", "~0", "~")
)

// PointerField spells a JSON pointer as graph.Write does: with dots, and without list indexes.
func PointerField(pointer string) string {
	return strings.Trim(pointerEscapes.Replace(pointerIndex.ReplaceAllString(pointer, "/")), ".")
}

// Covers reports whether a field is another, or holds it.
func Covers(outer, field string) bool { return strings.HasPrefix(field+".", outer+".") }
