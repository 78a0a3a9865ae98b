// Package managed holds what Crossplane and the cloud operators share: each manages a cloud resource
// through a Kubernetes object, whose fields it spells in its own way, and which may refer to others.
package managed

import (
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A Kind says how one kind of object spells a type of the catalogue.
type Kind struct {
	Type *catalog.Type
	// Name is the attribute that the object's name or external name supplies, if any.
	Name string
	// Owner is the type of the parent that spec.owner names, unless that is a resource group.
	Owner string

	prefix string
	fields map[string]string
}

// KindOf describes a kind from the catalogue's column for a dialect and from its list of managed kinds. It returns
// nil when neither knows the kind.
func KindOf(types *catalog.Catalog, dialect catalog.Dialect, group, kind string) *Kind {
	facts := catalog.ManagedKinds()[group+"/"+kind]
	described := &Kind{Name: facts.Name, Owner: facts.Owner, prefix: facts.Prefix, fields: map[string]string{}}
	if facts.Type != "" {
		described.Type = types.Type(facts.Type)
	} else if described.Type = types.Translate(dialect, group+"/"+kind); described.Type != nil {
		described.learn(described.Type.Spelling(dialect))
	} else {
		return nil
	}
	for attribute, field := range facts.Fields {
		described.fields[attribute] = field
	}
	return described
}

func (k *Kind) learn(spelling catalog.Spelling) {
	if k.Name == "" {
		k.Name = spelling.NameAttribute
	}
	for i, field := range spelling.Identity {
		if field != "" && i < len(spelling.IdentityOf) {
			k.fields[spelling.IdentityOf[i]] = field
		}
	}
}

// Field returns the field that holds an attribute, as users write it.
func (k *Kind) Field(attribute string) string {
	if field := k.fields[attribute]; field != "" {
		return field
	}
	words := strings.Split(attribute, "_")
	for i, word := range words[1:] {
		if word != "" {
			words[i+1] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

// UnknownKind records that an object manages a cloud resource of a type that cannot be told.
func UnknownKind(ctx *load.Context, edge *graph.Edge) {
	ctx.Gap(graph.Gap{
		At: edge.At(), Cause: "kind is not in the catalogue, so its cloud resource is not compared",
		Source: kube.KindName(edge.Key), Address: edge.Address,
	})
}

// Fields gives the settings of an object as the attributes of its type.
type Fields struct {
	Kind *Kind
	// Spec holds the settings, and Name is the value of the attribute Kind.Name.
	Spec, Name *value.Value
	// Resolve has the last word on each attribute, set or not. It follows references.
	Resolve func(attribute string, set *value.Value) *value.Value
}

// Attribute implements cloud.Attributes.
func (f Fields) Attribute(attribute string) *value.Value {
	set := f.Beside(attribute, "")
	if attribute == f.Kind.Name {
		set = f.Name
		if set.Text() != "" && !strings.HasPrefix(set.Text(), f.Kind.prefix) {
			set = value.NewString(f.Kind.prefix + set.Text())
		}
	}
	return f.Resolve(attribute, set)
}

// Beside returns the field whose name is that of an attribute's field and a suffix, such as Ref.
func (f Fields) Beside(attribute, suffix string) *value.Value {
	return cloud.Camel{Value: f.Spec}.Attribute(f.Kind.Field(attribute) + suffix)
}

// DropLabelsIfUntaggable takes the labels off an edge whose kind has no field for its type's tags.
func (k *Kind) DropLabelsIfUntaggable(edge *graph.Edge) {
	if k.fields[k.Type.Tags] == "-" {
		edge.Labels = nil
	}
}
