package value

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parallel"
)

// Nearly all YAML is indented maps and lists of one-line scalars, on which the library spends most of a
// run. A blockReader follows that much by itself, and hands the library the lines of any other entry. It
// reports no errors: at the first doubt it gives up, and the library reads the whole text.
type blockReader struct {
	text string
	// The current line is text[start:end]. It is neither blank nor a comment. What is left of it begins at
	// the column indent, which is -1 at the end of a document.
	start, end, indent int
	line               int
	failed             bool
}

// readBlocks returns false when it has given up.
func readBlocks(text string) (documents []*Value, ok bool) {
	if len(text) > limits.ExpandedValues || !isOrdinaryText(text) {
		return nil, false
	}
	r := &blockReader{text: text, end: -1}
	for r.advance(); r.start < len(text) && !r.failed; {
		if r.indent < 0 {
			r.advance()
		} else if documents = append(documents, r.collection(0)); r.indent >= 0 {
			return nil, false
		}
	}
	return documents, !r.failed
}

// isOrdinaryText is false for tabs, and for what YAML forbids or takes for a line break.
func isOrdinaryText(text string) bool {
	for _, char := range text {
		if char < ' ' && char != '\n' ||
			char >= 0x7f && (char < 0xa0 || char == 0x2028 || char == 0x2029 || char == 0xfeff ||
				char >= utf8.RuneError && char <= 0xffff) {
			return false
		}
	}
	return true
}

func (r *blockReader) advance() {
	for r.indent = -1; r.end < len(r.text); {
		r.start, r.line = r.end+1, r.line+1
		line, _, _ := strings.Cut(r.text[r.start:], "\n")
		r.end = r.start + len(line)
		switch content := strings.TrimLeft(line, " "); {
		case isBlank(content):
		case strings.HasPrefix(line, "---") || strings.HasPrefix(line, "..."):
			r.failed = r.failed || strings.TrimRight(line, " ") != "---"
			return
		default:
			r.indent = len(line) - len(content)
			return
		}
	}
	r.start = len(r.text)
}

// isBlank takes text that follows a space or begins a line, and has no leading spaces.
func isBlank(text string) bool { return text == "" || text[0] == '#' }

func (r *blockReader) rest() string { return r.text[r.start+r.indent : r.end] }

func (r *blockReader) atItem() bool { return r.rest() == "-" || strings.HasPrefix(r.rest(), "- ") }

func (r *blockReader) giveUp() *Value {
	r.failed = true
	return NewNull()
}

func (r *blockReader) collection(depth int) *Value {
	if depth > limits.Nesting/2 {
		return r.giveUp()
	}
	v, indent := &Value{kind: Map, line: int32(r.line), column: int32(r.indent + 1)}, r.indent
	if r.atItem() {
		for v.kind = List; r.indent == indent && r.atItem() && !r.failed; {
			v.items = append(v.items, r.item(depth))
		}
		return v
	}
	var fields fieldSet
	for r.indent == indent && !r.failed {
		line := r.line
		key, item := r.entry(depth)
		item.line, item.column = int32(line), int32(indent+1)
		fields.set(key, item, true)
	}
	v.fields = fields.list
	return v
}

func (r *blockReader) item(depth int) *Value {
	first := *r
	content := strings.TrimLeft(r.rest()[1:], " ")
	column := r.end - r.start - len(content)
	if _, _, isMap := cutKey(content); isMap {
		r.indent = column
		return r.collection(depth + 1)
	}
	r.advance()
	if item := oneLine(content); item != nil && r.indent <= first.indent {
		item.line, item.column = int32(first.line), int32(column+1)
		return item
	}
	if items := r.delegate(first, depth).Items(); len(items) == 1 {
		return items[0]
	}
	return r.giveUp()
}

func (r *blockReader) entry(depth int) (string, *Value) {
	first := *r
	key, content, ok := cutKey(r.rest())
	if !ok {
		return "", r.giveUp()
	}
	r.advance()
	switch below := r.indent > first.indent; {
	case isBlank(content) && r.indent >= first.indent && (r.atItem() || below && r.atKey()):
		return key, r.collection(depth + 1)
	case below:
	case isBlank(content):
		return key, NewNull()
	default:
		if item := oneLine(content); item != nil {
			return key, item
		}
	}
	if entry := r.delegate(first, depth); entry.Len() == 1 && entry.field(key) != nil {
		return key, entry.field(key)
	}
	return "", r.giveUp()
}

func (r *blockReader) atKey() bool {
	_, _, ok := cutKey(r.rest())
	return ok
}

// delegate has the library read an entry, from its first line up to the next line that is no deeper. An
// alias of an anchor elsewhere fails there, and so does a flow collection that goes on further left.
func (r *blockReader) delegate(first blockReader, depth int) *Value {
	for r.indent > first.indent {
		r.advance()
	}
	text := strings.Repeat(" ", first.indent) + r.text[first.start+first.indent:r.start]
	defer parallel.InTurn(len(text))()
	var node yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if decoder.Decode(&node) != nil || len(node.Content) != 1 || !isAtEnd(decoder) {
		return r.giveUp()
	}
	c := converter{linesBefore: first.line - 1}
	if read := c.convert(node.Content[0], depth); c.err == nil && len(c.anchors) == 0 {
		return read
	}
	return r.giveUp()
}

func isAtEnd(decoder *yaml.Decoder) bool { return errors.Is(decoder.Decode(&yaml.Node{}), io.EOF) }

// cutKey splits a line at the colon after a key of plain ASCII with no spaces.
func cutKey(line string) (key, content string, ok bool) {
	const maxKeyBytes = 1000 // YAML allows 1,024 characters
	end := strings.IndexFunc(line, func(char rune) bool { return char <= ' ' || char > '~' })
	if end < 0 {
		end = len(line)
	}
	key, ok = strings.CutSuffix(line[:end], ":")
	ok = ok && startsPlain(key) && end < maxKeyBytes && (end == len(line) || line[end] == ' ')
	return key, strings.TrimLeft(line[end:], " "), ok
}

func startsPlain(text string) bool {
	return text != "" && (!strings.ContainsAny(text[:1], "-?:,[]{}#&*!|>'\"%@`<") ||
		len(text) > 1 && text[0] == '-' && text[1] != ' ')
}

// oneLine returns the value that the rest of a line spells, or nil when that takes the library.
func oneLine(text string) *Value {
	text = strings.TrimRight(text, " ")
	switch {
	case text == "{}":
		return NewMap()
	case text == "[]":
		return NewList()
	case len(text) > 1 && (text[0] == '"' || text[0] == '\''):
		if inner := text[1 : len(text)-1]; text[len(text)-1] == text[0] && !strings.Contains(inner, text[:1]) &&
			!strings.Contains(inner, `\`) {
			return NewString(inner)
		}
	case startsPlain(text):
		text, _, _ = strings.Cut(text, " #")
		text = strings.TrimRight(text, " ")
		if !strings.Contains(text, ": ") && !strings.HasSuffix(text, ":") {
			return plainScalar(text)
		}
	}
	return nil
}

func plainScalar(text string) *Value {
	if letter := text[0] | 0x20; letter >= 'a' && letter <= 'z' && len(text) > len("false") {
		return &Value{kind: String, text: text, plain: true} // it is no number, and too long for any other type
	}
	return scalarOf(&yaml.Node{Kind: yaml.ScalarNode, Value: text})
}
