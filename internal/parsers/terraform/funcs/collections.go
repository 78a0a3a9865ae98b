package funcs

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

var errArgument = errors.New("an argument is not of a kind that the function takes")

func collectionFunctions() table {
	dynamic, anyList := cty.DynamicPseudoType, cty.List(cty.DynamicPseudoType)
	lookupSpec, coalesceSpec := specify(dynamic, lookup, dynamic, cty.String), specify(dynamic, coalesce)
	lookupSpec.VarParam, coalesceSpec.VarParam = anything(), anything()
	return table{
		"alltrue":   define(cty.Bool, decidedBy(false), cty.List(cty.Bool)),
		"anytrue":   define(cty.Bool, decidedBy(true), cty.List(cty.Bool)),
		"coalesce":  function.New(coalesceSpec),
		"distinct":  defineWhole(anyList, distinct, anyList),
		"index":     define(cty.Number, index, dynamic, dynamic),
		"length":    define(cty.Number, length, dynamic),
		"lookup":    function.New(lookupSpec),
		"matchkeys": defineWhole(anyList, matchKeys, anyList, anyList, anyList),
		"one":       define(dynamic, one, dynamic),
		"sum":       defineWhole(cty.Number, sum, dynamic),
		"transpose": defineWhole(cty.Map(cty.List(cty.String)), transpose, cty.Map(cty.List(cty.String))),
	}
}

// defineWhole returns a function whose result is unknown unless every part of every argument is known.
func defineWhole(result cty.Type, compute body, parameters ...cty.Type) function.Function {
	return define(result, func(args []cty.Value) (cty.Value, error) {
		if slices.ContainsFunc(args, func(arg cty.Value) bool { return !arg.IsWhollyKnown() }) {
			return cty.UnknownVal(result), nil
		}
		return compute(args)
	}, parameters...)
}

// decidedBy returns the body for a list of booleans whose result is decisive as soon as one item is.
// Null counts as false.
func decidedBy(decisive bool) body {
	return func(args []cty.Value) (cty.Value, error) {
		result := cty.BoolVal(!decisive)
		for _, item := range args[0].AsValueSlice() {
			if !item.IsKnown() {
				result = cty.UnknownVal(cty.Bool)
			} else if (!item.IsNull() && item.True()) == decisive {
				return cty.BoolVal(decisive), nil
			}
		}
		return result, nil
	}
}

// coalesce differs from cty's in that it also skips empty strings.
func coalesce(args []cty.Value) (cty.Value, error) {
	types := make([]cty.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type()
	}
	common := Unify(types)
	if common == cty.NilType {
		return cty.NilVal, errArgument
	}
	for _, arg := range args {
		converted, err := Convert(arg, common)
		switch {
		case err != nil:
			return cty.NilVal, err
		case !converted.IsKnown():
			return cty.UnknownVal(common), nil
		case !converted.IsNull() && !converted.RawEquals(cty.StringVal("")):
			return converted, nil
		}
	}
	return cty.NilVal, errors.New("every argument is null or empty")
}

// distinct replaces cty's, which takes quadratic time.
func distinct(args []cty.Value) (cty.Value, error) {
	element := args[0].Type().ElementType()
	seen := cty.NewValueSet(element)
	var items []cty.Value
	for _, item := range args[0].AsValueSlice() {
		if !seen.Has(item) {
			seen.Add(item)
			items = append(items, item)
		}
	}
	return listOf(element, items), nil
}

func isSequence(t cty.Type) bool { return t.IsListType() || t.IsTupleType() }

func index(args []cty.Value) (cty.Value, error) {
	if !isSequence(args[0].Type()) {
		return cty.NilVal, errArgument
	}
	for i, item := range args[0].AsValueSlice() {
		if equal := item.Equals(args[1]); !equal.IsKnown() {
			return cty.UnknownVal(cty.Number), nil
		} else if equal.True() {
			return cty.NumberIntVal(int64(i)), nil
		}
	}
	return cty.NilVal, errors.New("the list does not hold the item")
}

