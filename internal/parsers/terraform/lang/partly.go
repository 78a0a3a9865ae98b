package lang

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// partly calls a function whose arguments hold unknown values or references, and keeps what can be
// kept of them. It returns nil when it has nothing to add to calling the function or giving up.
func partly(name string, f function.Function, args []*Value) *Value {
	switch name {
	case "merge":
		return merge(args)
	case "concat":
		return concat(args)
	case "coalesce", "coalescelist":
		return coalesce(args)
	case "format":
		return format(f, args)
	case "slice", "reverse", "zipmap", "element", "chunklist", "setproduct":
		return rearrange(name, f, args)
	}
	switch {
	case name == "join" && len(args) == 2:
		return join(args[1], args[0])
	case name == "contains" && len(args) == 2:
		return contains(args[0], args[1])
	case len(args) == 1:
		return partlyOne(name, f, args[0].solid())
	default:
		return nil
	}
}

func partlyOne(name string, f function.Function, v *Value) *Value {
	switch name {
	case "tostring":
		return v.Convert(cty.String, nil)
	case "tolist":
		return v.Convert(cty.List(cty.DynamicPseudoType), nil)
	case "toset":
		return v.Convert(cty.Set(cty.DynamicPseudoType), nil)
	case "tomap":
		return v.Convert(cty.Map(cty.DynamicPseudoType), nil)
	case "jsonencode", "yamlencode":
		return encode(f, v)
	case "jsondecode", "yamldecode", "trimspace", "chomp":
		return onDraft(f, v)
	}
	if !v.isCollection() {
		return nil
	}
	return onCollection(name, v)
}

func onCollection(name string, v *Value) *Value {
	switch {
	case name == "length" && !v.open:
		return Int(len(v.items))
	case name == "keys" && v.kind == mapKind:
		keys := make([]*Value, len(v.keys))
		for i, key := range v.keys {
			keys[i] = String(key)
		}
		return v.like(keys, v.open)
	case name == "values" && v.kind == mapKind:
		return v.like(v.items, v.open)
	case !v.isSequence():
		return nil
	case name == "flatten":
		return flatten(v)
	case name == "one" && len(v.items) == 1 && !v.open:
		return v.items[0]
	case name == "one" && len(v.items) == 1 && v.tentative:
		return derive(name, v).edited(func(c *Value) { c.indirect = v.items[0].indirect })
	case name == "compact":
		return compact(v)
	case name == "distinct" && !v.open:
		return distinctIDs(v)
	default:
		return nil
	}
}

// like returns a list that is as tentative as v.
func (v *Value) like(items []*Value, open bool) *Value {
	if v.tentative {
		return List(items...).Tentative(nil, nil)
	}
	return List(items...).openedIf(open)
}

// merge keeps every known key. A later map that is not all known may replace any earlier value.
func merge(args []*Value) *Value {
	entries, open := map[string]*Value{}, false
	for _, arg := range args {
		arg = arg.solid()
		if arg.kind != mapKind && arg.kind != unknownKind && !arg.IsNull() {
			return failure
		}
		if arg.IsOpen() {
			open = true
			for key, earlier := range entries {
				entries[key] = derive("merge "+key, earlier, arg)
			}
		}
		for i, key := range arg.keys {
			if !arg.tentative {
				entries[key] = arg.items[i]
			}
		}
	}
	return Map(entries).openedIf(open).boundedBy(args)
}

func concat(args []*Value) *Value {
	var items []*Value
	open := false
	for _, arg := range args {
		if arg.kind != listKind && arg.kind != unknownKind {
			return nil
		}
		open = open || arg.IsOpen()
		if !arg.tentative {
			items = append(items, arg.items...)
		}
	}
	return List(items...).openedIf(open)
}

// flatten leaves out an unknown item, which may be a list of any length.
func flatten(v *Value) *Value {
	var items []*Value
	open := v.open
	for _, item := range v.items {
		switch {
		case item.isSequence() && !item.tentative:
			inner := flatten(item)
			items, open = append(items, inner.items...), open || inner.open
		case item.tentative || item.kind == unknownKind && !item.filled && item.text == "":
			open = true
		default:
			items = append(items, item)
		}
	}
	return v.like(items, open)
}

func compact(v *Value) *Value {
	var items []*Value
	open := v.open
	for _, item := range v.items {
		if text, known := item.Text(); text != "" || item.filled {
			items = append(items, item.Convert(cty.String, nil))
		} else if !known && !item.IsNull() {
			open = true
		}
	}
	return v.like(items, open)
}

// distinctIDs is nil unless every item is an id, which equals no other resource's.
func distinctIDs(v *Value) *Value {
	var items []*Value
	seen := map[string]bool{}
	for _, item := range v.items {
		id, isID := item.AssignedID()
		if !isID {
			return nil
		}
		if !seen[id] {
			items, seen[id] = append(items, item), true
		}
	}
	return v.like(items, false)
}

