package edit

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/internal/lists"
)

// A Value is something to write into YAML or JSON: a scalar, a list or a map.
type Value struct {
	text string
	// bare is true for a boolean or a number.
	bare bool
	// A map has a key for each item.
	keys   []string
	items  []Value
	isList bool
}

// String returns a value that is text, whatever it looks like.
func String(text string) Value { return Value{text: text} }

// List returns a list.
func List(items ...Value) Value { return Value{items: items, isList: true} }

// Map returns a map with one entry.
func Map(key string, value Value) Value { return Value{}.With(key, value) }

// With returns a map with one more entry.
func (v Value) With(key string, value Value) Value {
	count := len(v.keys)
	return Value{keys: append(v.keys[:count:count], key), items: append(v.items[:count:count], value)}
}

// Merge returns a map with the entries of another added, at any depth.
func (v Value) Merge(other Value) Value {
	v.items = slices.Clone(v.items)
	for i, key := range other.keys {
		if own := slices.Index(v.keys, key); own >= 0 {
			v.items[own] = v.items[own].Merge(other.items[i])
		} else {
			v = v.With(key, other.items[i])
		}
	}
	return v
}

// Under wraps a value in a map for each key.
func (v Value) Under(keys ...string) Value {
	if len(keys) == 0 {
		return v
	}
	return Map(keys[0], v.Under(keys[1:]...))
}

// Literal reads a value as the catalogue spells it: true, 30, Retain or [Observe, Create].
func Literal(text string) Value {
	if inner, isList := strings.CutPrefix(text, "["); isList {
		return List(lists.Map(strings.Split(strings.TrimSuffix(inner, "]"), ", "), String)...)
	}
	_, err := strconv.Atoi(text)
	return Value{text: text, bare: err == nil || text == "true" || text == "false"}
}

// HCL spells a scalar as HCL source.
func (v Value) HCL() string {
	if v.bare {
		return v.text
	}
	return Quote(v.text)
}

func (v Value) isScalar() bool { return !v.isList && len(v.keys) == 0 }

// equals compares a value with what a document holds.
func (v Value) equals(node *yaml.Node) bool {
	switch {
	case v.isScalar():
		return node.Kind == yaml.ScalarNode && node.Value == v.text
	case len(node.Content) != len(v.items)+len(v.keys):
		return false
	}
	for i, item := range v.items {
		if v.isList && !item.equals(node.Content[i]) ||
			!v.isList && (node.Content[2*i].Value != v.keys[i] || !item.equals(node.Content[2*i+1])) {
			return false
		}
	}
	return true
}

// A style is how a document is written.
type style struct {
	step string
	json bool
	// flushLists is true where a list's dashes stand below its key, and not further in.
	flushLists bool
}

func quoteJSON(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(out.String())
}

// scalar leaves it to the YAML library to say what needs quotes.
func (s style) scalar(v Value, inFlow bool) string {
	plain, _ := yaml.Marshal(v.text) // a string always encodes
	switch {
	case v.bare:
		return v.text
	case s.json, string(plain) != v.text+"\n", inFlow && strings.ContainsAny(v.text, ",[]{}"):
		return quoteJSON(v.text)
	default:
		return v.text
	}
}

// flow spells a value in brackets, on one line or spread over several.
func (s style) flow(v Value, spread bool) string {
	if v.isScalar() {
		return s.scalar(v, true)
	}
	entries := make([]string, len(v.items))
	for i, item := range v.items {
		entries[i] = s.flow(item, spread)
		if !v.isList {
			entries[i] = s.scalar(String(v.keys[i]), true) + ": " + entries[i]
		}
	}
	inner := strings.Join(entries, ", ")
	if spread {
		inner = indented("\n"+strings.Join(entries, ",\n"), s.step) + "\n"
	}
	if v.isList {
		return "[" + inner + "]"
	}
	return "{" + inner + "}"
}

// block spells a list or a map by indentation.
func (s style) block(v Value) string {
	lines := make([]string, len(v.items))
	for i, item := range v.items {
		switch {
		case !v.isList:
			lines[i] = s.scalar(String(v.keys[i]), false) + ":" + s.afterKey(item)
		case item.isScalar():
			lines[i] = "- " + s.scalar(item, false)
		default:
			lines[i] = indented("- "+s.block(item), "  ")
		}
	}
	return strings.Join(lines, "\n")
}

// afterKey spells a value as it follows the colon of its key.
func (s style) afterKey(v Value) string {
	switch {
	case v.isScalar() && strings.Contains(v.text, "\n"):
		return indented(" |-\n"+v.text, s.step)
	case v.isScalar():
		return " " + s.scalar(v, false)
	case v.isList && s.flushLists:
		return "\n" + s.block(v)
	default:
		return indented("\n"+s.block(v), s.step)
	}
}

// YAML spells a map as a document.
func (v Value) YAML() string { return style{step: "  "}.block(v) }
