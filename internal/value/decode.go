package value

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/internal/prose"
)

// maxDecodedNodes stops aliases from expanding without bound.
const maxDecodedNodes = 1_000_000

// A decoder fills structs from YAML nodes. Unlike the library's, it keeps positions, reads every
// scalar as the text that was typed, and answers a wrong key with the nearest right one.
type decoder struct {
	file  string
	nodes int
}

// A Position is the place of an entry in a file that [Decode] reads.
type Position struct {
	File string
	Line int
}

// Errorf returns an error that begins with the position.
func (p Position) Errorf(format string, args ...any) error {
	return &PositionError{p, fmt.Sprintf(format, args...)}
}

// A PositionError is a fault at one entry of a file.
type PositionError struct {
	Position
	Message string
}

func (e *PositionError) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

// A Located is one value as it was typed, with the place where it starts.
type Located struct {
	Position
	Text string
}

// Words is a list of strings that may also be written as one string, or as a map of KEY=VALUE pairs.
type Words []string

// Decode fills a struct or map from one YAML document, by the yaml tags of its fields. A struct that
// embeds [Position] learns its place. Errors begin with the file and line at fault.
func Decode(file string, data []byte, into any) error {
	documents := yaml.NewDecoder(strings.NewReader(string(data)))
	d := decoder{file: file}
	for seen := false; ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return decodeError(file, data, err)
		}
		if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
			continue
		}
		if seen {
			return d.at(document.Content[0]).Errorf("a second YAML document begins here; merge it into the first")
		}
		seen = true
		if err := d.decode(document.Content[0], reflect.ValueOf(into).Elem(), "the file"); err != nil {
			return err
		}
	}
}

func decodeError(file string, data []byte, err error) error {
	at, cause := Position{file, 1}, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(cause, "line %d:", &at.Line); err == nil {
		_, cause, _ = strings.Cut(cause, ": ")
	}
	return at.Errorf("%s%s", cause, prose.YAMLHint(data, at.Line))
}

func (d *decoder) at(node *yaml.Node) Position { return Position{d.file, node.Line} }

func (d *decoder) decode(node *yaml.Node, into reflect.Value, what string) error {
	d.nodes++
	if d.nodes > maxDecodedNodes {
		return d.at(node).Errorf("aliases expand past the limit of %d values", maxDecodedNodes)
	}
	if node.Kind == yaml.AliasNode {
		return d.decode(node.Alias, into, what)
	}
	if node.Tag == "!!null" {
		return nil
	}
	if handled, err := d.decodeOwnType(node, into, what); handled {
		return err
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return d.decode(node, into.Elem(), what)
	case reflect.Struct:
		return d.decodeStruct(node, into, what)
	case reflect.Map:
		return d.decodeMap(node, into, what)
	case reflect.Slice:
		return d.decodeList(node, into, what)
	default:
		return d.decodeScalar(node, into, what)
	}
}

func (d *decoder) decodeOwnType(node *yaml.Node, into reflect.Value, what string) (bool, error) {
	switch target := into.Addr().Interface().(type) {
	case *Located:
		target.Position = d.at(node)
		if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			target.Line++
		}
		return true, d.decodeScalar(node, reflect.ValueOf(&target.Text).Elem(), what)
	case *Words:
		if node.Kind != yaml.MappingNode {
			return false, nil
		}
		return true, d.eachEntry(node, what, func(key, value *yaml.Node) error {
			var text string
			err := d.decode(value, reflect.ValueOf(&text).Elem(), key.Value)
			*target = append(*target, key.Value+"="+text)
			return err
		})
	}
	return false, nil
}

func (d *decoder) decodeScalar(node *yaml.Node, into reflect.Value, what string) error {
	if node.Kind != yaml.ScalarNode {
		return d.at(node).Errorf("%s must be a single value", what)
	}
	if into.Kind() == reflect.String {
		into.SetString(node.Value)
		return nil
	}
	unquoted := yaml.Node{Kind: yaml.ScalarNode, Value: node.Value}
	if unquoted.Decode(into.Addr().Interface()) == nil {
		return nil
	}
	if into.Kind() == reflect.Bool {
		return d.at(node).Errorf("%s must be true or false", what)
	}
	return d.at(node).Errorf("%s must be a whole number", what)
}

