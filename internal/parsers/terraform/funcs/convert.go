package funcs

import (
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/ownlint/ownlint/internal/lists"
)

// cty finds the type of a collection by comparing the type of each element with that of every other. Nearly all
// are equal, so the functions here show it each type once.

// Convert is cty's conversion, in linear time.
func Convert(v cty.Value, want cty.Type) (cty.Value, error) {
	if want == cty.DynamicPseudoType || want.IsPrimitiveType() && v.Type() == want {
		return v, nil
	}
	if want == cty.String {
		if text, ok := SmallInteger(v); ok {
			return cty.StringVal(text), nil
		}
	}
	if converted, ok := convertParts(v, want); ok {
		return converted, nil
	}
	return convert.Convert(v, want)
}

// SmallInteger spells a small whole number, for which cty takes microseconds. It is false for any other value.
func SmallInteger(v cty.Value) (string, bool) {
	if v.Type() != cty.Number || v.IsMarked() || !v.IsKnown() || v.IsNull() {
		return "", false
	}
	number := v.AsBigFloat()
	whole, _ := number.Int64()
	return strconv.FormatInt(whole, 10), number.IsInt() && !number.Signbit() && number.MantExp(nil) <= 32
}

// convertParts converts a collection or object part by part. It leaves anything else, and every error, to cty.
func convertParts(v cty.Value, want cty.Type) (cty.Value, bool) {
	if v.IsMarked() || !v.IsKnown() || v.IsNull() {
		return v, false
	}
	switch t := v.Type(); {
	case want.IsObjectType() && t.IsObjectType():
		return convertAttributes(v, want)
	case want.IsMapType() && (t.IsObjectType() || t.IsMapType()):
		attributes := v.AsValueMap()
		keys := slices.Sorted(maps.Keys(attributes))
		items, ok := convertAlike(lists.Map(keys, func(key string) cty.Value { return attributes[key] }), t, want)
		if !ok {
			return v, false
		}
		for i, key := range keys {
			attributes[key] = items[i]
		}
		return cty.MapVal(attributes), true
	case (want.IsListType() || want.IsSetType()) && t.IsTupleType():
		items, ok := convertAlike(v.AsValueSlice(), t, want)
		if !ok {
			return v, false
		}
		if want.IsSetType() {
			return cty.SetVal(items), true
		}
		return cty.ListVal(items), true
	default:
		return v, false
	}
}

func convertAttributes(v cty.Value, want cty.Type) (cty.Value, bool) {
	attributes := make(map[string]cty.Value, len(want.AttributeTypes()))
	for name, attributeType := range want.AttributeTypes() {
		switch {
		case v.Type().HasAttribute(name):
			converted, err := Convert(v.GetAttr(name), attributeType)
			if err != nil {
				return v, false
			}
			attributes[name] = converted
		case want.AttributeOptional(name):
			attributes[name] = cty.NullVal(attributeType.WithoutOptionalAttributesDeep())
		default:
			return v, false
		}
	}
	return cty.ObjectVal(attributes), true
}

// convertAlike converts the items for a collection, and reports whether they all came to have one type.
func convertAlike(items []cty.Value, from, collection cty.Type) ([]cty.Value, bool) {
	if len(items) == 0 {
		return nil, false
	}
	want := collection.ElementType()
	if want == cty.DynamicPseudoType {
		want = Unify(lists.Map(items, cty.Value.Type))
	}
	if want == cty.NilType || want == cty.DynamicPseudoType {
		return nil, false
	}
	if !convertEach(items, want) {
		return nil, false
	}
	// Where an any lies deeper, as in map(object({value = any})), the items must still agree on it.
	if from.IsObjectType() && want.IsObjectType() && !areAlike(items) {
		common := Unify(lists.Map(items, cty.Value.Type))
		if common == cty.NilType || !convertEach(items, common) {
			return nil, false
		}
	}
	return items, areAlike(items)
}

func convertEach(items []cty.Value, want cty.Type) bool {
	for i, item := range items {
		converted, err := Convert(item, want)
		if err != nil {
			return false
		}
		items[i] = converted
	}
	return true
}

func areAlike(items []cty.Value) bool {
	return lists.All(items[1:], func(item cty.Value) bool { return item.Type().Equals(items[0].Type()) })
}

// Unify returns the type to which values of all the types convert, or cty.NilType.
func Unify(types []cty.Type) cty.Type {
	types = distinctTypes(types)
	if len(types) == 1 {
		return types[0]
	}
	if len(types) > 1 && !lists.All(types, func(t cty.Type) bool { return sameShape(t, types[0]) }) {
		common, _ := convert.UnifyUnsafe(thinned(types))
		converts := func(t cty.Type) bool { return t.Equals(common) || convert.GetConversionUnsafe(t, common) != nil }
		if (common.IsListType() || common.IsMapType()) && lists.All(types, converts) {
			return common
		}
	}
	common, _ := convert.UnifyUnsafe(types)
	return common
}

// sameShape is true for tuples of one length and objects with the same attributes, which unify part by part.
func sameShape(a, b cty.Type) bool {
	if a.IsTupleType() && b.IsTupleType() {
		return a.Length() == b.Length()
	}
	return a.IsObjectType() && b.IsObjectType() &&
		maps.EqualFunc(a.AttributeTypes(), b.AttributeTypes(), func(_, _ cty.Type) bool { return true })
}

// thinned returns types that unify to the same list or map, if there is one, but have no repeated parts.
func thinned(types []cty.Type) []cty.Type {
	var thin, elements, attributes []cty.Type
	for _, t := range types {
		switch {
		case t.IsTupleType():
			thin, elements = append(thin, cty.EmptyTuple), append(elements, t.TupleElementTypes()...)
		case t.IsObjectType():
			thin = append(thin, cty.EmptyObject)
			for _, name := range slices.Sorted(maps.Keys(t.AttributeTypes())) {
				attributes = append(attributes, t.AttributeType(name))
			}
		default:
			thin = append(thin, t)
		}
	}
	if len(elements) > 0 {
		thin = append(thin, cty.Tuple(distinctTypes(elements)))
	}
	if len(attributes) > 0 {
		numbered := map[string]cty.Type{}
		for i, t := range distinctTypes(attributes) {
			numbered[strconv.Itoa(i)] = t
		}
		thin = append(thin, cty.Object(numbered))
	}
	return distinctTypes(thin)
}

// distinctTypes drops the repeats of the first few types. Types have no hash, so looking further would be quadratic.
func distinctTypes(types []cty.Type) (distinct []cty.Type) {
	const few = 64
	for _, t := range types {
		if !slices.ContainsFunc(distinct[:min(few, len(distinct))], t.Equals) {
			distinct = append(distinct, t)
		}
	}
	return distinct
}

// converting returns tolist, toset or tomap.
func converting(want cty.Type) function.Function {
	inner := stdlib.MakeToFunc(want)
	return around(inner, func(args []cty.Value) (cty.Value, error) {
		if converted, ok := convertParts(args[0], want); ok {
			return converted, nil
		}
		return inner.Call(args)
	})
}
