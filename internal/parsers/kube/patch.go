package kube

import (
	"regexp"
	"strings"

	"github.com/ownlint/ownlint/graph"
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