func (d *decoder) decodeList(node *yaml.Node, into reflect.Value, what string) error {
	items := node.Content
	switch {
	case node.Kind == yaml.ScalarNode && into.Type().Elem().Kind() == reflect.String:
		items = []*yaml.Node{node}
	case node.Kind != yaml.SequenceNode:
		return d.at(node).Errorf("%s must be a list", what)
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if item.Tag == "!!null" {
			return d.at(item).Errorf("%s has an empty entry", what)
		}
		if err := d.decode(item, into.Index(i), "an entry of "+what); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) decodeMap(node *yaml.Node, into reflect.Value, what string) error {
	if into.IsNil() {
		into.Set(reflect.MakeMap(into.Type()))
	}
	return d.eachEntry(node, what, func(key, value *yaml.Node) error {
		item := reflect.New(into.Type().Elem()).Elem()
		err := d.decode(value, item, key.Value)
		into.SetMapIndex(reflect.ValueOf(key.Value), item)
		return err
	})
}

// A layout lists a struct's keys with their fields.
type layout struct {
	names   []string
	indexes [][]int
	// filled marks the keys, tagged `yaml:"key,filled"`, that may be left out but not left empty.
	filled   []bool
	position []int
}

// layouts spares the catalogue, which every run decodes, most of its reflection.
var layouts sync.Map // reflect.Type → *layout

func layoutOf(structType reflect.Type) *layout {
	if known, ok := layouts.Load(structType); ok {
		return known.(*layout)
	}
	found := &layout{}
	for _, field := range reflect.VisibleFields(structType) {
		if field.Name == "Position" {
			found.position = field.Index
		} else if name, option, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" &&
			!field.Anonymous {
			found.filled = append(found.filled, option == "filled")
			found.names, found.indexes = append(found.names, name), append(found.indexes, field.Index)
		}
	}
	layouts.Store(structType, found)
	return found
}

func (d *decoder) decodeStruct(node *yaml.Node, into reflect.Value, what string) error {
	layout := layoutOf(into.Type())
	if layout.position != nil {
		into.FieldByIndex(layout.position).Set(reflect.ValueOf(d.at(node)))
	}
	names := layout.names
	return d.eachEntry(node, what, func(key, value *yaml.Node) error {
		for i, name := range names {
			if name == key.Value {
				if layout.filled[i] && isEmpty(value) {
					return d.at(key).Errorf("%s is empty; give it a value, or remove the key", name)
				}
				return d.decode(value, into.FieldByIndex(layout.indexes[i]), name)
			}
		}
		return d.at(key).Errorf("unknown key %q in %s%s", key.Value, what, prose.Hint(key.Value, names))
	})
}

// eachEntry visits merged entries first, so that a map's own entries override them.
func (d *decoder) eachEntry(node *yaml.Node, what string, visit func(key, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return d.at(node).Errorf("%s must be a map of keys and values", what)
	}
	for i := 0; i < len(node.Content); i += 2 {
		if node.Content[i].Tag == "!!merge" {
			if err := d.eachMerged(node.Content[i+1], what, visit); err != nil {
				return err
			}
		}
	}
	lines := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if key.Tag == "!!merge" {
			continue
		}
		if line, repeated := lines[key.Value]; repeated {
			return d.at(key).Errorf("key %q is already set on line %d", key.Value, line)
		}
		lines[key.Value] = key.Line
		if err := visit(key, node.Content[i+1]); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) eachMerged(node *yaml.Node, what string, visit func(key, value *yaml.Node) error) error {
	d.nodes += 100
	if d.nodes > maxDecodedNodes {
		return d.at(node).Errorf("merge keys expand past the limit")
	}
	switch node.Kind {
	case yaml.AliasNode:
		return d.eachMerged(node.Alias, what, visit)
	case yaml.SequenceNode:
		for i := len(node.Content) - 1; i >= 0; i-- {
			if err := d.eachMerged(node.Content[i], what, visit); err != nil {
				return err
			}
		}
		return nil
	default:
		return d.eachEntry(node, what, visit)
	}
}

// CheckChoice returns an error that offers the nearest choice, unless got is one of them.
func (p Position) CheckChoice(what, got string, choices []string) error {
	if slices.Contains(choices, got) {
		return nil
	}
	return p.Errorf("unknown %s %q%s", what, got, prose.Hint(got, choices))
}

func isEmpty(node *yaml.Node) bool {
	if node.Kind == yaml.AliasNode {
		return isEmpty(node.Alias)
	}
	return node.Kind == yaml.ScalarNode && (node.Tag == "!!null" || strings.TrimSpace(node.Value) == "")
}

// SameContent reports whether two results of [Decode] say the same, wherever their entries stand.
func SameContent(a, b any) bool { return sameContent(reflect.ValueOf(a), reflect.ValueOf(b)) }

func sameContent(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if a.Type() != reflect.TypeFor[Position]() && !sameContent(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Map:
		for key, item := range a.Seq2() {
			if a.Len() != b.Len() || !sameContent(item, elementOf(b, key)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case reflect.Pointer, reflect.Func:
		return a.IsNil() == b.IsNil() && (a.IsNil() || a.Kind() == reflect.Func || sameContent(a.Elem(), b.Elem()))
	default:
		return a.Equal(b)
	}
}

// elementOf gives a zero value for a key that a map lacks.
func elementOf(collection, key reflect.Value) reflect.Value {
	if collection.Kind() == reflect.Slice {
		return collection.Index(int(key.Int()))
	}
	if item := collection.MapIndex(key); item.IsValid() {
		return item
	}
	return reflect.Zero(collection.Type().Elem())
}
