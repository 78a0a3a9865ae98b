package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

// A typeIn is a type with the file in which its names are looked up.
type typeIn struct {
	*syntax.Type
	home *deployment
}

// expandTypes returns the types, with all that they name or unite.
func expandTypes(types ...typeIn) (all []typeIn) {
	seen := map[*syntax.Type]bool{nil: true}
	var visit func(t typeIn)
	visit = func(t typeIn) {
		if seen[t.Type] {
			return
		}
		seen[t.Type], all = true, append(all, t)
		for _, member := range t.AnyOf {
			visit(typeIn{member, t.home})
		}
		visit(t.named())
	}
	for _, t := range types {
		visit(t)
	}
	return all
}

// named returns the type that a type refers to. It is zero when there is none.
func (t typeIn) named() typeIn {
	if len(t.Name) == 0 {
		return typeIn{}
	}
	home, name, rest := t.home, t.Name[0], t.Name[1:]
	if imported, ok := home.template.Imports[name]; ok {
		home, name = home.library(imported), imported.Name
		if name == "" && len(rest) > 0 {
			name, rest = rest[0], rest[1:]
		}
	}
	found := home.template.Types[name]
	for _, key := range rest {
		found = memberType(found, key)
	}
	return typeIn{found, home}
}

func memberType(t *syntax.Type, key string) *syntax.Type {
	if t == nil {
		return nil
	}
	for name, field := range t.Fields {
		if strings.EqualFold(name, key) && (name == key || t.Fields[key] == nil) {
			return field
		}
	}
	return t.Rest
}

func (d *deployment) anyType(t *syntax.Type, test func(*syntax.Type) bool) bool {
	return slices.ContainsFunc(expandTypes(typeIn{t, d}), func(each typeIn) bool { return test(each.Type) })
}

// conceal drops the parts of a value that its type calls secure. place names the value within the deployment.
func (d *deployment) conceal(v *value.Value, t *syntax.Type, place string) *value.Value {
	return concealed(d.bounded(v), []typeIn{{t, d}}, d.Unit+" "+d.prefix()+place)
}

func concealed(v *value.Value, types []typeIn, origin string) *value.Value {
	types = expandTypes(types...)
	if slices.ContainsFunc(types, func(t typeIn) bool { return t.Secure }) {
		// That nothing was given is no secret, and decides conditions such as !empty(password).
		if v.IsSecret() || funcs.Call("empty", v).IsTrue() {
			return v
		}
		return value.NewSecretOf(origin)
	}
	if v.Len() == 0 || !slices.ContainsFunc(types, func(t typeIn) bool { return t.Rest != nil || len(t.Fields) > 0 }) {
		return v
	}
	member := func(key string, item *value.Value) *value.Value {
		inner := lists.Map(types, func(t typeIn) typeIn { return typeIn{memberType(t.Type, key), t.home} })
		return concealed(item, inner, funcs.Origin(funcs.Derive("part", value.NewString(origin), value.NewString(key))))
	}
	if v.Kind() == value.List {
		items := slices.Clone(v.Items())
		for i := range items {
			items[i] = member(strconv.Itoa(i), items[i])
		}
		return funcs.NewList(items, funcs.IsOpen(v))
	}
	var object funcs.ObjectBuilder
	for key, item := range v.Fields() {
		object.Set(value.NewString(key), member(key, item))
	}
	if funcs.IsOpen(v) {
		return object.Object().Opened()
	}
	return object.Object()
}
