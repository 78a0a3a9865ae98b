package cloud

import (
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// companionKey names the resource of a kind that the cloud makes along with another.
func companionKey(kind string, host graph.Key) graph.Key {
	return graph.Key{Kind: kind, Name: join(host.Name, graph.Literal("default")), Scope: host.Scope}
}

// companion resolves a computed attribute of host that holds the id of what came with it.
func (d declaration) companion(kind string, host graph.Key, v *value.Value) (graph.Key, bool) {
	t := d.catalog.Type(host.Kind)
	// A declaration that adopts a companion is named after it, and has its id.
	if via, bare := t.Exports["id"].Bare(); bare && t.Parent != nil && t.Parent.Type == kind && t.Parent.Via == via &&
		v.Text() == "" &&
		d.catalog.Type(kind).NamedByID() {
		return graph.Key{Kind: kind, Name: host.Name, Scope: host.Scope}, true
	}
	// One that is named after the host instead has the companion's id too.
	if t.Parent != nil && t.Name == "" && standsFor(v, host) && d.catalog.Type(t.Parent.Type).ComesWith[kind] != nil &&
		slices.ContainsFunc(t.Writes, func(write catalog.Membership) bool {
			return write.Type == kind && write.Via == "id"
		}) {
		return companionKey(kind, host), v.Text() == ""
	}
	attributes := t.ComesWith[kind]
	if attributes == nil || !slices.Contains(attributes, strings.TrimPrefix(v.Term("", "").Text, host.ID()+" ")) {
		return graph.Key{}, false
	}
	return companionKey(kind, host), true
}

// companionAliases lets those that write to what came with a resource find its owner.
func (d declaration) companionAliases(owner *graph.Edge) []graph.Key {
	if d.Type.ComesWith == nil {
		return nil
	}
	var keys []graph.Key
	for _, kind := range slices.Sorted(maps.Keys(d.Type.ComesWith)) {
		for _, host := range append([]graph.Key{owner.Key}, owner.AlsoKnownAs...) {
			keys = append(keys, companionKey(kind, host))
		}
	}
	return keys
}
