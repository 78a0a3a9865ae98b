package value

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/prose"
)

// A SyntaxError says why a document could not be read. Its cause quotes nothing from the file.
type SyntaxError struct {
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// ParseYAML reads every document of a YAML or JSON text, leaving out the empty ones. A broken
// document gives an error and does not hide the others. A value with a custom tag, such as !Ref x,
// becomes a map of that tag to the value.
func ParseYAML(text []byte) ([]*Value, []*SyntaxError) {
	if err := tooMany(text); err != nil {
		return nil, []*SyntaxError{err}
	}
	if trimmed := bytes.TrimLeft(text, " \t\n"); len(trimmed) > 0 && trimmed[0] == '{' {
		if documents, err := ParseJSON(text); err == nil {
			return documents, nil
		}
	}
	if documents, ok := readBlocks(string(text)); ok {
		return documents, nil
	}
	documents, err := parseStream(text, 0)
	if err == nil {
		return documents, nil
	}
	return parseEachDocument(text)
}

// ParseYAMLString is [ParseYAML] without a copy of ordinary text.
func ParseYAMLString(text string) ([]*Value, []*SyntaxError) {
	if len(text) <= limits.WrittenValues {
		if documents, ok := readBlocks(text); ok {
			return documents, nil
		}
	}
	return ParseYAML([]byte(text))
}

// tooMany refuses a text before its values are built. It takes every comma or line for one.
func tooMany(text []byte) *SyntaxError {
	if len(text) <= limits.WrittenValues ||
		max(bytes.Count(text, []byte(",")), bytes.Count(text, []byte("\n"))) <= limits.WrittenValues {
		return nil
	}
	return &SyntaxError{Line: 1, Cause: fmt.Sprintf("it holds more values than the limit of %d", limits.WrittenValues)}
}

var documentStart = regexp.MustCompile(`(?m)^---(\s|$)`)

// parseEachDocument restarts the parser at each separator, since it cannot resume after an error.
func parseEachDocument(text []byte) (documents []*Value, errs []*SyntaxError) {
	start, line := 0, 0
	for _, mark := range append(documentStart.FindAllIndex(text, -1), []int{len(text)}) {
		chunk := text[start:mark[0]]
		parsed, err := parseStream(chunk, line)
		documents = append(documents, parsed...)
		if err != nil {
			errs = append(errs, err)
		}
		start, line = mark[0], line+bytes.Count(chunk, []byte("\n"))
	}
	return documents, errs
}

func parseStream(text []byte, linesBefore int) ([]*Value, *SyntaxError) {
	defer parallel.InTurn(len(text))()
	var documents []*Value
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return documents, yamlError(err, text, linesBefore)
		}
		document, err := fromYAMLNode(&node, linesBefore)
		if err != nil {
			return documents, err
		}
		if document.IsSet() {
			documents = append(documents, document)
		}
	}
}

var (
	errorLine = regexp.MustCompile(`^line (\d+): `)
	// An unquoted password that begins with * is reported as an anchor, by name.
	anchorName = regexp.MustCompile(`anchor '.*'`)
)

func yamlError(err error, text []byte, linesBefore int) *SyntaxError {
	cause, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if match := errorLine.FindStringSubmatch(cause); match != nil {
		line, _ = strconv.Atoi(match[1]) // digits only
		cause = cause[len(match[0]):]
	}
	return &SyntaxError{
		Line: linesBefore + line, Cause: anchorName.ReplaceAllString(cause, "anchor") + prose.YAMLHint(text, line),
	}
}

// fromYAMLNode converts a parsed document. linesBefore is added to every line.
func fromYAMLNode(node *yaml.Node, linesBefore int) (*Value, *SyntaxError) {
	c := converter{linesBefore: linesBefore}
	if node.Kind == yaml.DocumentNode {
		if len(node.Content) == 0 {
			return nil, nil
		}
		node = node.Content[0]
	}
	document := c.convert(node, 0)
	if c.err != nil {
		return nil, c.err
	}
	return document, nil
}

// A converter shares the value of an anchor among its aliases, and counts what they would expand to.
type converter struct {
	linesBefore int
	expanded    int
	// deepest is the greatest depth reached within the node that is being converted.
	deepest int
	anchors map[*yaml.Node]anchored
	err     *SyntaxError
}

var errExpansion = fmt.Errorf("its aliases expand past the limit of %d values", limits.ExpandedValues)

type anchored struct {
	value        *Value
	size, height int
}