func length(args []cty.Value) (cty.Value, error) {
	switch t := args[0].Type(); {
	case t == cty.String:
		return stdlib.Strlen(args[0])
	case t.IsObjectType():
		return cty.NumberIntVal(int64(len(t.AttributeTypes()))), nil
	case t.IsCollectionType() || t.IsTupleType():
		return args[0].Length(), nil
	default:
		return cty.NilVal, errArgument
	}
}

// lookup differs from cty's in that the default is optional and may be null or unknown, and in that
// other entries may be unknown.
func lookup(args []cty.Value) (cty.Value, error) {
	collection, key, t := args[0], args[1], args[0].Type()
	if len(args) > 3 || !t.IsObjectType() && !t.IsMapType() {
		return cty.NilVal, errArgument
	}
	fallback, err := cty.NilVal, errors.New("the map does not hold the key")
	if len(args) == 3 {
		fallback, err = args[2], nil
	}
	if t.IsObjectType() {
		if t.HasAttribute(key.AsString()) {
			return collection.GetAttr(key.AsString()), nil
		}
		return fallback, err
	}
	if err == nil {
		if fallback, err = convert.Convert(fallback, t.ElementType()); err != nil {
			return cty.NilVal, err
		}
	}
	if collection.HasIndex(key).True() {
		return collection.Index(key), nil
	}
	return fallback, err
}

func matchKeys(args []cty.Value) (cty.Value, error) {
	common, _ := convert.UnifyUnsafe([]cty.Type{args[1].Type(), args[2].Type()})
	if common == cty.NilType || args[0].LengthInt() != args[1].LengthInt() {
		return cty.NilVal, errArgument
	}
	keys, keysErr := convert.Convert(args[1], common)
	sought, soughtErr := convert.Convert(args[2], common)
	if err := errors.Join(keysErr, soughtErr); err != nil {
		return cty.NilVal, err
	}
	wanted := cty.NewValueSet(sought.Type().ElementType())
	for _, key := range sought.AsValueSlice() {
		wanted.Add(key)
	}
	values := args[0].AsValueSlice()
	var matches []cty.Value
	for i, key := range keys.AsValueSlice() {
		if wanted.Length() > 0 && wanted.Has(key) {
			matches = append(matches, values[i])
		}
	}
	return listOf(args[0].Type().ElementType(), matches), nil
}

func one(args []cty.Value) (cty.Value, error) {
	collection, t := args[0], args[0].Type()
	switch {
	case !isSequence(t) && !t.IsSetType():
		return cty.NilVal, errArgument
	case !collection.Length().IsKnown():
		return cty.DynamicVal, nil
	case collection.LengthInt() > 1:
		return cty.NilVal, errors.New("the collection holds more than one item")
	case collection.LengthInt() == 1:
		return collection.AsValueSlice()[0], nil
	case t.IsTupleType():
		return cty.NullVal(cty.DynamicPseudoType), nil
	default:
		return cty.NullVal(t.ElementType()), nil
	}
}

func sum(args []cty.Value) (cty.Value, error) {
	if t := args[0].Type(); !isSequence(t) && !t.IsSetType() || args[0].LengthInt() == 0 {
		return cty.NilVal, errArgument
	}
	total := cty.Zero
	for _, item := range args[0].AsValueSlice() {
		number, err := convert.Convert(item, cty.Number)
		if err != nil || number.IsNull() {
			return cty.NilVal, errArgument
		}
		total = total.Add(number)
	}
	return total, nil
}

func transpose(args []cty.Value) (cty.Value, error) {
	keysOf := map[string][]cty.Value{}
	for key, list := range args[0].Elements() {
		if list.IsNull() {
			return cty.NilVal, errArgument
		}
		for _, item := range list.AsValueSlice() {
			if item.IsNull() {
				return cty.NilVal, errArgument
			}
			keysOf[item.AsString()] = append(keysOf[item.AsString()], key)
		}
	}
	if len(keysOf) == 0 {
		return cty.MapValEmpty(cty.List(cty.String)), nil
	}
	lists := make(map[string]cty.Value, len(keysOf))
	for item, keys := range keysOf {
		lists[item] = cty.ListVal(keys)
	}
	return cty.MapVal(lists), nil
}