func coalesce(args []*Value) *Value {
	for _, arg := range args {
		text, _ := arg.Text()
		switch {
		case arg.filled, text != "" && arg.exact().Type() == cty.String, len(arg.items) > 0 && !arg.tentative:
			return arg
		case arg.IsNull(), arg.kind == scalarKind && text == "":
		default:
			return nil
		}
	}
	return nil
}

func contains(list, wanted *Value) *Value {
	if !list.isSequence() || list.tentative {
		return nil
	}
	for _, item := range list.items {
		if same, _ := equal(item, wanted).Bool(); same {
			return boolean(true)
		}
	}
	return nil
}

func join(list, separator *Value) *Value {
	if list.IsOpen() || !list.isSequence() {
		joined := derive("join", list, separator)
		if text, known := separator.Text(); known && text == "" && list.tentative && len(list.items) == 1 {
			joined.indirect = list.items[0].indirect
		}
		return joined
	}
	if len(list.items) == 1 && list.items[0].kind == scalarKind {
		return list.items[0].Convert(cty.String, nil)
	}
	var parts []*Value
	for i, item := range list.items {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, item)
	}
	return concatenate(parts)
}

// otherVerb matches a verb of format that does more than insert a string.
var otherVerb = regexp.MustCompile(`%[^s%]`)

func format(f function.Function, args []*Value) *Value {
	if len(args) == 0 {
		return nil
	}
	if pattern, known := args[0].Text(); !known || otherVerb.MatchString(strings.ReplaceAll(pattern, "%%", "")) {
		return nil
	}
	spelled := slices.Clone(args)
	for i, arg := range args {
		if arg.kind == unknownKind {
			spelled[i] = &Value{whole: cty.StringVal(arg.standIn())}
		} else if !arg.known {
			return nil
		}
	}
	return apply(f, spelled...).tainted(args...)
}

// tainted passes the secrecy and provenance of inputs on to the unknown parts of a result.
func (v *Value) tainted(inputs ...*Value) *Value {
	switch {
	case v.known || v.failed:
		return v
	case v.isCollection():
		return v.mapped(func(_ int, item *Value) *Value { return item.tainted(inputs...) })
	}
	return v.edited(func(c *Value) {
		for _, input := range inputs {
			c.absorb(input)
		}
	})
}

// onDraft applies a function to a partly known string, stand-ins and all.
func onDraft(f function.Function, v *Value) *Value {
	if v.text == "" {
		return nil
	}
	if result := apply(f, &Value{whole: cty.StringVal(v.text)}); !result.failed {
		return result.tainted(v)
	}
	return nil
}

// encode spells unknown leaves as stand-ins, and what an open collection may hold as one more of them.
func encode(f function.Function, v *Value) *Value {
	v = v.Frozen()
	if v.known || v.kind == unknownKind {
		return nil
	}
	return apply(f, &Value{whole: v.withStandIns()}).tainted(v)
}

func (v *Value) withStandIns() cty.Value {
	switch {
	case v.known:
		return v.exact()
	case v.kind == unknownKind || v.tentative || v.open && v.isSequence():
		return cty.StringVal(v.standIn())
	case v.kind == mapKind:
		attributes := map[string]cty.Value{}
		for i, key := range v.keys {
			attributes[key] = v.items[i].withStandIns()
		}
		if v.open {
			attributes[v.standIn()] = cty.StringVal(v.standIn())
		}
		return cty.ObjectVal(attributes)
	}
	elements := make([]cty.Value, len(v.items))
	for i, item := range v.items {
		elements[i] = item.withStandIns()
	}
	return cty.TupleVal(elements)
}

// rearrange calls a function that only moves the elements of lists about. It is given their numbers.
func rearrange(name string, f function.Function, args []*Value) *Value {
	var moved []*Value
	numbered := slices.Clone(args)
	for i, arg := range args {
		if name == "zipmap" && i == 0 || !arg.isSequence() {
			if !arg.known {
				return nil
			}
			continue
		}
		if arg.open || arg.kind == setKind {
			return nil
		}
		numbers := make([]*Value, len(arg.items))
		for j, item := range arg.items {
			numbers[j], moved = Int(len(moved)), append(moved, item)
		}
		numbered[i] = List(numbers...)
	}
	var restore func(int, *Value) *Value
	restore = func(_ int, v *Value) *Value {
		if v.isCollection() {
			return v.mapped(restore)
		}
		text, _ := v.Text()
		if i, err := strconv.Atoi(text); err == nil {
			return moved[i]
		}
		return v
	}
	if result, err := invoke(f, numbered); err == nil {
		return restore(0, result)
	}
	return nil
}
