package lang

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/terraform/funcs"
	"github.com/ownlint/ownlint/internal/value"
)

const (
	bytesPerElement = 16
	maxTextBytes    = limits.TerraformValueSize * bytesPerElement
	// largestExponent keeps numbers such as 1e999999999 from ever being spelled out.
	largestExponent = 4096
)

// oversized stands for a value that was not built because it is past the limit.
var oversized = &Value{size: limits.TerraformValueSize + 1}

// FromCty converts a cty value. A marked value is a secret.
func FromCty(exact cty.Value) *Value {
	switch {
	case exact.IsMarked():
		return Secret()
	case !exact.IsKnown():
		return Unknown("")
	case exact.Type() == cty.Bool && !exact.IsNull():
		return boolean(exact == cty.True)
	}
	v := newScalar(exact)
	switch t := exact.Type(); {
	case exact.IsNull():
		v.kind = nullKind
	case t == cty.String && value.HasStandIn(exact.AsString()):
		return FromDraft(exact.AsString())
	case t == cty.String:
		v.size += len(exact.AsString()) / bytesPerElement
	case t == cty.Number:
		if exponent := exact.AsBigFloat().MantExp(nil); max(exponent, -exponent) > largestExponent {
			return Unknown("")
		}
	case exact.CanIterateElements():
		v.fill()
	default:
		return Unknown("")
	}
	return v
}

func (v *Value) fill() {
	switch t := v.exact().Type(); {
	case t.IsSetType():
		v.kind = setKind
	case t.IsListType() || t.IsTupleType():
		v.kind = listKind
	default:
		v.kind = mapKind
	}
	count := v.whole.LengthInt()
	v.items = slices.Grow(v.items, count)
	if v.kind == mapKind {
		v.keys = slices.Grow(v.keys, count)
	}
	for key, element := range v.whole.Elements() {
		item := FromCty(element)
		if v.kind == mapKind && value.HasStandIn(key.AsString()) {
			v.open, v.known = true, false
			continue
		}
		if v.kind == mapKind {
			v.keys = append(v.keys, key.AsString())
		}
		v.items, v.size, v.known = append(v.items, item), v.size+item.size, v.known && item.known
	}
	v.plain = v.known
}

// Export returns the value in the form that parsers share. place names what has no origin.
func (v *Value) Export(place string) *value.Value { return v.Frozen().Named(place).export() }

func (v *Value) export() *value.Value {
	exported := v.exportContent()
	if v.open {
		exported = exported.Opened()
	}
	if v.ref != nil && !v.indirect && !v.secret {
		exported = exported.Naming(*v.ref)
	}
	return exported
}

var exportedNull = value.NewNull()

func (v *Value) exportContent() *value.Value {
	switch {
	case v.kind == nullKind:
		return exportedNull
	case v.kind == scalarKind:
		return v.exportScalar()
	case v.isSequence():
		items := make([]*value.Value, len(v.items))
		for i, item := range v.items {
			items[i] = item.export()
		}
		return value.NewList(items...)
	case v.kind == mapKind:
		fields := make([]value.Field, len(v.items))
		for i, item := range v.items {
			fields[i] = value.Field{Key: v.keys[i], Value: item.export()}
		}
		return value.NewMap(fields...)
	case v.text != "" && (!v.secret || isDocument(v.text)):
		return value.NewString(v.text)
	case v.secret && v.text != "":
		return value.NewSecretOf(digest(v.text)) // the text around a secret may tell too much
	case v.secret:
		return value.NewSecretOf(v.origin)
	default:
		return value.NewUnknown(v.origin)
	}
}

// isDocument recognises YAML or JSON, of which only the leaves that hold a secret are secret.
func isDocument(text string) bool {
	return strings.Contains(text, "\n") || strings.HasPrefix(text, "{")
}

func (v *Value) exportScalar() *value.Value {
	text, known := v.Text()
	switch t := v.exact().Type(); {
	case !known:
		return value.NewUnknown("")
	case t == cty.Bool:
		return value.NewBool(v.whole == cty.True)
	case t == cty.Number:
		return value.NewNumber(text)
	default:
		return value.NewString(text)
	}
}

// Import is the inverse of Export.
func Import(from *value.Value) *Value {
	v := importContent(from)
	if key, ok := from.Ref(); ok {
		return v.Naming(key)
	}
	return v
}

