package main

import (
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// A body is the configuration of a resource. It maps dotted names to the values of arguments, and to the number of
// times that a block is written. A block with anything in it is written once by default.
type body map[string]cty.Value

func (b body) with(name string, v cty.Value) body {
	changed := maps.Clone(b)
	changed[name] = v
	return changed
}

// bodyOf reads arguments from text. Commas part the items of a list, a block takes any text, and A|B is A.
func bodyOf(block *tfjson.SchemaBlock, texts map[string]string) body {
	b := body{}
	for name, text := range texts {
		b[name] = cty.NumberIntVal(1)
		if attribute, _ := find(block, name); attribute != nil {
			text, _, _ = strings.Cut(text, "|")
			b[name] = parse(text, attribute.AttributeType)
		}
	}
	return b
}

func parse(text string, t cty.Type) cty.Value {
	v := cty.StringVal(text)
	if t.IsCollectionType() {
		var items []cty.Value
		for item := range strings.SplitSeq(text, ",") {
			items = append(items, cty.StringVal(item))
		}
		v = cty.TupleVal(items)
	}
	converted, err := convert.Convert(v, t)
	if err != nil {
		return cty.NullVal(t)
	}
	return converted
}

func (b body) count(name string, nested *tfjson.SchemaBlockType) int {
	if v, stated := b[name]; stated {
		count, _ := v.AsBigFloat().Int64()
		return int(count)
	}
	for other := range b {
		if strings.HasPrefix(other, name+".") {
			return max(1, int(nested.MinItems))
		}
	}
	return int(nested.MinItems)
}

// A filler gives the value of a required argument in the nth block of its kind.
type filler func(name string, t cty.Type, nth int) cty.Value

// value takes the prefix of the block's names. What the body sets goes to the first of several blocks.
func (b body) value(block *tfjson.SchemaBlock, t cty.Type, prefix string, nth int, fill filler) cty.Value {
	values := map[string]cty.Value{}
	for name, attribute := range block.Attributes {
		v, stated := b[prefix+name]
		switch {
		case stated && nth == 0:
		case attribute.Required || stated && !v.IsNull():
			v = fill(prefix+name, attribute.AttributeType, nth)
		default:
			v = cty.NullVal(attribute.AttributeType)
		}
		values[name] = v
	}
	for name, nested := range block.NestedBlocks {
		whole := t.AttributeType(name)
		each := whole
		if whole.IsCollectionType() {
			each = whole.ElementType()
		}
		var items []cty.Value
		for i := range b.count(prefix+name, nested) {
			items = append(items, b.value(nested.Block, each, prefix+name+".", nth+i, fill))
		}
		values[name] = collect(whole, items)
	}
	return cty.ObjectVal(values)
}

// collect makes a list or set of the items, or takes the only one for a single block.
func collect(t cty.Type, items []cty.Value) cty.Value {
	switch {
	case t.IsListType() && len(items) == 0:
		return cty.ListValEmpty(t.ElementType())
	case t.IsSetType() && len(items) == 0:
		return cty.SetValEmpty(t.ElementType())
	case t.IsListType():
		return cty.ListVal(items)
	case t.IsSetType():
		return cty.SetVal(items)
	case len(items) == 0:
		return cty.NullVal(t)
	default:
		return items[0]
	}
}

func itemsOf(v cty.Value) []cty.Value {
	switch {
	case v.IsNull() || !v.IsKnown():
		return nil
	case v.Type().IsObjectType():
		return []cty.Value{v}
	default:
		return v.AsValueSlice()
	}
}

// valueAt follows a dotted name through the first of each block.
func valueAt(v cty.Value, name string) cty.Value {
	for step := range strings.SplitSeq(name, ".") {
		items := itemsOf(v)
		if len(items) == 0 {
			return v
		}
		v = items[0].GetAttr(step)
	}
	return v
}

// propose does what Terraform does before it asks for a plan: a computed argument that is not set keeps its value.
func propose(block *tfjson.SchemaBlock, prior, config cty.Value) cty.Value {
	values := config.AsValueMap()
	if len(values) == 0 {
		return config
	}
	for name, attribute := range block.Attributes {
		if attribute.Computed && values[name].IsNull() {
			values[name] = prior.GetAttr(name)
		}
	}
	for name, nested := range block.NestedBlocks {
		old, items := itemsOf(prior.GetAttr(name)), itemsOf(values[name])
		for i, item := range items {
			match := i
			if nested.NestingMode == tfjson.SchemaNestingModeSet {
				match = slices.IndexFunc(old, func(was cty.Value) bool { return agrees(nested.Block, was, item) })
			}
			if match >= 0 && match < len(old) {
				items[i] = propose(nested.Block, old[match], item)
			}
		}
		values[name] = collect(values[name].Type(), items)
	}
	return cty.ObjectVal(values)
}

func agrees(block *tfjson.SchemaBlock, prior, config cty.Value) bool {
	for name := range block.Attributes {
		if v := config.GetAttr(name); !v.IsNull() && !v.RawEquals(prior.GetAttr(name)) {
			return false
		}
	}
	return true
}

// applied turns a planned value into a state. What the cloud would compute is zero, or null if useNull is set.
func applied(v cty.Value, useNull bool) cty.Value {
	t := v.Type()
	switch {
	case v.IsWhollyKnown():
		return v
	case v.IsKnown() && t.IsObjectType():
		values := v.AsValueMap()
		for name, field := range values {
			values[name] = applied(field, useNull)
		}
		return cty.ObjectVal(values)
	case t.IsListType() || t.IsSetType():
		items := itemsOf(v)
		for i, item := range items {
			items[i] = applied(item, useNull)
		}
		return collect(t, items)
	case useNull:
		return cty.NullVal(t)
	case t.IsMapType():
		return cty.MapValEmpty(t.ElementType())
	case t == cty.String:
		return cty.StringVal("")
	default:
		return parse("0", t)
	}
}
