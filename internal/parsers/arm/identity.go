package arm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/arm/eval"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/wildcard"
)

const (
	groupKind        = "azurerm_resource_group"
	subscriptionKind = "azurerm_subscription"
	groupAttribute   = "resource_group_name"
)

// properties returns what a declaration sets at a path of keys, or nil.
type properties func(keys ...string) *value.Value

func nothing(...string) *value.Value { return nil }

// keyOf returns the key of whatever an id names.
func (d *declarer) keyOf(id eval.ID) graph.Key {
	text := strings.ToLower(id.String())
	key, known := d.keys[text]
	if known {
		return key
	}
	switch account := d.account(id); {
	case id.IsTenant():
		key = graph.Key{Kind: "microsoft.resources/tenants", Name: d.ctx.Symbol("tenant")}
	case id.Last().Type == eval.SubscriptionType && account.IsLiteral():
		key = graph.Key{Kind: subscriptionKind, Name: graph.Literal("/subscriptions/" + account.Text)}
	case id.Last().Type == eval.SubscriptionType:
		key = graph.Key{Kind: subscriptionKind, Name: account}
	case d.owners[text] != nil:
		key = d.keyOfInstance(d.owners[text])
	default:
		key = cloud.Identify(d.ctx.Catalog(), d.commonForm(id, nothing, text))
	}
	d.keys[text] = key
	return key
}

func (d *declarer) account(id eval.ID) graph.Term {
	if id.Subscription == "" {
		return graph.Term{}
	}
	return d.Name(strings.ToLower(id.Subscription)).Term(d.Unit, "")
}

// commonForm translates a resource into a Terraform type and its attributes.
func (d *declarer) commonForm(id eval.ID, set properties, address string) *cloud.Resource {
	facts := catalog.ARMTypeNamed(id.Last().Type)
	t := d.typeOf(id, facts, set)
	identity, fits := d.identity(id, t, facts)
	if !fits {
		t = namedByID(t, id)
		identity, _ = d.identity(id, t, catalog.ARMType{})
	}
	own := attributes{facts.Attributes, set}
	return &cloud.Resource{
		Type: t, Attributes: cloud.Overlay{Values: identity, Under: own}, Origin: d.Unit + " " + address, Unit: d.Unit,
		Account: d.account(id), Native: true, FormatAttribute: own.path,
	}
}

// typeOf returns the Terraform type. One that has none goes by its own name.
func (d *declarer) typeOf(id eval.ID, facts catalog.ARMType, set properties) *catalog.Type {
	kind, types := facts.Type, d.ctx.Catalog()
	holds := func(condition string) bool {
		path, pattern, _ := strings.Cut(strings.ToLower(condition), "=")
		if path == "scope" {
			return strings.EqualFold(id.Above().Last().Type, pattern)
		}
		v := set(strings.Split(path, ".")...)
		return v.IsSet() && !v.IsUnknown() && wildcard.Match(pattern, strings.ToLower(v.Raw()))
	}
	if i := slices.IndexFunc(facts.Variants, func(v catalog.ARMVariant) bool {
		return lists.All(v.When, holds)
	}); i >= 0 {
		kind = facts.Variants[i].Type
	}
	if t := types.Translate(catalog.ARM, id.Last().Type); t != nil && kind == "" {
		return t
	}
	return types.Type(cmp.Or(kind, strings.ToLower(id.Last().Type)))
}

// identity returns the attributes that say what an id says. fits is false when the type's identity leaves out a part
// of the id, so that different resources would be taken for one.
func (d *declarer) identity(id eval.ID, t *catalog.Type, facts catalog.ARMType) (map[string]*value.Value, bool) {
	name, above := d.Name(id.Last().Name), id.Above()
	values := map[string]*value.Value{"name": name, groupAttribute: nil}
	if id.Group != "" && len(id.Segments) > 0 {
		values[groupAttribute] = d.Name(id.Group)
	}
	// What lies right in a resource group, or is one, has its scope in the key.
	placed := len(above.Segments) == 0 &&
		(t.Scope == catalog.ScopeGlobal || (t.GroupAttribute != "") == (above.Group != ""))
	named := slices.Contains([]string{"default", "current"}, strings.ToLower(id.Last().Name))
	var byName []string
	for _, part := range t.Parts {
		switch {
		case part == t.Name:
			values[part], named = name, true
		case facts.Attributes[part] != "", slices.Contains(t.Optional, part):
			named = true
		case t.Parent != nil && t.Parent.Via == part, part == "scope", strings.HasSuffix(part, "_id"):
			values[part], placed = d.reference(d.holder(above, t), part), true
		case strings.HasSuffix(part, "_name"):
			byName = append(byName, part)
		case t.Name == "" && !named:
			values[part], named = name, true
		default:
			return nil, false
		}
	}
	if len(byName) > 0 {
		if len(byName) != len(above.Segments) {
			return nil, false
		}
		for _, part := range slices.Backward(byName) {
			values[part], above = d.reference(above, part), above.Above()
		}
		placed = true
	}
	return values, placed && named && !t.Assigned
}

// holder returns the parent that a type refers to, which may lie further up: a container's is the storage account.
func (d *declarer) holder(above eval.ID, t *catalog.Type) eval.ID {
	if t.Parent == nil || t.Parent.Type == "" {
		return above
	}
	for id := above; len(id.Segments) > 0; id = id.Above() {
		if d.keyOf(id).Kind == t.Parent.Type {
			return id
		}
	}
	return above
}

// reference returns the value of an attribute that names another resource.
func (d *declarer) reference(id eval.ID, attribute string) *value.Value {
	key := d.keyOf(id)
	if strings.HasSuffix(attribute, "_name") {
		return d.Name(id.Last().Name).Naming(key)
	}
	return value.NewUnknown(key.ID() + " id").Naming(key)
}

// namedByID returns a copy of a type whose identity is Azure's own: a name within a parent or a scope.
func namedByID(common *catalog.Type, id eval.ID) *catalog.Type {
	t := &catalog.Type{Kind: common.Kind, Provider: catalog.ProviderOf(groupKind), Parts: []string{"name"}}
	t.Name, t.IgnoresCase, t.Tags, t.Classes = "name", true, common.Tags, common.Classes
	t.Stateful, t.LosesLittle, t.Guards = common.Stateful, common.LosesLittle, common.Guards
	switch above := id.Above(); {
	case len(above.Segments) > 0:
		t.Scope, t.Parts = catalog.ScopeParent, []string{"parent_id", "name"}
		t.Parent = &catalog.Membership{Target: catalog.Target{Via: "parent_id"}}
	case above.Group != "":
		t.Scope, t.GroupAttribute = catalog.ScopeResourceGroup, groupAttribute
	default:
		t.Scope = catalog.ScopeAccount
	}
	return t
}

// attributes reads a declaration by Terraform's names.
type attributes struct {
	paths map[string]string
	set   properties
}

// path returns where a template sets an attribute.
func (a attributes) path(attribute string) string {
	if attribute == "tags" || attribute == "location" {
		return attribute
	}
	return cmp.Or(a.paths[attribute], "properties."+cloud.CamelName(attribute))
}

// Attribute implements cloud.Attributes.
func (a attributes) Attribute(name string) *value.Value {
	return a.set(strings.Split(a.path(name), ".")...)
}