func importContent(from *value.Value) *Value {
	switch from.Kind() {
	case value.Null:
		return Null
	case value.Bool:
		return boolean(from.IsTrue())
	case value.Number:
		return convertExact(String(from.Raw()), cty.Number).tolerated()
	case value.String:
		return FromDraft(from.Raw())
	case value.List:
		items := make([]*Value, from.Len())
		for i, item := range from.Items() {
			items[i] = Import(item)
		}
		return List(items...).openedIf(from.IsOpen())
	case value.Map:
		entries := map[string]*Value{}
		for key, item := range from.Fields() {
			entries[key] = Import(item)
		}
		return Map(entries).openedIf(from.IsOpen())
	default:
		return &Value{origin: strings.TrimSpace(from.Term("", "").Text), secret: from.IsSecret()}
	}
}

func convertExact(v *Value, want cty.Type) *Value {
	converted, err := funcs.Convert(v.exact(), want)
	if err != nil {
		return failure
	}
	return FromCty(converted)
}

// Convert applies a variable's type, and the defaults of its optional attributes, which may be nil.
func (v *Value) Convert(want cty.Type, defaults *typeexpr.Defaults) *Value {
	switch {
	case v.kind == unknownKind && !v.failed && v.textual != (want == cty.String) && want.IsPrimitiveType():
		return v.edited(func(c *Value) { c.textual = want == cty.String })
	case want == cty.DynamicPseudoType || v.kind == unknownKind,
		v.plain && defaults == nil && v.exact().Type().Equals(want):
		return v
	case v.plain && defaults != nil:
		return convertExact(&Value{whole: defaults.Apply(v.exact())}, want)
	case v.plain:
		return convertExact(v, want)
	case v.kind == scalarKind && want.IsPrimitiveType():
		return convertExact(v, want).edited(func(c *Value) { c.ref, c.indirect, c.plain = v.ref, v.indirect, false })
	case want.IsObjectType() && v.isMapping():
		return v.convertObject(want, defaults)
	case want.IsTupleType() && v.isSequence():
		return v
	case want.IsMapType() && v.isMapping(), (want.IsListType() || want.IsSetType()) && v.isSequence():
		converted := v.solid().mapped(func(_ int, item *Value) *Value {
			return item.Convert(want.ElementType(), childDefaults(defaults, ""))
		})
		return converted.retyped(want)
	default:
		return failure
	}
}

// retyped turns a tuple or object whose elements are converted into the wanted kind of collection.
func (v *Value) retyped(want cty.Type) *Value {
	switch {
	case v.failed:
		return v
	case want.IsSetType():
		return v.asSet()
	case v.kind == setKind && !v.known:
		return derive("tolist", v)
	}
	return v.edited(func(c *Value) {
		if c.kind == setKind {
			c.kind = listKind
		}
		if !c.known {
			return
		}
		if exact, err := funcs.Convert(c.exact(), want); err == nil {
			c.whole, c.assembly = exact, nil
		}
	})
}

// asSet drops repeats. Unknown elements may repeat others, so a set that holds any is open.
func (v *Value) asSet() *Value {
	var known, unknown []*Value
	for _, item := range v.items {
		if item.known {
			known = append(known, item)
		} else {
			unknown = append(unknown, item)
		}
	}
	set := convertExact(List(known...), cty.Set(cty.DynamicPseudoType))
	if set.failed {
		return derive("toset", v)
	}
	set = set.edited(func(c *Value) { c.items, c.tentative = slices.Concat(c.items, unknown), v.tentative })
	references := map[int][]*Value{}
	for _, item := range known {
		if !item.plain {
			hash := item.exact().Hash()
			references[hash] = append(references[hash], item)
		}
	}
	for i, item := range set.items {
		if len(references) == 0 || !item.known {
			break
		}
		for _, named := range references[item.exact().Hash()] {
			if item.exact().RawEquals(named.exact()) {
				set.items[i], set.plain = named, false
			}
		}
	}
	return set.openedIf(v.open || len(unknown) > 0)
}

func (v *Value) convertObject(want cty.Type, defaults *typeexpr.Defaults) *Value {
	entries := map[string]*Value{}
	for name, attributeType := range want.AttributeTypes() {
		item := v.Get(name)
		if item.failed && want.AttributeOptional(name) {
			item = Null
		}
		if defaults != nil && item.IsNull() {
			if fallback, ok := defaults.DefaultValues[name]; ok {
				item = FromCty(fallback)
			}
		}
		entries[name] = item.Convert(attributeType, childDefaults(defaults, name))
	}
	return Map(entries)
}

func childDefaults(defaults *typeexpr.Defaults, name string) *typeexpr.Defaults {
	if defaults == nil {
		return nil
	}
	return defaults.Children[name]
}
