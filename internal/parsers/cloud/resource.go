// Package cloud is the one path by which cloud resources enter the graph. Each engine translates a
// resource into the common form, a Terraform type with Terraform's attribute names, and the catalogue
// does the rest: identity, members, labels and guards.
package cloud

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// A Resource is one declaration in the common form.
type Resource struct {
	Type       *catalog.Type
	Attributes Attributes
	// Before holds the attributes of the old object, where a plan or preview replaces it.
	Before Attributes
	// Origin is unique in the graph and stable between revisions, such as the unit's ID and the
	// address. It names the symbols for what is unknown.
	Origin string
	// Unit is the ID of the declaring unit, within which equal placeholders are equal.
	Unit string
	// Account and Region come from the provider's configuration, and are symbols when unknown. The
	// resource's own attributes override them.
	Account, Region graph.Term
	// ProviderMajor is the provider's major version, or 0 when that is unknown.
	ProviderMajor int
	// ID is the provider's id, where an import, an external name, a lookup or a state gives it.
	ID *value.Value
	// Imported is true when someone wrote ID to pick out an existing resource. It then counts even
	// for a type whose ids are not known to be distinct.
	Imported bool
	// Lookup is true for a data source or any other declaration that only reads.
	Lookup bool
	// Native is true when the engine calls the cloud itself, and not through a Terraform provider.
	Native bool
	// CreatesFirst is true when the engine makes a replacement before it deletes the old resource.
	CreatesFirst bool
	// KeepsDrift is true when the engine applies only what changed in its own files, and so leaves
	// the members and tags of others in place.
	KeepsDrift bool
	// ResetsOmitted is true when the engine takes an argument that is left out to mean none, where the provider does.
	ResetsOmitted bool
	// DefaultLabels are those of the provider's configuration.
	DefaultLabels *value.Value
	// IgnoredLabels lists the keys, with * for any text, that the provider's configuration leaves alone.
	IgnoredLabels []string
	// Ignored lists the attributes whose drift the engine accepts, with dots and without indexes, in
	// any letter case. "*" stands for all.
	Ignored []string
	// ProviderSetting returns a setting of the provider's configuration. It may be nil.
	ProviderSetting func(name string) *value.Value
	// Triggers returns, by address, the values of other resources whose change replaces this one. It may be nil.
	Triggers func() map[string]*value.Value
	// Caller returns the principal as which the engine acts. It may be nil.
	Caller func() *value.Value
	// FormatAttribute returns the engine's own name for an attribute, for advice. Without it, Terraform's is used.
	FormatAttribute func(attribute string) string
	// AttributesUnder leads from the top of the declaration to its attributes.
	AttributesUnder []string
}

// A declaration is a resource while the catalogue is applied to it.
type declaration struct {
	*Resource
	catalog *catalog.Catalog
	// depth counts the targets that were followed to get here.
	depth int
}

// Declare adds a resource's edges to the unit and returns the main one. edge is their start: it holds
// the address and locations, the engine's own ways and guards, and a label site in Labels.
func Declare(ctx *load.Context, r *Resource, edge graph.Edge) *graph.Edge {
	d := declaration{Resource: r, catalog: ctx.Catalog()}
	edge.Key, edge.Classes = d.key(), r.Type.Classes
	edge.WrittenName, edge.WrittenKind = r.writtenName(edge.Key), r.Type.WrittenKind
	if r.Lookup {
		edge.Verb, edge.Labels, edge.Deletion = graph.Reads, nil, graph.Deletion{}
		return ctx.Edge(edge)
	}
	edge.Verb, edge.ScopeHint = graph.Owns, cmp.Or(edge.ScopeHint, d.publicHint())
	edge.AlsoKnownAs = slices.Concat(edge.AlsoKnownAs, d.aliases(edge.Key))
	edge.AlsoKnownAs = append(edge.AlsoKnownAs, d.companionAliases(&edge)...)
	edge.Labels = d.labels(&edge)
	edge.Writes = d.inlineWrites(edge.Labels)
	edge.Grants, edge.Protects = d.allTargets(r.Type.Grants), d.allTargets(r.Type.Protects)
	edge.KeepsIn, edge.PassesThrough = d.allTargets(r.Type.KeepsIn), d.allTargets(r.Type.PassesThrough)
	edge.ImportID = r.importID(edge.Key)
	d.describeSharing(&edge)
	d.describeDeletion(ctx.Reader, &edge)
	// The other edges start from edge, to which ctx has not yet added the unit's own conditions.
	owner := ctx.Edge(edge)
	if !owner.Leaving() {
		others := append(d.memberships(&edge), d.autoscaling(&edge)...)
		for _, other := range append(others, d.creatorEntry(&edge)...) {
			ctx.Edge(other)
		}
		ctx.Declared(load.Resource{Type: r.Type.Kind, Attribute: r.Attributes.Attribute, Edge: owner})
	}
	return owner
}

// stated returns an attribute, under any of its names, or nil when it is absent or empty.
func (r *Resource) stated(attribute string) *value.Value {
	v := r.Attributes.Attribute(attribute).Or(nil)
	for _, other := range r.Type.Also[attribute] {
		if v == nil {
			v = r.alternative(other).Or(nil)
		}
	}
	if v.Kind() == value.List && v.Len() == 0 && !v.IsOpen() {
		return nil
	}
	return v
}

// alternative reads an entry of Also, which may be ATTRIBUTE#KEY.
func (r *Resource) alternative(entry string) *value.Value {
	attribute, key, inDocument := strings.Cut(entry, "#")
	v := r.Attributes.Attribute(attribute)
	if !inDocument {
		return v
	}
	if documents, _ := value.ParseJSON([]byte(v.Raw())); len(documents) == 1 { // what does not parse has no key
		return documents[0].Get(key)
	}
	return nil
}

// attribute is like stated, but falls back on the default.
func (r *Resource) attribute(name string) *value.Value {
	v := r.stated(name)
	if fallback := r.Type.Defaults[name]; v == nil && fallback != "" {
		return value.NewString(fallback)
	}
	return v
}

// anyHolds reports whether an attribute is set and not false, or has the value after its = sign.
func (r *Resource) anyHolds(conditions []string) bool {
	return slices.ContainsFunc(conditions, func(condition string) bool {
		attribute, wanted, compares := strings.Cut(condition, "=")
		v := r.stated(attribute)
		if compares {
			return v.Text() == wanted
		}
		return v != nil && !v.IsFalse()
	})
}

func (r *Resource) ignores(attribute string) bool {
	if len(r.Ignored) == 0 {
		return false
	}
	path := plainName(attribute)
	return slices.ContainsFunc(r.Ignored, func(ignored string) bool {
		name := plainName(ignored)
		return ignored == "*" || name == path || strings.HasPrefix(path, name+".")
	})
}

// plainName evens out the spellings of an attribute: snake or camel case, singular or plural.
func plainName(attribute string) string {
	name := strings.ToLower(strings.ReplaceAll(attribute, "_", ""))
	if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimRight(name, "s")
}

func (r *Resource) formatAttribute(attribute string) string {
	if r.FormatAttribute == nil {
		return attribute
	}
	return r.FormatAttribute(attribute)
}
