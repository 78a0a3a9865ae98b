package cloud

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// lookupKey returns the key of what a lookup finds: by id, by name, or by the label that names it.
func (d declaration) lookupKey() graph.Key {
	t, self := d.Type, catalog.Target{Type: d.Type.Kind}
	id := d.ID.Or(nil)
	if id == nil && (t.DistinctIDs || !t.Assigned) {
		id = d.stated("id").Or(d.stated("arn"))
	}
	if ref, ok := id.Ref(); ok && ref.Kind == t.Kind {
		return ref
	}
	if key, ok := d.keyOfID(id.Text()); ok {
		return key
	}
	if name := d.soughtName(); t.NamedByID() && name != nil {
		return d.foundKey(name, d.joinStated(t.Within))
	}
	switch name := d.stated(d.nameAttribute()); {
	case id != nil && (t.NamedByID() || name == nil):
		return d.idKey(id)
	case t.NamedByID():
		return graph.Key{Kind: t.Kind, Name: graph.Symbol(d.Origin), Scope: d.scope()}
	case t.Kind == t.Provider.AccountType && name == nil:
		return graph.Key{Kind: t.Kind, Name: d.Account.Or(graph.Symbol(d.Origin))}
	case t.Name != "":
		if key, ok := d.resolve(self, name); ok {
			return key
		}
	}
	return d.namedKey()
}

// soughtName returns the name that a lookup asks for, unless it also asks for other labels or filters.
func (d declaration) soughtName() *value.Value {
	t := d.Type
	name := d.ownName()
	if t.Provider.NameTag == "" || t.Tags == "" {
		return name
	}
	tags, filters := d.stated(t.Tags), itemsOf(d.stated("filter"))
	switch {
	case tags == nil && filters == nil:
		return name
	case name != nil || tags.IsOpen() || tags.Len()+len(filters) != 1:
		return nil
	case tags.Len() == 1:
		return tags.Get(t.Provider.NameTag)
	}
	if values := filters[0].Get("values"); slices.Contains(t.Provider.NameFilters, filters[0].Get("name").Text()) &&
		values.Len() == 1 {
		return itemsOf(values)[0]
	}
	return nil
}

func (d declaration) ownName() *value.Value {
	for _, attribute := range []string{d.Type.Name, d.Type.FoundBy} {
		if attribute != "" {
			return d.stated(attribute)
		}
	}
	return nil
}

// foundKey returns the key under which a resource is found by a name that need not be unique.
func (d declaration) foundKey(name *value.Value, within graph.Term) graph.Key {
	if ref, ok := name.Ref(); ok && d.Lookup && ref.Kind == d.Type.Kind && !d.isElsewhere(d.scope(), ref.Scope) {
		return ref
	}
	key := graph.Key{Kind: d.Type.Kind, Name: name.Term(d.Unit, d.Origin), Scope: d.scope()}
	if key.Name.IsLiteral() {
		key.Name = d.literal(key.Name.Text)
	}
	key.Parent = within
	if d.anyHolds(d.Type.PrivateWhen) {
		key.Parent = join(graph.Literal("private"), within)
	}
	return key
}

// aliases returns the other keys by which readers and mutators find an owned resource.
func (d declaration) aliases(key graph.Key) []graph.Key {
	var keys []graph.Key
	add := func(alias graph.Key) {
		if alias != key && !slices.Contains(keys, alias) {
			keys = append(keys, alias)
		}
	}
	if byID, ok := d.keyOfID(d.ID.Text()); ok {
		add(byID)
	}
	add(d.draftedKey(key))
	if t := d.Type; t.NamedByID() {
		names := []*value.Value{d.ownName()}
		if t.Provider.NameTag != "" && t.Tags != "" {
			names = append(names, d.ownLabels().Get(t.Provider.NameTag))
		}
		for _, name := range names {
			if name.Text() != "" {
				add(d.foundKey(name, graph.Term{}))
				add(d.foundKey(name, d.joinStated(t.Within)))
			}
		}
	}
	return keys
}
