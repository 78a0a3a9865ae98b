package cloud

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/value"
)

// madeFamily holds the ids that providers assign. Each declaration makes a new resource, so they
// all differ.
const madeFamily = "id of"

// singleton is the name of a resource of which each scope has one.
var singleton = graph.Literal("singleton")

// Identify returns a resource's key. It evaluates only the attributes of the identity.
func Identify(types *catalog.Catalog, r *Resource) graph.Key {
	return declaration{Resource: r, catalog: types}.key()
}

func (d declaration) key() graph.Key {
	if key, ok := d.ID.Ref(); ok && key.Kind == d.Type.Kind {
		return key
	}
	if d.Lookup {
		return d.lookupKey()
	}
	byID, hasID := d.keyOfID(d.ID.Text())
	if d.Type.Assigned {
		if hasID {
			return byID
		}
		return graph.Key{Kind: d.Type.Kind, Name: graph.Among(madeFamily, d.Origin), Scope: d.scope()}
	}
	key := d.namedKey()
	if hasID && unknownParts(byID) < unknownParts(key) && (!key.Name.IsLiteral() || byID.Name == key.Name) {
		return byID
	}
	return key
}

// unknownParts counts the symbols in a key. An unknown name outweighs all the rest.
func unknownParts(key graph.Key) int {
	scope := []graph.Term{key.Account, key.Region, key.Namespace, key.Parent}
	count := 0
	if key.Name.IsSymbol() {
		count = len(scope) + 1
	}
	for _, term := range scope {
		if term.IsSymbol() {
			count++
		}
	}
	return count
}

// namedKey builds a key from the attributes of the identity.
func (d declaration) namedKey() graph.Key {
	t := d.Type
	key := graph.Key{Kind: t.Kind, Name: singleton}
	var parent link
	key.Scope, parent = d.place()
	var others []graph.Term
	for _, part := range t.Parts {
		switch {
		case part == t.Name:
			key.Name = d.term(part)
		case d.anyHolds(t.IgnoredWhen[part]):
		case part == parent.via:
			others = append(others, parent.term)
		case d.attribute(part) != nil || !slices.Contains(t.Optional, part):
			others = append(others, d.qualifiedTerm(part, key.Scope))
		}
	}
	if t.Name != "" {
		key.Parent = join(others...)
	} else {
		key.Name = join(others...).Or(singleton)
	}
	return key
}

// publicHint is the hint of scope for a public name whose parent is found by a name of the same sort.
func (d declaration) publicHint() string {
	if !d.Type.Public {
		return ""
	}
	if parent, ok := d.parentKey(); ok && parent.Name.IsLiteral() && parent.Parent.IsZero() {
		return "public " + parent.Name.Text
	}
	return ""
}

// A link is the attribute that names a resource's parent, with the term that stands for the parent.
type link struct {
	via  string
	term graph.Term
}

// place returns a resource's scope, which is its parent's where it has one.
func (d declaration) place() (graph.Scope, link) {
	t := d.Type
	if t.Parent == nil || t.Parent.Via == "" {
		return d.inferPlace()
	}
	parent, ok := d.resolve(t.Parent.Target, d.attribute(t.Parent.Via))
	if !ok {
		return d.scope(), link{}
	}
	found := link{t.Parent.Via, pathOf(parent)}
	if t.Parent.Type == "" {
		found.term = join(graph.Literal(parent.Kind), found.term)
	}
	if t.Scope != catalog.ScopeParent {
		return d.scope(), found
	}
	return scopeOfChild(parent), found
}

// inferPlace looks for the parent of a type for which the catalogue names none. It is the resource
// that the only attribute beside the name refers to, or any resource of the same service.
func (d declaration) inferPlace() (graph.Scope, link) {
	t, scope := d.Type, d.scope()
	if t.Scope != catalog.ScopeParent {
		return scope, link{}
	}
	candidates := slices.DeleteFunc(slices.Clone(t.Parts), func(part string) bool { return part == t.Name })
	for _, via := range candidates {
		v := d.attribute(via)
		parent, ok := d.resolve(catalog.Target{}, v)
		if !ok || catalog.ProviderOf(parent.Kind).Name != t.Provider.Name ||
			len(candidates) > 1 && service(parent.Kind) != service(t.Kind) {
			continue
		}
		if v.Text() == "" || t.Provider.MatchPath(v.Text()) != nil {
			return scopeOfChild(parent), link{via, join(graph.Literal(parent.Kind), pathOf(parent))}
		}
		if !d.isElsewhere(scope, parent.Scope) {
			return narrowed(scope, parent.Scope), link{}
		}
	}
	return scope, link{}
}