func (c *converter) fail(node *yaml.Node, cause error) *Value {
	if c.err == nil {
		c.err = &SyntaxError{Line: c.linesBefore + node.Line, Cause: cause.Error()}
	}
	return NewNull()
}

func (c *converter) convert(node *yaml.Node, depth int) *Value {
	c.expanded++
	switch {
	case c.err != nil:
		return NewNull()
	case depth > limits.Nesting:
		return c.fail(node, errNesting)
	case c.expanded > limits.ExpandedValues:
		return c.fail(node, errExpansion)
	case node.Kind == yaml.AliasNode:
		return c.alias(node, depth)
	}
	before, deepestBefore := c.expanded, c.deepest
	c.deepest = depth
	converted := c.convertContent(node, depth)
	height := c.deepest - depth
	c.deepest = max(c.deepest, deepestBefore)
	if tag := node.Tag; strings.HasPrefix(tag, "!") && !strings.HasPrefix(tag, "!!") && tag != "!" {
		converted = NewMap(Field{tag, c.place(converted, node)})
	}
	if node.Anchor != "" {
		if c.anchors == nil {
			c.anchors = map[*yaml.Node]anchored{}
		}
		c.anchors[node] = anchored{converted, c.expanded - before, height}
	}
	return c.place(converted, node)
}

func (c *converter) place(v *Value, node *yaml.Node) *Value {
	v.line, v.column = int32(c.linesBefore+node.Line), int32(node.Column)
	return v
}

func (c *converter) alias(node *yaml.Node, depth int) *Value {
	target, converted := c.anchors[node.Alias]
	if !converted {
		// The anchor is on a key, in an earlier document, or around the alias. The last ends at the depth limit.
		return c.convert(node.Alias, depth+1)
	}
	c.expanded += target.size
	if c.expanded > limits.ExpandedValues {
		return c.fail(node, errExpansion)
	}
	c.deepest = max(c.deepest, depth+target.height)
	if c.deepest > limits.Nesting {
		return c.fail(node, errNesting)
	}
	return target.value.Placed(c.linesBefore+node.Line, node.Column)
}

var scalarKinds = map[string]Kind{"!!null": Null, "!!bool": Bool, "!!int": Number, "!!float": Number}

func (c *converter) convertContent(node *yaml.Node, depth int) *Value {
	switch node.Kind {
	case yaml.SequenceNode:
		items := make([]*Value, len(node.Content))
		for i, item := range node.Content {
			items[i] = c.convert(item, depth+1)
		}
		return NewList(items...)
	case yaml.MappingNode:
		return c.convertMap(node, depth)
	default:
		return scalarOf(node)
	}
}

func scalarOf(node *yaml.Node) *Value {
	switch kind, typed := scalarKinds[node.ShortTag()]; {
	case !typed:
		return &Value{kind: String, text: node.Value, plain: node.Style == 0}
	case kind == Null:
		return NewNull()
	default:
		return &Value{kind: kind, text: node.Value}
	}
}

func (c *converter) convertMap(node *yaml.Node, depth int) *Value {
	var fields fieldSet
	var merged []*Value
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, item := node.Content[i], c.convert(node.Content[i+1], depth+1)
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		switch {
		case key.Kind != yaml.ScalarNode:
			return NewUnknown("") // an unquoted {{ placeholder }} parses as a map in a key
		case key.Tag == "!!merge":
			merged = append(append(merged, item), item.Items()...)
		default:
			fields.set(key.Value, c.place(item, node.Content[i]), true)
		}
	}
	for _, source := range merged {
		for key, item := range source.Fields() {
			fields.set(key, item, false)
		}
	}
	return NewMap(fields.list...)
}

// A fieldSet collects the entries of a map. It indexes them once there are too many to scan.
type fieldSet struct {
	list  []Field
	index map[string]int
}

func (s *fieldSet) set(key string, item *Value, replace bool) {
	const scanLimit = 24
	if s.index == nil && len(s.list) > scanLimit {
		s.index = make(map[string]int, 2*len(s.list))
		for i, field := range s.list {
			s.index[field.Key] = i
		}
	}
	at, held := s.index[key]
	for i := 0; s.index == nil && !held && i < len(s.list); i++ {
		at, held = i, s.list[i].Key == key
	}
	switch {
	case held && replace:
		s.list[at].Value = item
	case !held:
		if s.index != nil {
			s.index[key] = len(s.list)
		}
		s.list = append(s.list, Field{key, item})
	}
}
