package lang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/graph"
)

// Get returns an attribute, or an element by its key or index. One that cannot exist is a failure.
func (v *Value) Get(key string) *Value {
	switch v.kind {
	case unknownKind:
		if v.failed {
			return v
		}
		return v.part(key)
	case mapKind:
		if i, found := slices.BinarySearch(v.keys, key); found {
			return v.items[i]
		}
	case listKind:
		i, err := strconv.Atoi(key)
		if err != nil || i < 0 {
			return failure
		}
		if i < len(v.items) && (!v.open || v.tentative) {
			return v.items[i]
		}
	case objectKind:
	case nullKind, scalarKind, setKind:
		return failure
	}
	if v.object != nil {
		if found := v.object.Get(key); found != nil {
			return found
		}
	}
	if v.open || v.object != nil && v.object.Open {
		return v.part(key)
	}
	return failure
}

// Field is Get for settings: it returns null for what is absent, and looks into a single block.
func (v *Value) Field(keys ...string) *Value {
	for _, key := range keys {
		if v.kind == listKind && len(v.items) > 0 {
			v = v.items[0]
		}
		if v.failed {
			return Unknown("")
		}
		v = v.Get(key)
		if v.failed {
			return Null
		}
	}
	return v
}

func (e *Env) member(collection *Value, key string) *Value {
	element := collection.Get(key)
	if collection.kind == unknownKind || collection.tentative || collection.open && element.kind == unknownKind {
		e.run.doubts++
	}
	return element
}

func (e *Env) index(collection, key *Value) *Value {
	if text, known := key.Text(); known {
		return e.member(collection, text)
	}
	if collection.kind == unknownKind || collection.tentative || key.kind == unknownKind {
		e.run.doubts++
	}
	switch {
	case key.kind != unknownKind || key.failed:
		return failure
	case collection.sample != nil && e.standsForAny(key):
		return collection.sample
	case collection.sample != nil && collection.object != nil && key.origin != "" && !key.secret:
		return collection.object.Get(key.standIn())
	default:
		return derive("index", collection, key).edited(func(c *Value) { c.ref = nil })
	}
}

// standsForAny is true for a key that runs through an unknown repetition. Any other key selects one
// instance, which need not be the one that another key selects.
func (e *Env) standsForAny(key *Value) bool {
	if key.text != "" {
		return false
	}
	for b := e.bound; b != nil; b = b.outer {
		if b.name == "count" && !b.read().Get("index").known || b.name == "each" && !b.read().Get("key").known {
			return true
		}
	}
	return strings.Contains(key.origin, anyKey) || strings.Contains(key.origin, anyValue)
}

func (e *Env) traverse(v *Value, steps hcl.Traversal) *Value {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			v = e.member(v, cty.NormalizeString(step.Name))
		case hcl.TraverseIndex:
			v = e.index(v, FromCty(step.Key))
		}
	}
	return v
}

// An Element is one turn of a count, a for_each or a dynamic block.
type Element struct {
	// Key is unknown for the one element that stands for all that are not known.
	Key, Value *Value
	// Maybe is true when the element might not exist. When lists what it is known to need.
	Maybe bool
	When  []graph.Condition
}

// Elements returns what a collection holds. If that is not all known, the last element stands for the rest.
func (v *Value) Elements() []Element {
	if elements, ok := v.eitherWay((*Value).Elements); ok {
		return elements
	}
	v = v.solid()
	elements := slices.Grow([]Element(nil), len(v.items))
	for i, item := range v.items {
		elements = append(elements, Element{Key: v.keyAt(i), Value: item, Maybe: v.tentative})
	}
	if v.IsOpen() && (!v.tentative || len(v.items) == 0) {
		elements = append(elements, v.anyElement())
	}
	return elements
}

const anyKey, anyValue = "(any key)", "(any value)"

func (v *Value) anyElement() Element {
	element := Element{Key: v.part(anyKey), Value: v.part(anyValue), Maybe: true}
	element.Key.ref, element.Value.ref = nil, nil
	if v.sample != nil {
		element.Value = v.sample
	}
	return element
}

func (v *Value) keyAt(i int) *Value {
	switch {
	case v.kind == mapKind:
		return String(v.keys[i])
	case v.kind == setKind:
		return v.items[i]
	case v.open && !v.tentative:
		return v.part("(key " + strconv.Itoa(i) + ")")
	default:
		return Int(i)
	}
}

// Turns returns the elements of a count, but no more than most+1 of them.
func (v *Value) Turns(most int) []Element {
	if elements, ok := v.eitherWay(func(arm *Value) []Element { return arm.Turns(most) }); ok {
		return elements
	}
	if v.kind == scalarKind {
		if number := convertExact(v, cty.Number); number.known {
			count, _ := number.exact().AsBigFloat().Int64()
			elements := make([]Element, max(0, min(count, int64(most)+1)))
			for i := range elements {
				elements[i].Key = Int(i)
			}
			return elements
		}
	}
	return []Element{{Key: Unknown(""), Maybe: true, When: v.Implies(true)}}
}

// eitherWay expands a conditional of which one arm is empty: the other's elements exist if it is taken.
func (v *Value) eitherWay(expand func(*Value) []Element) ([]Element, bool) {
	if v.doubt == nil || v.doubt.test == nil {
		return nil, false
	}
	elements, taken := v.doubt.yes, true
	if !v.doubt.no.isNothing() {
		elements, taken = v.doubt.no, false
		if !v.doubt.yes.isNothing() {
			return nil, false
		}
	}
	expanded := expand(elements)
	for i := range expanded {
		expanded[i].Maybe, expanded[i].When = true, slices.Concat(expanded[i].When, v.doubt.test.Implies(taken))
	}
	return expanded, true
}

// isNothing recognises null, zero, and what is empty.
func (v *Value) isNothing() bool {
	if text, ok := v.Text(); ok {
		return text == "0" || text == ""
	}
	return v.known && len(v.items) == 0
}
