package kustomize

import (
	"strconv"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/value"
)

// schemaKey holds the bulk of a CRD. Unless something edits it, it goes round the library.
const schemaKey = "openAPIV3Schema"

// encode writes a value as one line of YAML, with no aliases or comments.
func encode(v *value.Value) []byte { return appendValue(nil, v, true) }

// appendValue stops early once the text is past the limit, which then no longer parses.
func appendValue(out []byte, v *value.Value, keepSchemas bool) []byte {
	if len(out) > limits.RenderedBytes {
		return out
	}
	switch v.Kind() {
	case value.Null:
		return append(out, "null"...)
	case value.Bool, value.Number:
		return append(out, v.Raw()...)
	case value.List:
		out = append(out, '[')
		for i, item := range v.Items() {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = appendValue(out, item, keepSchemas)
		}
		return append(out, ']')
	case value.Map:
		out = append(out, '{')
		separator := ""
		for key, item := range v.Fields() {
			if key == schemaKey && !keepSchemas {
				item = value.NewString(schemaKey)
			}
			out = append(strconv.AppendQuote(append(out, separator...), key), ": "...)
			out, separator = appendValue(out, item, keepSchemas), ", "
		}
		return append(out, '}')
	case value.Unknown:
		return strconv.AppendQuote(out, standInFor(v))
	default:
		return strconv.AppendQuote(out, v.Raw())
	}
}

func standInFor(unknown *value.Value) string {
	text, _ := unknown.Native(strconv.Itoa(unknown.Line())).(string)
	return text
}

// restore gives each part of a built object its place in the file, from the same part of the document
// that it was built from, or else from the nearest part around it.
func restore(built, original, around *value.Value) *value.Value {
	if built == original {
		return original
	}
	if original.Line() > 0 {
		around = original
	}
	switch built.Kind() {
	case value.Map:
		built = restoreMap(built, original, around)
	case value.List:
		items, originals := make([]*value.Value, built.Len()), original.Items()
		for i, item := range built.Items() {
			var same *value.Value
			if i < len(originals) {
				same = originals[i]
			}
			items[i] = restore(item, same, around)
		}
		built = value.NewList(items...)
	default:
		text := built.Raw()
		unchanged := built.Kind() == original.Kind() && text == original.Raw()
		if original != nil && (unchanged || text == schemaKey ||
			original.Kind() == value.Unknown && text == standInFor(original)) {
			return original
		}
	}
	if around.Line() == 0 {
		return built.Placed(0, 0)
	}
	at := around.In("")
	return built.Placed(at.Line, at.Column)
}

func restoreMap(built, original, around *value.Value) *value.Value {
	fields := make([]value.Field, 0, built.Len())
	for key, item := range built.Fields() {
		if key != stepAnnotation {
			item = restore(item, original.Get(key), around)
			if onlyMarked := key == "annotations" && item.Kind() == value.Map && item.Len() == 0; !onlyMarked ||
				original.Get(key).IsSet() {
				fields = append(fields, value.Field{Key: key, Value: item})
			}
		}
	}
	if original.IsOpen() {
		return value.NewMap(fields...).Opened()
	}
	return value.NewMap(fields...)
}

func valueOf(node *yaml.Node) *value.Value {
	switch node.Kind {
	case yaml.MappingNode:
		fields := make([]value.Field, len(node.Content)/2)
		for i := range fields {
			fields[i] = value.Field{Key: node.Content[2*i].Value, Value: valueOf(node.Content[2*i+1])}
		}
		return value.NewMap(fields...)
	case yaml.SequenceNode:
		items := make([]*value.Value, len(node.Content))
		for i, item := range node.Content {
			items[i] = valueOf(item)
		}
		return value.NewList(items...)
	default:
		return scalar(node)
	}
}

func scalar(node *yaml.Node) *value.Value {
	switch node.ShortTag() {
	case yaml.NodeTagNull:
		return value.NewNull()
	case yaml.NodeTagBool:
		return value.NewBool(value.NewString(node.Value).IsTrue())
	case yaml.NodeTagInt, yaml.NodeTagFloat:
		return value.NewNumber(node.Value)
	default:
		return value.NewString(node.Value)
	}
}
