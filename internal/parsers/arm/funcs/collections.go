package funcs

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
)

// Select returns a property, in any letter case, or an item. It is nil when there provably is none.
func Select(of, key *value.Value) *value.Value {
	if i, ok := Int(key); ok && of.Kind() == value.List && !IsOpen(of) {
		if i < 0 || i >= of.Len() {
			return nil
		}
		return of.Items()[i]
	}
	if found := property(of, Spelling(key)); found != nil || !of.IsSet() {
		return found
	}
	if IsUnknown(of) || IsOpen(of) || IsUnknown(key) {
		return Derive("select", of, Call("tolower", key))
	}
	return nil
}

func property(of *value.Value, key string) (found *value.Value) {
	for name, item := range of.Fields() {
		if name == key {
			return item
		}
		if strings.EqualFold(name, key) {
			found = item
		}
	}
	return found
}

// An ObjectBuilder gathers properties, of which the last of a name wins.
type ObjectBuilder struct {
	fields []value.Field
	index  map[string]int
	open   bool
	// deep merges an object into an earlier one of the same name.
	deep bool
}

// Set adds a property. An unknown key leaves the object open.
func (b *ObjectBuilder) Set(key, item *value.Value) {
	b.open = b.open || IsUnknown(key)
	name := Spelling(key)
	i, held := b.index[strings.ToLower(name)]
	switch {
	case !held:
		if b.index == nil {
			b.index = map[string]int{}
		}
		b.index[strings.ToLower(name)] = len(b.fields)
		b.fields = append(b.fields, value.Field{Key: name, Value: item})
	case b.deep && b.fields[i].Value.Kind() == value.Map && item.Kind() == value.Map:
		b.fields[i].Value = merge([]*value.Value{b.fields[i].Value, item}, true)
	default:
		b.fields[i].Value = item
	}
}

// Spread adds the properties of an object. One that is not wholly known may override any earlier property.
func (b *ObjectBuilder) Spread(object *value.Value) {
	if IsUnknown(object) || IsOpen(object) {
		b.open = true
		whole := Derive("spread", object)
		for i, field := range b.fields {
			b.fields[i].Value = Derive("override", field.Value, whole, value.NewString(field.Key))
		}
		// This tells the result from one that took another unknown object. Its key is no label.
		b.Set(whole, whole)
	}
	for key, item := range object.Fields() {
		b.Set(value.NewString(key), item)
	}
}

// Object returns the result.
func (b *ObjectBuilder) Object() *value.Value {
	if b.open {
		return value.NewMap(b.fields...).Opened()
	}
	return value.NewMap(b.fields...)
}

func merge(objects []*value.Value, deep bool) *value.Value {
	merged := ObjectBuilder{deep: deep}
	for _, object := range objects {
		merged.Spread(object)
	}
	return merged.Object()
}

// Chain joins lists. An unknown one leaves the result open, with one unknown item in the place of its own.
func Chain(parts ...*value.Value) *value.Value {
	var all []*value.Value
	open := false
	for _, part := range parts {
		all, open = append(all, part.Items()...), open || IsUnknown(part) || IsOpen(part)
		if IsUnknown(part) {
			all = append(all, Derive("item", part))
		}
	}
	return NewList(all, open)
}

// NewList returns a list, which may hold more than its items when it is open.
func NewList(all []*value.Value, open bool) *value.Value {
	if open {
		return value.NewList(all...).Opened()
	}
	return value.NewList(all...)
}

func someAre(kind value.Kind, args []*value.Value) bool {
	return slices.ContainsFunc(args, func(arg *value.Value) bool { return arg.Kind() == kind })
}

func fingerprints(list *value.Value) []string { return lists.Map(list.Items(), fingerprint) }

func sortedFields(object *value.Value) (fields []value.Field) {
	for key, item := range object.Fields() {
		fields = append(fields, value.Field{Key: key, Value: item})
	}
	slices.SortStableFunc(fields, func(a, b value.Field) int {
		return strings.Compare(strings.ToLower(a.Key), strings.ToLower(b.Key))
	})
	return fields
}

func createArray(args []*value.Value) *value.Value { return value.NewList(args...) }

func createObject(args []*value.Value) *value.Value {
	var object ObjectBuilder
	for ; len(args) > 1; args = args[2:] {
		object.Set(args[0], args[1])
	}
	return object.Object()
}

func toArray(args []*value.Value) *value.Value {
	if args[0].Kind() == value.List || args[0].Kind() == value.Unknown {
		return args[0]
	}
	return value.NewList(args[0])
}

func concat(args []*value.Value) *value.Value {
	if someAre(value.List, args) {
		return Chain(args...)
	}
	return Interpolate(args...)
}

