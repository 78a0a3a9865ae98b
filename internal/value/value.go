// Package value is the tree that parsers hand to each other: JSON's shapes, plus values that are
// unknown, secret, or references to resources, each with its place in a file.
//
// Values are immutable. A nil *Value means "absent", and every method accepts it.
package value

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
)

// A Kind is the shape of a value.
type Kind uint8

// The kinds. An absent value and an explicit null both have kind Null.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
	Unknown
)

// A Value is one node of the tree.
type Value struct {
	kind Kind
	// open marks a map or list that may hold more than is known.
	open   bool
	secret bool
	// plain marks a YAML scalar without quotes, which YAML 1.1 readers may take for a boolean.
	plain        bool
	line, column int32
	// text is a scalar as it was written, or the origin of an unknown value.
	text   string
	items  []*Value
	fields []Field
	ref    *graph.Key
}

// A Field is one entry of a map.
type Field struct {
	Key   string
	Value *Value
}

// NewNull returns an explicit null.
func NewNull() *Value { return &Value{} }

// NewString returns a string.
func NewString(text string) *Value { return &Value{kind: String, text: text} }

// NewNumber returns a number, spelled in decimal.
func NewNumber(text string) *Value { return &Value{kind: Number, text: text} }

// NewBool returns a boolean.
func NewBool(b bool) *Value { return &Value{kind: Bool, text: strconv.FormatBool(b)} }

// NewList returns a list.
func NewList(items ...*Value) *Value { return &Value{kind: List, items: items} }

// NewMap returns a map. The keys must be distinct.
func NewMap(fields ...Field) *Value { return &Value{kind: Map, fields: fields} }

// NewUnknown returns an unknown value. Values of one origin are equal, so an origin must be unique
// in the graph, as for graph.Symbol. With an empty origin the value equals nothing.
func NewUnknown(origin string) *Value { return &Value{kind: Unknown, text: origin} }

// NewSecret returns a value that must never be shown. It is unknown, and its content is not kept.
func NewSecret() *Value { return &Value{kind: Unknown, secret: true} }

// NewSecretOf returns a secret that equals those of the same origin, as two uses of one sensitive variable do.
func NewSecretOf(origin string) *Value { return &Value{kind: Unknown, secret: true, text: origin} }

func (v *Value) edited(edit func(*Value)) *Value {
	var changed Value
	if v != nil {
		changed = *v
	}
	edit(&changed)
	return &changed
}

// Opened returns the map or list, marked as possibly holding more than is known.
func (v *Value) Opened() *Value { return v.edited(func(c *Value) { c.open = true }) }

// Naming returns the value, marked as a reference to a resource. It may be known or unknown.
func (v *Value) Naming(key graph.Key) *Value { return v.edited(func(c *Value) { c.ref = &key }) }

// Placed returns the value with a line and column.
func (v *Value) Placed(line, column int) *Value {
	return v.edited(func(c *Value) { c.line, c.column = int32(line), int32(column) })
}

// Kind returns the value's shape.
func (v *Value) Kind() Kind {
	if v == nil {
		return Null
	}
	return v.kind
}

// IsSet reports whether the value is neither absent nor null. An unknown value counts as set.
func (v *Value) IsSet() bool { return v.Kind() != Null }

// IsUnknown reports whether the value is unknown, or is text with a placeholder or stand-in in it.
func (v *Value) IsUnknown() bool {
	return v.Kind() == Unknown || v.Kind() == String && isPlaceholder(v.text)
}

// IsOpen reports whether a collection may hold more than is known. An unknown value may hold anything.
func (v *Value) IsOpen() bool { return v != nil && v.open || v.IsUnknown() }

// IsSecret reports whether the value stands for a secret.
func (v *Value) IsSecret() bool { return v != nil && v.secret }

// Ref returns the resource that the value names, if it is a reference.
func (v *Value) Ref() (graph.Key, bool) {
	if v == nil || v.ref == nil {
		return graph.Key{}, false
	}
	return *v.ref, true
}

// Line returns the line of the value, or of its key in a map; 0 when it has none.
func (v *Value) Line() int {
	if v == nil {
		return 0
	}
	return int(v.line)
}

// In returns the value's place in a file, or the file's first line when it has none.
func (v *Value) In(path string) graph.Location {
	if v.Line() == 0 {
		return graph.File(path)
	}
	return graph.Location{Path: path, Line: int(v.line), Column: int(v.column)}
}

// Raw returns a scalar as it was written, placeholders and all. It is "" for any other value.
func (v *Value) Raw() string {
	if kind := v.Kind(); kind == String || kind == Number || kind == Bool {
		return v.text
	}
	return ""
}

// Known returns the text of a scalar whose value is known.
func (v *Value) Known() (string, bool) {
	if kind := v.Kind(); kind == Number || kind == Bool || kind == String && !isPlaceholder(v.text) {
		return v.text, true
	}
	return "", false
}

// Text returns the text of a known scalar, and "" for any other value.
func (v *Value) Text() string {
	text, _ := v.Known()
	return text
}

// IsTrue reports whether the value is known to be true, in any spelling that Kubernetes accepts.
func (v *Value) IsTrue() bool { return v.isWord("true", "yes", "on", "y") }

// IsFalse reports whether the value is known to be false.
func (v *Value) IsFalse() bool { return v.isWord("false", "no", "off", "n") }

func (v *Value) isWord(word string, unquoted ...string) bool {
	text := v.Raw()
	if text == "" || len(text) > len("false") {
		return false
	}
	text = strings.ToLower(text)
	return text == word || v.plain && slices.Contains(unquoted, text)
}

// Get follows map keys. A key that an unknown value or an open map might hold gives an unknown value.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		v = v.field(key)
	}
	return v
}

func (v *Value) field(key string) *Value {
	if v == nil {
		return nil
	}
	for _, field := range v.fields {
		if field.Key == key {
			return field.Value
		}
	}
	if v.IsOpen() {
		return &Value{kind: Unknown, secret: v.secret}
	}
	return nil
}

// Items returns the known items of a list. Callers must not modify the slice.
func (v *Value) Items() []*Value {
	if v == nil {
		return nil
	}
	return v.items
}

// Texts returns the known scalars of a list.
func (v *Value) Texts() []string {
	var texts []string
	for _, item := range v.Items() {
		if text, ok := item.Known(); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// Fields yields the known entries of a map, in order.
func (v *Value) Fields() iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) {
		if v == nil {
			return
		}
		for _, field := range v.fields {
			if !yield(field.Key, field.Value) {
				return
			}
		}
	}
}

// Len returns the number of known items or entries.
func (v *Value) Len() int {
	if v == nil {
		return 0
	}
	return len(v.items) + len(v.fields)
}

// Or returns the value, or fallback when it is absent, null or the empty string.
func (v *Value) Or(fallback *Value) *Value {
	if !v.IsSet() || v.kind == String && v.text == "" {
		return fallback
	}
	return v
}
