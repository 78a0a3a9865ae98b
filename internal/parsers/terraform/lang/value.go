// Package lang evaluates HCL expressions over values that may be partly unknown.
//
// What is wholly known is computed by cty, exactly as the engines do. What is not keeps as much as
// can be proven: the known keys of a map, the known text of a template, the origin of an unknown
// value, and the resource that it names. The content of a secret is dropped where it enters.
package lang

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/terraform/funcs"
)

type kind uint8

const (
	unknownKind kind = iota
	nullKind
	scalarKind
	listKind
	setKind
	mapKind
	objectKind
)

// A Value is the immutable result of an expression.
type Value struct {
	kind kind
	// known is true when exact gives the whole value, and plain when no reference is lost by using it.
	known, plain bool
	// open collections may hold more than items. Even the items of a tentative one may be absent.
	open, tentative bool
	// named is true for a collection in which all that is unknown has an origin.
	named  bool
	secret bool
	// failed marks what the engine would reject, which try and can observe.
	failed bool
	// filled marks an unknown scalar that is neither null nor empty.
	filled bool
	// textual marks an unknown value that is declared to be a string.
	textual bool
	// indirect is true when the value was computed from ref, and does not name it.
	indirect bool

	// whole is what cty made. A collection that was built here has assembly instead.
	whole    cty.Value
	assembly *assembly
	size     int

	keys  []string // of a map, sorted
	items []*Value
	// sample stands for any element beyond items.
	sample *Value
	object *Object

	// origin is equal for unknown values that are provably equal. An empty one equals nothing.
	origin string
	// text is a partly known string, with stand-ins for the rest.
	text string
	// ref is the resource that the value names or was computed from.
	ref   *graph.Key
	doubt *doubt
}

// An assembly makes the cty form of a collection on first use. Most are only taken apart again, and never need one.
type assembly struct {
	of    *Value
	once  sync.Once
	whole cty.Value
}

func (v *Value) exact() cty.Value {
	if v.assembly == nil {
		return v.whole
	}
	v.assembly.once.Do(v.assembly.make)
	return v.assembly.whole
}

func (a *assembly) make() {
	if a.of.kind != mapKind {
		a.whole = cty.TupleVal(exacts(a.of.items))
		return
	}
	attributes := make(map[string]cty.Value, len(a.of.items))
	for i, key := range a.of.keys {
		attributes[key] = a.of.items[i].exact()
	}
	a.whole = cty.ObjectVal(attributes)
}

// An Object has attributes that are evaluated on demand, as a resource or a module has.
type Object struct {
	// Get returns nil for an attribute that does not exist.
	Get func(name string) *Value
	// Names may be nil. Open is true when there are attributes beyond those that it lists.
	Names func() []string
	Open  bool
}

// Null is the null value.
var Null = FromCty(cty.NullVal(cty.DynamicPseudoType))

var failure = &Value{failed: true}

// Unknown returns a value of which only the origin is known. See graph.Symbol.
func Unknown(origin string) *Value { return &Value{origin: origin} }

// Secret returns an unknown value that taints all that is computed from it.
func Secret() *Value { return &Value{secret: true} }

// String returns a known string.
func String(text string) *Value { return FromCty(cty.StringVal(text)) }

// Int returns a known number.
func Int(n int) *Value { return FromCty(cty.NumberIntVal(int64(n))) }

var trueValue, falseValue = newScalar(cty.True), newScalar(cty.False)

func newScalar(exact cty.Value) *Value {
	return &Value{kind: scalarKind, known: true, plain: true, whole: exact, size: 1}
}

func boolean(b bool) *Value {
	if b {
		return trueValue
	}
	return falseValue
}

// Lazy returns an object as a value.
func Lazy(object Object) *Value { return &Value{kind: objectKind, object: &object} }

// List returns a tuple.
func List(items ...*Value) *Value { return collect(listKind, nil, items) }

// Map returns an object with the given attributes.
func Map(entries map[string]*Value) *Value {
	keys := slices.AppendSeq(make([]string, 0, len(entries)), maps.Keys(entries))
	slices.Sort(keys)
	items := make([]*Value, len(keys))
	for i, key := range keys {
		items[i] = entries[key]
	}
	return collect(mapKind, keys, items)
}

func collect(shape kind, keys []string, items []*Value) *Value {
	v := &Value{kind: shape, keys: keys, items: items, known: true, plain: true, size: 1}
	for _, item := range items {
		if item.failed {
			return failure
		}
		v.known, v.plain, v.size = v.known && item.known, v.plain && item.plain, v.size+max(item.size, 1)
	}
	if v.known {
		v.assembly = &assembly{of: v}
	}
	return v
}

func exacts(values []*Value) []cty.Value {
	all := make([]cty.Value, len(values))
	for i, v := range values {
		all[i] = v.exact()
	}
	return all
}

func (v *Value) edited(edit func(*Value)) *Value {
	changed := *v
	edit(&changed)
	return &changed
}

// Opened returns the collection, marked as possibly holding more than is known.
func (v *Value) Opened() *Value { return v.openedIf(true) }

func (v *Value) openedIf(open bool) *Value {
	if !open || !v.isCollection() {
		return v
	}
	return v.edited(func(c *Value) { c.open, c.known, c.plain, c.named = true, false, false, false })
}