func length(args []*value.Value) *value.Value {
	if IsUnknown(args[0]) || IsOpen(args[0]) {
		return nil
	}
	return NewInt(args[0].Len() + utf8.RuneCountInString(args[0].Raw()))
}

func empty(args []*value.Value) *value.Value {
	v := args[0]
	switch {
	case IsOpen(v):
		return nil
	case strings.Join(knownPieces(v), "") != "", v.Len() > 0:
		return value.NewBool(false)
	case IsUnknown(v):
		return nil
	default:
		return value.NewBool(true)
	}
}

func contains(args []*value.Value) *value.Value {
	whole, part := args[0], args[1]
	found, doubt := false, IsUnknown(whole) || IsOpen(whole) || HasUnknown(part)
	switch whole.Kind() {
	case value.List:
		found, doubt = slices.Contains(fingerprints(whole), fingerprint(part)), doubt || HasUnknown(whole)
	case value.Map:
		found = property(whole, Spelling(part)) != nil
	default:
		found = !IsUnknown(part) && slices.ContainsFunc(knownPieces(whole), func(piece string) bool {
			return strings.Contains(piece, part.Raw())
		})
	}
	if !found && doubt {
		return nil
	}
	return value.NewBool(found)
}

// slice cuts a list or a string at the bounds that pick gives for its length.
func slice(v *value.Value, pick func(size int) (from, to int)) *value.Value {
	switch {
	case IsUnknown(v), IsOpen(v):
		return nil
	case v.Kind() == value.List:
		from, to := pick(v.Len())
		return value.NewList(v.Items()[from:to]...)
	default:
		text := []rune(v.Raw())
		from, to := pick(len(text))
		return value.NewString(string(text[from:to]))
	}
}

// single turns a slice of a list into its only item.
func single(v *value.Value) *value.Value {
	switch {
	case v.Kind() != value.List:
		return v
	case v.Len() == 0:
		return value.NewNull()
	default:
		return v.Items()[0]
	}
}

func first(args []*value.Value) *value.Value {
	return single(slice(args[0], func(size int) (int, int) { return 0, min(1, size) }))
}

func last(args []*value.Value) *value.Value {
	return single(slice(args[0], func(size int) (int, int) { return max(0, size-1), size }))
}

func take(args []*value.Value) *value.Value {
	n, ok := Int(args[1])
	if !ok {
		return nil
	}
	return slice(args[0], func(size int) (int, int) { return 0, max(0, min(n, size)) })
}

func skip(args []*value.Value) *value.Value {
	n, ok := Int(args[1])
	if !ok {
		return nil
	}
	return slice(args[0], func(size int) (int, int) { return max(0, min(n, size)), size })
}

func union(args []*value.Value) *value.Value {
	if someAre(value.Map, args) {
		return merge(args, true)
	}
	if !someAre(value.List, args) {
		return nil
	}
	all := Chain(args...)
	return NewList(distinct(all.Items()), IsOpen(all))
}

func distinct(all []*value.Value) []*value.Value {
	return lists.Map(lists.Group(all, fingerprint), func(equal []*value.Value) *value.Value { return equal[0] })
}

func intersection(args []*value.Value) *value.Value {
	if !lists.All(args, func(arg *value.Value) bool { return arg.Kind() == value.List }) {
		return nil
	}
	counts := map[string]int{}
	for _, arg := range args {
		for _, item := range distinct(arg.Items()) {
			counts[fingerprint(item)]++
		}
	}
	return value.NewList(lists.Filter(distinct(args[0].Items()), func(item *value.Value) bool {
		return counts[fingerprint(item)] == len(args)
	})...)
}

func shallowMerge(args []*value.Value) *value.Value {
	if args[0].Kind() != value.List || IsOpen(args[0]) {
		return nil
	}
	return merge(args[0].Items(), false)
}

func flatten(args []*value.Value) *value.Value {
	if args[0].Kind() != value.List || IsOpen(args[0]) {
		return nil
	}
	return Chain(args[0].Items()...)
}

func eachField(object *value.Value, convert func(value.Field) *value.Value) *value.Value {
	if object.Kind() != value.Map || IsOpen(object) {
		return nil
	}
	return value.NewList(lists.Map(sortedFields(object), convert)...)
}

func items(args []*value.Value) *value.Value {
	return eachField(args[0], func(field value.Field) *value.Value {
		return value.NewMap(value.Field{Key: "key", Value: value.NewString(field.Key)},
			value.Field{Key: "value", Value: field.Value})
	})
}

func objectKeys(args []*value.Value) *value.Value {
	return eachField(args[0], func(field value.Field) *value.Value { return value.NewString(field.Key) })
}
