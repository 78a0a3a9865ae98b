package jsonnet

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// Objects returns the manifests at any depth of a file's value, with Lists unwrapped.
func Objects(r *load.Reader, file string, output *value.Value) []kube.Object {
	text, _ := r.Read(file) // evaluating reports a failed read
	lines := indexLiterals(string(text))
	var bodies []*value.Value
	counts := map[string]int{}
	var gather func(*value.Value)
	gather = func(v *value.Value) {
		kind := v.Get("kind").Raw()
		switch {
		case kind == "" || v.Get("apiVersion").Raw() == "":
			for _, item := range v.Items() {
				gather(item)
			}
			for _, item := range v.Fields() {
				gather(item)
			}
		case strings.HasSuffix(kind, "List") && v.Get("items").Kind() == value.List:
			gather(v.Get("items"))
		case kube.IsManifest(v):
			bodies = append(bodies, v)
			counts[kind]++
		}
	}
	gather(output)
	return lists.Map(bodies, func(body *value.Value) kube.Object {
		kind := body.Get("kind").Raw()
		at := graph.Location{Path: file, Line: lines.of(kind, kube.NameOf(body), counts[kind] == 1), Column: 1}
		return kube.Object{Body: body, Locations: []graph.Location{at}}
	})
}

// literals holds the lines on which a file spells out each kind and each name. A value has no place once it is
// evaluated, so these are the nearest to one.
type literals struct{ kinds, names map[string][]int }

func indexLiterals(text string) literals {
	found := literals{map[string][]int{}, map[string][]int{}}
	line, counted := 1, 0
	for _, match := range literal().FindAllStringSubmatchIndex(text, -1) {
		line, counted = line+strings.Count(text[counted:match[0]], "\n"), match[0]
		lines, spelled := found.names, text[match[4]:match[5]]
		if text[match[2]:match[3]] == "kind" {
			lines = found.kinds
		}
		lines[spelled] = append(lines[spelled], line)
	}
	return found
}

// literal matches kind: 'Service', name='web' and new('web').
var literal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(kind|name|new)["']?\s*[:=(]\s*["']([^"'\n]+)["']`)
})

// of prefers the line of a kind that the name follows closely. A kind that several objects share may be
// spelled in the function that makes them all.
func (l literals) of(kind, name string, onlyOfKind bool) int {
	const nearby = 4
	kinds, names := l.kinds[kind], l.names[name]
	for _, line := range kinds {
		if next, _ := slices.BinarySearch(names, line); next < len(names) && names[next]-line <= nearby {
			return line
		}
	}
	switch {
	case len(kinds) == 1 && (onlyOfKind || len(names) == 0):
		return kinds[0]
	case len(names) > 0:
		return names[0]
	default:
		return 1
	}
}
