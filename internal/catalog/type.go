package catalog

import (
	"maps"
	"slices"
	"strings"
)

// A Type is everything known about one resource type.
type Type struct {
	// Kind is the type's common name: its Terraform name, with aliases resolved.
	Kind string
	// WrittenKind is set for an older name of Kind, by which findings still call its resources.
	WrittenKind string
	TypeFacts
	// Regional is true when resources of the type live in one region.
	Regional bool
	// DistinctIDs is true when it is known that no two resources of the type in a scope share an id.
	DistinctIDs bool
	Provider    *Provider

	// AccountAttribute, RegionAttribute and GroupAttribute are those by which a resource states its
	// scope, or empty. Parts is the rest of the identity.
	AccountAttribute, RegionAttribute, GroupAttribute string
	Parts                                             []string

	// Fixed lists the arguments of a stateful type whose change can replace it. OwnReplace holds those that the
	// configuration names, which hold for every engine.
	Fixed      []*Argument
	OwnReplace []string

	// ImportIDs lists the forms of the id by which a resource is imported, the fullest first.
	ImportIDs []Form

	row schemaRow
}

// Spelling returns how a dialect names the type.
func (t *Type) Spelling(dialect Dialect) Spelling { return t.row.spelling(dialect) }

// NamedByID reports whether other resources name one of this type by its id.
func (t *Type) NamedByID() bool { return t.Assigned || t.IDPrefix != "" }

// CompanionsIn returns the attributes of a block that hold the id of something that comes with the resource.
func (t *Type) CompanionsIn(block string) []string {
	var inner []string
	for _, attributes := range t.ComesWith {
		for _, attribute := range attributes {
			if name, inside := strings.CutPrefix(attribute, block+"."); inside {
				inner = append(inner, name)
			}
		}
	}
	slices.Sort(inner)
	return inner
}

func (c *Catalog) describe(name string) *Type {
	t := c.outline(name)
	if alias := t.row.cell(columnAliasOf); alias != "" {
		return c.Type(alias)
	}
	if t.SameAs != "" {
		written := name
		t, name = c.outline(t.SameAs), t.SameAs
		t.WrittenKind = written
	}
	if t.Parent != nil {
		t.adopt(c.outline(t.Parent.Type))
	}
	if t.Tags == "none" {
		t.Tags = ""
	}
	if t.Stateful {
		t.Guards = slices.Concat(t.Guards, t.Provider.Guards)
		var own TypeFacts
		c.own.amend(name, &own)
		t.OwnReplace = own.Replace
		t.findFixed()
	}
	t.IgnoresCase = t.IgnoresCase || t.Provider.IgnoresCase
	t.findImportIDs()
	t.Forms = slices.Clone(t.Forms)
	for _, attribute := range slices.Sorted(maps.Keys(t.Exports)) {
		if _, bare := t.Exports[attribute].Bare(); !bare {
			t.Forms = append(t.Forms, t.Exports[attribute])
		}
	}
	slices.Sort(t.Classes)
	t.Classes = slices.Compact(t.Classes)
	return t
}

// outline returns what is known about a type without looking at its parent's.
func (c *Catalog) outline(name string) *Type {
	row := rowOf(name, schemas...)
	t := &Type{
		Kind: name, TypeFacts: row.facts(), Provider: ProviderOf(name), row: row,
		Regional: row.cell(columnRegional) == "yes",
	}
	curatedFacts().amend(name, &t.TypeFacts)
	c.own.amend(name, &t.TypeFacts)
	t.DistinctIDs = row.cell(columnIdentityKind) == "assigned" || t.IDPrefix != ""
	if t.Name == "" {
		t.Name = t.firstInIdentity("name", row.cell(columnCrossplaneName))
	}
	if t.Scope != ScopeGlobal {
		t.findScopeAttributes()
	}
	t.Parts = slices.DeleteFunc(slices.Clone(t.Identity), func(part string) bool {
		return part == t.AccountAttribute || part == t.RegionAttribute || part == t.GroupAttribute
	})
	if !slices.Contains(t.Parts, t.Name) {
		t.Name = ""
	}
	return t
}

func (t *Type) findScopeAttributes() {
	provider := t.Provider
	t.RegionAttribute, t.GroupAttribute = t.firstInIdentity(provider.Region...),
		t.firstInIdentity(provider.ResourceGroup...)
	regional := t.Scope == ScopeRegion || t.Scope != ScopeAccount && t.Regional && provider.RegionScopesNames
	if regional && t.RegionAttribute == "" && len(provider.Region) > 0 {
		t.RegionAttribute = provider.Region[len(provider.Region)-1]
	}
	if t.Scope == ScopeResourceGroup && len(provider.ResourceGroup) > 0 {
		t.GroupAttribute = provider.ResourceGroup[0]
	}
	if len(provider.Account) > 0 {
		t.AccountAttribute = provider.Account[0]
	}
}

func (t *Type) firstInIdentity(attributes ...string) string {
	for _, attribute := range attributes {
		if slices.Contains(t.Identity, attribute) {
			return attribute
		}
	}
	return ""
}

// adopt completes the link to the parent, and leaves out of the identity what the parent stands for.
func (t *Type) adopt(parent *Type) {
	link := *t.Parent
	t.Parent = &link
	if link.Field == "*" {
		link.Field = strings.TrimPrefix(t.Kind, parent.Kind+"_")
	}
	if link.Via == "" {
		link.Via = t.inferVia(parent)
	}
	if t.Name == link.Via {
		t.Name = ""
	}
	t.Parts = slices.DeleteFunc(t.Parts, func(part string) bool {
		return part != link.Via && part != t.Name && part != parent.Name && parent.Name != "" &&
			slices.Contains(parent.Parts, part)
	})
	if link.Via != "" && !t.Assigned && !slices.Contains(t.Parts, link.Via) {
		t.Parts = append([]string{link.Via}, t.Parts...)
	}
	if link.Field != "" {
		write := link
		write.Target = Target{}
		t.Writes = append([]Membership{write}, t.Writes...)
	}
}

// inferVia picks the attribute that names the parent. It is empty when no single one does.
func (t *Type) inferVia(parent *Type) string {
	candidates := slices.DeleteFunc(slices.Clone(t.Parts), func(part string) bool {
		return slices.Contains(t.Parent.Part, part) || slices.Contains(t.Parent.Member, part) ||
			part != parent.Name && parent.Name != "" && slices.Contains(parent.Parts, part)
	})
	if len(candidates) != 1 {
		return ""
	}
	return candidates[0]
}