func service(kind string) string {
	_, rest, _ := strings.Cut(kind, "_")
	name, _, _ := strings.Cut(rest, "_")
	return name
}

func scopeOfChild(parent graph.Key) graph.Scope {
	return graph.Scope{Account: parent.Account, Region: parent.Region, Namespace: parent.Namespace}
}

// narrowed takes from proof those parts that both scopes have.
func narrowed(scope, proof graph.Scope) graph.Scope {
	pick := func(own, proven graph.Term) graph.Term {
		if own.IsZero() {
			return own
		}
		return proven.Or(own)
	}
	return graph.Scope{
		Account: pick(scope.Account, proof.Account), Region: pick(scope.Region, proof.Region),
		Namespace: pick(scope.Namespace, proof.Namespace),
	}
}

// scope returns the scope that a resource's own attributes and its provider's configuration give.
func (d declaration) scope() graph.Scope {
	t := d.Type
	if t.Scope == catalog.ScopeGlobal {
		return graph.Scope{}
	}
	scope := graph.Scope{Account: d.account(), Region: d.region()}
	if t.GroupAttribute != "" {
		scope.Namespace = d.term(t.GroupAttribute)
		if group, ok := d.resolve(catalog.Target{Type: t.Provider.GroupType}, d.attribute(t.GroupAttribute)); ok {
			scope.Account, scope.Namespace = group.Account, group.Name
		}
	}
	return scope
}

func (d declaration) account() graph.Term {
	if d.Type.AccountAttribute != "" {
		if account, ok := d.resolve(catalog.Target{Type: d.Type.Provider.AccountType},
			d.stated(d.Type.AccountAttribute)); ok {
			return account.Name
		}
	}
	if d.Account.IsLiteral() && d.Type.Provider.IgnoresCase {
		return graph.Literal(strings.ToLower(d.Account.Text))
	}
	return d.Account
}

func (d declaration) region() graph.Term {
	attribute, all := d.Type.RegionAttribute, d.Type.Provider.Region
	switch {
	case attribute == "" && d.Type.Scope != catalog.ScopeRegion:
		return graph.Term{}
	case attribute != "" && d.attribute(attribute) != nil:
		return d.term(attribute)
	case attribute == "" || attribute == all[len(all)-1]:
		return d.Region
	default:
		return graph.Symbol(d.Unit + " default " + attribute + " in " + d.Account.String() + " " + d.Region.String())
	}
}

// term returns one attribute as part of an identity.
func (d declaration) term(attribute string) graph.Term {
	v := d.attribute(attribute)
	if key, ok := d.referent(attribute); ok {
		return pathOf(key)
	}
	if text := v.Text(); text != "" {
		return d.literal(text)
	}
	if v.Kind() == value.List || v.Kind() == value.Map {
		return d.collectionTerm(v, attribute)
	}
	return v.Term(d.Unit, d.Origin+" "+attribute)
}

// qualifiedTerm is like term, and adds the account of a resource that may lie outside the scope.
func (d declaration) qualifiedTerm(attribute string, scope graph.Scope) graph.Term {
	if key, ok := d.referent(attribute); ok && key.Account != scope.Account && key.Account != d.Account {
		return join(key.Account, pathOf(key))
	}
	return d.term(attribute)
}

func (d declaration) referent(attribute string) (graph.Key, bool) {
	kind := d.Type.Refers[attribute]
	if kind == "" {
		return graph.Key{}, false
	}
	return d.resolve(catalog.Target{Type: kind}, d.attribute(attribute))
}

func (r *Resource) literal(text string) graph.Term {
	if r.Type.IgnoresCase {
		text = strings.ToLower(text)
	}
	for _, end := range r.Type.Trim {
		text = strings.TrimSuffix(strings.TrimPrefix(text, end), end)
	}
	return graph.Literal(text)
}

// writtenName returns the name as its author spelled it, where the key has lost the letter case.
func (r *Resource) writtenName(key graph.Key) string {
	if !r.Type.IgnoresCase || r.Type.Name == "" {
		return ""
	}
	if name := r.stated(r.Type.Name).Text(); name != key.Name.Text && strings.EqualFold(name, key.Name.Text) {
		return name
	}
	return ""
}
