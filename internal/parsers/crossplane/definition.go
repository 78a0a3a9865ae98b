package crossplane

import (
	"cmp"
	"strings"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

// A definition is an XRD. Its body is nil when the tree has none for a kind.
type definition struct{ body *value.Value }

func definitionOf(ctx *load.Context, object *value.Value) definition {
	all := candidates(ctx, definitionTopic(kindName(object)))
	// Even a definition on another cluster says which composite a claim stands for.
	if found := append(managed.Nearest(ctx, all), all...); len(found) > 0 {
		return definition{found[0].Body}
	}
	return definition{}
}

func (d definition) setting(keys ...string) string { return d.body.Get("spec").Get(keys...).Text() }

func (d definition) group() string         { return d.setting("group") }
func (d definition) compositeKind() string { return d.setting("names", "kind") }
func (d definition) claimKind() string     { return d.setting("claimNames", "kind") }

// userKind is the kind that people write.
func (d definition) userKind() string { return cmp.Or(d.claimKind(), d.compositeKind()) }

func (d definition) isNamespaced() bool {
	scope := d.setting("scope")
	return scope == "Namespaced" || scope == "" && strings.HasSuffix(d.body.Get("apiVersion").Raw(), "/v2")
}

// schema returns the schema of an object's version.
func (d definition) schema(object *value.Value) *value.Value {
	_, wanted, _ := strings.Cut(object.Get("apiVersion").Raw(), "/")
	for _, version := range d.body.Get("spec", "versions").Items() {
		if version.Get("name").Text() == wanted {
			return version.Get("schema", "openAPIV3Schema")
		}
	}
	return nil
}

// withDefaults fills in a schema's defaults as the API server does: only inside what is there.
func withDefaults(v, schema *value.Value) *value.Value {
	if !v.IsSet() && !schema.Get("nullable").IsTrue() || v == nil {
		v = schema.Get("default")
	}
	switch {
	case schema == nil || v.IsOpen():
	case v.Kind() == value.List:
		items := make([]*value.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = cmp.Or(withDefaults(item, schema.Get("items")), item)
		}
		return value.NewList(items...)
	case v.Kind() == value.Map:
		if each := schema.Get("additionalProperties"); each.Kind() == value.Map {
			for key, item := range v.Fields() {
				v = v.With(withDefaults(item, each), key)
			}
		}
		for key, property := range schema.Get("properties").Fields() {
			if old := v.Get(key); old != nil || property.Get("default") != nil {
				v = v.With(withDefaults(old, property), key)
			}
		}
	}
	return v
}

// machinery returns the map that holds a composite's settings for Crossplane itself.
func machinery(composite *value.Value) *value.Value {
	if modern := composite.Get("spec", "crossplane"); modern.Kind() == value.Map {
		return modern
	}
	return composite.Get("spec")
}
