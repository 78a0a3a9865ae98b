package cloud

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/value"
)

// identifiers are the computed attributes that stand for a resource itself.
var identifiers = []string{"id", "arn", "name", "self_link"}

// resolve returns the key of the resource that a value names, by reference, id, path or name.
func (d declaration) resolve(target catalog.Target, v *value.Value) (graph.Key, bool) {
	if v.Or(nil) == nil || v.Kind() == value.List || v.Kind() == value.Map || d.depth >= limits.CatalogParents {
		return graph.Key{}, false
	}
	if target.Type == "" {
		return d.resolveAny(target.Among, v)
	}
	wanted, text := d.catalog.Type(target.Type), v.Text()
	ref, isRef := v.Ref()
	if isRef && ref.Kind != wanted.Kind {
		if key, ok := d.companion(wanted.Kind, ref, v); ok {
			return key, true
		}
		isRef = false
	}
	if isRef && (text == "" || wanted.NamedByID()) {
		return ref, true
	}
	other := d.other(target.Type)
	key, spelled := other.parse(text)
	if text == "" && !isRef {
		key, spelled = other.parseDraft(v.Raw())
	}
	switch {
	case spelled:
	case target.Spelled:
		return graph.Key{}, false
	case other.Type.NamedByID():
		return other.idKey(v), true
	default:
		other.Attributes = &replaced{other.nameAttribute(), v, other.Attributes}
		key = other.namedKey()
	}
	if isRef && !d.namesAnother(key, ref, spelled) {
		return ref, true
	}
	return key, true
}

// namesAnother reports whether a name that was taken from one resource is used for its namesake, as
// when a second provider configuration applies it in another region.
func (d declaration) namesAnother(key, ref graph.Key, spelled bool) bool {
	verdict, _ := key.Compare(ref)
	return verdict == graph.Different || !spelled && d.isElsewhere(key.Scope, ref.Scope)
}

func (d declaration) isElsewhere(own, other graph.Scope) bool {
	differs := func(mine, theirs graph.Term) bool {
		sibling := !mine.IsZero() && theirs.IsSymbol() && strings.HasPrefix(theirs.Text, d.Unit+" ")
		return mine != theirs && (sibling || mine.Compare(theirs) == graph.Different)
	}
	return differs(own.Account, other.Account) || differs(own.Region, other.Region)
}

// resolveAny resolves a value that may name a resource of any type.
func (d declaration) resolveAny(among []string, v *value.Value) (graph.Key, bool) {
	if ref, ok := v.Ref(); ok && standsFor(v, ref) {
		return ref, true
	}
	text := v.Text()
	if kind := armType(d.Type.Provider.MatchPath(text)); kind != "" {
		if t := d.catalog.Translate(catalog.ARM, kind); t != nil {
			among = []string{t.Kind}
		}
	}
	for _, kind := range among {
		if key, ok := d.other(kind).parse(text); ok {
			return key, true
		}
	}
	return graph.Key{}, false
}

// standsFor tells a resource's own id from its other attributes, which may be the ids of others.
func standsFor(v *value.Value, ref graph.Key) bool {
	attribute, computed := strings.CutPrefix(v.Term("", "").Text, ref.ID()+" ")
	return !computed || slices.Contains(identifiers, attribute)
}

// other returns a lookup of another resource. What it does not say is taken from this one.
func (d declaration) other(kind string) declaration {
	return declaration{
		Resource: &Resource{
			Type: d.catalog.Type(kind), Attributes: d.Attributes, Origin: d.Origin + " " + kind, Unit: d.Unit,
			Account: d.Account, Region: d.Region, Lookup: true,
		},
		catalog: d.catalog, depth: d.depth + 1,
	}
}

// with returns a copy in which one attribute has another value.
func (d declaration) with(attribute string, v *value.Value) declaration {
	changed := *d.Resource
	changed.Attributes = &replaced{attribute, v, d.Attributes}
	d.Resource = &changed
	return d
}

// nameAttribute returns the attribute that a bare name fills.
func (d declaration) nameAttribute() string {
	if parts := d.Type.Parts; d.Type.Name == "" && len(parts) > 0 {
		return parts[len(parts)-1]
	}
	return d.Type.Name
}

// parentKey returns the key of the resource that this one lives in.
func (d declaration) parentKey() (graph.Key, bool) {
	link := d.Type.Parent
	switch {
	case link == nil:
		return graph.Key{}, false
	case link.Via != "":
		return d.resolve(link.Target, d.attribute(link.Via))
	case link.Type == d.Type.Provider.AccountType:
		return graph.Key{Kind: link.Type, Name: d.account()}, true
	}
	// No single attribute names the parent, so all that are not the resource's own do.
	var terms []graph.Term
	for _, part := range d.Type.Parts {
		if !slices.Contains(link.Part, part) && !slices.Contains(link.Member, part) {
			terms = append(terms, d.term(part))
		}
	}
	return graph.Key{Kind: link.Type, Name: join(terms...).Or(singleton), Scope: d.scope()}, true
}

// targets resolves an attribute that names one resource or lists several.
func (d declaration) targets(target catalog.Target) []graph.Key {
	var keys []graph.Key
	named := d.attribute(target.Via)
	if target.Via == "id" { // the resource adopts one of another type, and goes by its id
		named = d.ID.Or(Exported(d.Resource, d.key(), "id"))
	}
	for _, item := range itemsOf(named) {
		if key, ok := d.resolve(target, item); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

func itemsOf(v *value.Value) []*value.Value {
	if v == nil || v.Kind() == value.List {
		return v.Items()
	}
	return []*value.Value{v}
}

func (d declaration) allTargets(targets []catalog.Target) []graph.Key {
	var keys []graph.Key
	for _, target := range targets {
		keys = append(keys, d.targets(target)...)
	}
	return keys
}