// Tentative returns the collection as the instances of a block whose repetition is unknown. sample
// stands for any instance, and byKey, which may be nil, gives the one with a key that is not listed.
// What is unknown of that key is spelled with stand-ins.
func (v *Value) Tentative(sample *Value, byKey func(key string) *Value) *Value {
	return v.Opened().edited(func(c *Value) {
		c.tentative, c.sample = true, sample
		if byKey != nil {
			c.object = &Object{Get: byKey}
		}
	})
}

// Perhaps returns an object that may also be null.
func (v *Value) Perhaps() *Value { return v.edited(func(c *Value) { c.tentative = true }) }

// Naming returns the value, marked as a reference to a resource.
func (v *Value) Naming(key graph.Key) *Value {
	return v.edited(func(c *Value) { c.ref, c.indirect, c.plain = &key, false, false })
}

// AssignedID returns the origin of an unknown value that is the id or ARN of a declared resource. Two
// of different origins differ.
func (v *Value) AssignedID() (string, bool) {
	if v.kind != unknownKind || v.ref == nil || v.indirect || v.secret || v.ref.Name.IsSymbol() {
		return "", false
	}
	attribute, own := strings.CutPrefix(v.origin, v.ref.ID()+" ")
	return v.origin, own && (attribute == "id" || attribute == "arn")
}

// Filled returns the value, marked as a scalar that is neither null nor empty.
func (v *Value) Filled() *Value {
	return v.edited(func(c *Value) { c.filled = c.kind == unknownKind })
}

func (v *Value) isCollection() bool { return v.isSequence() || v.kind == mapKind }

func (v *Value) isSequence() bool { return v.kind == listKind || v.kind == setKind }

func (v *Value) isMapping() bool { return v.kind == mapKind || v.kind == objectKind }

// IsNull reports whether the value is known to be null.
func (v *Value) IsNull() bool { return v.kind == nullKind }

// IsUnknown reports whether not even the value's shape is known.
func (v *Value) IsUnknown() bool { return v.kind == unknownKind }

// IsList reports whether the value is a list or a tuple.
func (v *Value) IsList() bool { return v.kind == listKind }

// IsOpen reports whether the value may hold more than is known.
func (v *Value) IsOpen() bool { return v.open || v.kind == unknownKind }

// Items returns the known elements of a collection. Callers must not modify them.
func (v *Value) Items() []*Value { return v.solid().items }

// Keys returns the known keys of a map, sorted.
func (v *Value) Keys() []string { return v.solid().keys }

// Text returns a known scalar as a string.
func (v *Value) Text() (string, bool) {
	if v.kind != scalarKind {
		return "", false
	}
	if v.exact().Type() == cty.String {
		return v.exact().AsString(), true
	}
	if text, ok := funcs.SmallInteger(v.whole); ok {
		return text, true
	}
	if v.whole.Type() == cty.Bool {
		return strconv.FormatBool(v.whole == cty.True), true
	}
	return convertExact(v, cty.String).Text()
}

// Draft returns a string that is at least partly known, with stand-ins for the rest.
func (v *Value) Draft() (string, bool) {
	if v.text != "" {
		return v.text, true
	}
	return v.Text()
}

// Bool returns a known boolean.
func (v *Value) Bool() (truth, known bool) {
	if v.kind == scalarKind && v.exact().Type() == cty.Bool {
		return v.whole == cty.True, true
	}
	text, _ := v.Text()
	return text == "true", text == "true" || text == "false"
}

// Source returns the resource that the value names or was computed from.
func (v *Value) Source() (graph.Key, bool) {
	if v.ref == nil {
		return graph.Key{}, false
	}
	return *v.ref, true
}

// Sources returns the resources that the value, or any part of it, names or was computed from.
func (v *Value) Sources() []graph.Key {
	if v.ref != nil {
		return []graph.Key{*v.ref}
	}
	var keys []graph.Key
	for _, item := range v.items {
		if !item.plain {
			keys = append(keys, item.Sources()...)
		}
	}
	return keys
}

// solid evaluates the attributes of a lazy object.
func (v *Value) solid() *Value {
	if v.kind != objectKind {
		return v
	}
	entries := map[string]*Value{}
	if v.object.Names != nil {
		for _, name := range v.object.Names() {
			entries[name] = v.object.Get(name)
			if entries[name] == nil {
				delete(entries, name)
			}
		}
	}
	return Map(entries).openedIf(v.object.Open).edited(func(c *Value) { c.origin = v.origin })
}

// Frozen returns the value without lazy parts, so that goroutines can share it.
func (v *Value) Frozen() *Value {
	v = v.solid()
	switch {
	case v.IsSettled():
		return v
	case v.isCollection():
		return v.mapped(func(_ int, item *Value) *Value { return item.Frozen() })
	default:
		return v.edited(func(c *Value) { c.doubt = nil })
	}
}

// IsSettled reports whether the value is known or plainly unknown, so that reading it evaluates nothing more.
func (v *Value) IsSettled() bool { return v.known || v.kind == unknownKind && v.doubt == nil }

// mapped returns the collection with each item changed.
func (v *Value) mapped(change func(i int, item *Value) *Value) *Value {
	items := make([]*Value, len(v.items))
	for i, item := range v.items {
		items[i] = change(i, item)
	}
	return collect(v.kind, v.keys, items).openedIf(v.open).edited(func(c *Value) {
		c.origin, c.tentative, c.secret, c.doubt = v.origin, v.tentative, v.secret, v.doubt
	})
}

// IsString reports whether the value is a known string.
func (v *Value) IsString() bool { return v.kind == scalarKind && v.exact().Type() == cty.String }
