package pulumi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
)

// A translation reads the properties of one Pulumi type in the common form.
type translation struct {
	common *catalog.Type
	read   func(properties *value.Value) cloud.Attributes
	// listed is false when the common type is a guess from the token.
	listed bool
}

func translate(types *catalog.Catalog, token string) translation {
	pkg, module, name := splitToken(token)
	module, _, _ = strings.Cut(module, "/") // a file name, or an API version
	if common := types.Translate(catalog.Pulumi, token); common != nil {
		spelling, paths := common.Spelling(catalog.Pulumi), map[string]string{}
		for i, input := range spelling.Identity[:min(len(spelling.Identity), len(spelling.IdentityOf))] {
			paths[spelling.IdentityOf[i]] = input
		}
		return translation{common, renaming(paths), true}
	}
	if native := catalog.Native(pkg + ":" + module + ":" + name); native.Type != "" {
		return translation{types.Type(native.Type), renaming(native.Attributes), true}
	}
	if pkg == "aws-native" {
		if shape := cloud.ShapeOf(types, "AWS::"+module+"::"+name); shape != nil {
			return translation{shape.Type, shape.Of, true}
		}
	}
	words := slices.DeleteFunc([]string{pkg, module, cloud.SnakeName(name)}, func(word string) bool {
		return word == "index" || word == ""
	})
	return translation{types.Type(strings.Join(words, "_")), renaming(nil), false}
}

type renamed struct {
	cloud.Camel
	paths map[string]string
}

func renaming(paths map[string]string) func(*value.Value) cloud.Attributes {
	return func(properties *value.Value) cloud.Attributes { return renamed{cloud.Camel{Value: properties}, paths} }
}

func (r renamed) Attribute(name string) *value.Value {
	return r.Camel.Attribute(cmp.Or(r.paths[name], name))
}

func (l *loader) declareCloud(r *resource) {
	edge := l.edge(r)
	if catalog.Native(r.id.token).SideEffects && !r.isLeaving() {
		l.ctx.Violation(graph.Violation{Code: graph.CommandResource, Subject: r.id.name, At: r.at})
	}
	p, t := l.providerOf(r), translate(l.ctx.Catalog(), r.id.token)
	inputs := l.linked(r)
	attributes, drawn := l.attributes(r, t, inputs)
	declaration := &cloud.Resource{
		Type: t.common, Attributes: attributes, Origin: l.ctx.Unit.ID + " " + r.urn, Unit: l.ctx.Unit.ID,
		Account: p.account, Region: p.region,
		ID: usableID(r, t, attributes), Lookup: r.isRead(), Ignored: ignoredPaths(r.state),
		DefaultLabels: p.setting(packages[p.pkg].defaultLabels), IgnoredLabels: p.ignoredLabels(),
		Imported: edge.Adopts, ProviderMajor: bridgedMajor(r, p), KeepsDrift: p.pkg == "aws-native",
		FormatAttribute: cloud.CamelName,
	}
	if old := r.old.Get("inputs"); r.action == graph.Replace && old.IsSet() {
		declaration.Before = t.read(clean(old))
	}
	if all := inputs.Get("tagsAll"); all.Kind() == value.Map {
		declaration.DefaultLabels = all
	}
	edge.Labels, edge.ScopeHint = &graph.Labels{Site: p.labelSite()}, p.setting("profile").Text()
	key := cloud.Declare(l.ctx, declaration, edge).Key
	l.keys[r.urn] = key
	if drawn != "" {
		l.drawn[drawn] = key
	}
}

// attributes completes the identity from the outputs, and hides a drawn name, which it also returns.
func (l *loader) attributes(
	r *resource, t translation, inputs *value.Value,
) (attributes cloud.Attributes, drawn string) {
	overlay := cloud.Overlay{Values: map[string]*value.Value{}, Under: t.read(inputs)}
	outputs := t.read(clean(r.outputs()))
	for _, name := range slices.Concat(t.common.Identity, t.common.Provider.Account) {
		input := overlay.Under.Attribute(name)
		switch {
		case !input.IsSet() && (r.isRead() || !slices.Contains(t.common.Optional, name)):
			overlay.Values[name] = outputs.Attribute(name).Or(nil)
		case r.isDrawn(input.Text()):
			overlay.Values[name], drawn = value.NewUnknown(""), input.Text()
		}
	}
	return overlay, drawn
}

// usableID withholds an id that may be secret: an id often repeats the name, and that of a random
// value is the value.
func usableID(r *resource, t translation, attributes cloud.Attributes) *value.Value {
	if !t.listed || slices.ContainsFunc(t.common.Identity, func(name string) bool {
		return attributes.Attribute(name).IsSecret()
	}) {
		return nil
	}
	return r.providerID()
}

var referenceSuffix = regexp.MustCompile(`_(id|arn|name|identifier)$`)

// linked returns a resource's inputs, with those that name another resource marked as references.
func (l *loader) linked(r *resource) *value.Value {
	inputs := clean(r.state.Get("inputs"))
	for name, input := range inputs.Fields() {
		if key, ok := l.drawn[input.Text()]; ok {
			inputs = inputs.With(value.FromTerm(key.Name).Naming(key), name)
			continue
		}
		sources := r.state.Get("propertyDependencies", name).Texts()
		if len(sources) != 1 || input.Kind() != value.Unknown || input.IsSecret() {
			continue
		}
		// The input may be any function of its source, so only one that is called after it counts.
		if key := l.keys[sources[0]]; strings.HasSuffix(key.Kind,
			"_"+referenceSuffix.ReplaceAllString(cloud.SnakeName(name), "")) {
			inputs = inputs.With(input.Naming(key), name)
		}
	}
	return inputs
}
