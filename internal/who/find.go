// Package who finds resources by any of their names, and says who owns, mutates and reads them.
package who

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// Units returns the units that a name, path, ID or glob means, or else those in the folder of that name.
func Units(g *graph.Graph, name string) []*graph.Unit {
	dir := path.Clean(name)
	return firstFound(g.Units(),
		func(unit *graph.Unit) bool {
			return matchesAny(name, unit.ID, unit.Name, unit.String()) || unit.Path == dir
		},
		func(unit *graph.Unit) bool {
			return strings.HasPrefix(unit.Path, dir+"/") || wildcard.Match(dir, unit.Path)
		},
		func(unit *graph.Unit) bool {
			return strings.HasSuffix(unit.Name, "/"+dir) || strings.HasSuffix(unit.Path, "/"+dir)
		},
	)
}

// Resources returns the resources that a name means. The name may be a resource's spelling, ID or
// plain name, a glob over those, an address in any engine, or an ARN or other cloud path. Looser
// readings count only when the stricter ones find nothing.
func Resources(g *graph.Graph, name string) []*graph.Resource {
	lower := strings.ToLower(name)
	found := firstFound(g.Resources(),
		func(r *graph.Resource) bool { return matchesAny(name, knownNames(r)...) },
		func(r *graph.Resource) bool {
			return slices.ContainsFunc(looseSpellings(r), func(s string) bool {
				return wildcard.Match(lower, strings.ToLower(s))
			})
		},
	)
	if len(found) == 0 {
		found = byCloudPath(g, name)
	}
	return found
}

func firstFound[T any](all []T, readings ...func(T) bool) []T {
	var found []T
	for _, matches := range readings {
		for _, item := range all {
			if matches(item) {
				found = append(found, item)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

func matchesAny(pattern string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return wildcard.Match(pattern, name) })
}

// literalKeys returns the keys under which a resource has a known name.
func literalKeys(r *graph.Resource) []graph.Key {
	keys := []graph.Key{r.Key()}
	for _, edge := range r.Edges {
		keys = append(keys, edge.AlsoKnownAs...)
	}
	return slices.DeleteFunc(keys, func(key graph.Key) bool { return !key.Name.IsLiteral() })
}

// subjectAddresses returns the addresses of the declarations that stand for a resource. A route's
// address means the route, not the table that it mutates.
func subjectAddresses(r *graph.Resource) []string {
	var addresses []string
	for _, edge := range r.Edges {
		if edge.Verb == graph.Owns || edge.Verb == graph.Reads && strings.Contains(edge.Address, r.Key().Kind) {
			addresses = append(addresses, edge.Address)
		}
	}
	return addresses
}

func knownNames(r *graph.Resource) []string {
	names := append(subjectAddresses(r), r.String(), r.Key().ID())
	for _, key := range literalKeys(r) {
		names = append(names, key.String(), key.Name.Text)
	}
	return names
}

// looseSpellings adds what people type: kubectl's KIND/NAME, and addresses without instance keys,
// without the modules around them, or by their last word.
func looseSpellings(r *graph.Resource) []string {
	names := knownNames(r)
	for _, key := range literalKeys(r) {
		names = append(names, key.Kind+"/"+key.Name.Text, key.Kind+"."+key.Group+"/"+key.Name.Text)
		if key.Namespace.IsLiteral() {
			names = append(names, key.Namespace.Text+"/"+key.Name.Text)
		}
	}
	for _, edge := range r.Edges {
		names = append(names, edge.Address)
	}
	for _, written := range subjectAddresses(r) {
		if strings.Contains(written, "[") {
			written = address.Block(written)
			names = append(names, written)
		}
		if i := strings.LastIndex(written, r.Key().Kind+"."); i > 0 {
			names = append(names, written[i:])
		}
		names = append(names, written[strings.LastIndexAny(written, ".:/ ")+1:])
	}
	return names
}

const maxSuggestions = 5

// suggestions returns the names that are nearest to one that matches nothing.
func suggestions(g *graph.Graph, name string) []string {
	name = strings.ToLower(strings.Trim(name, "*"))
	distances := map[string]int{}
	consider := func(shown string, names ...string) {
		for _, other := range names {
			if distance, near := nearness(name, strings.ToLower(other)); near {
				if known, seen := distances[shown]; !seen || distance < known {
					distances[shown] = distance
				}
			}
		}
	}
	for _, r := range g.Resources() {
		consider(r.String(), append(subjectAddresses(r), r.String())...)
		if r.Key().Name.IsLiteral() {
			consider(r.String(), r.Key().Name.Text)
		}
	}
	for _, unit := range g.Units() {
		consider(unit.Name, unit.Name, path.Base(unit.Name))
	}
	nearest := []string{}
	for shown := range distances {
		nearest = append(nearest, shown)
	}
	slices.SortFunc(nearest, func(a, b string) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(a, b))
	})
	return nearest[:min(len(nearest), maxSuggestions)]
}

// nearness counts edits. A name that only holds the word comes after every slip of the keyboard.
func nearness(word, name string) (distance int, near bool) {
	most := min(4, max(1, len(word)/4))
	if difference := len(name) - len(word); difference <= most && -difference <= most {
		if edits := levenshtein.Distance(word, name, nil); edits <= most {
			return edits, true
		}
	}
	return most + len(name) - len(word), len(word) > 2 && strings.Contains(name, word)
}

// Hint returns the end of a message about a name that matches nothing.
func Hint(g *graph.Graph, name string) string {
	if nearest := suggestions(g, name); len(nearest) > 0 {
		return "; did you mean " + strings.Join(nearest, " or ") + "?"
	}
	return "; try a glob with *, or list the units with ownlint units"
}
