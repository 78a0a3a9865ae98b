package edit

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/ownlint/ownlint/graph"
)

// This file finds one declaration in YAML or JSON, and parses it alone. The rest of the file may be a template, or
// the declaration may stand in a block scalar, as in a Composition.

// A document is one map of a buffer as it is now.
type document struct {
	*Buffer
	mask
	style
	// offset is where the masked text begins in the buffer.
	offset int
	starts []int
	root   *yaml.Node
	// depth counts the template's scopes that are open around the declaration.
	depth int
	// throughList is true once a path has led through a list of one map.
	throughList bool
}

var (
	blockKey  = regexp.MustCompile(`^[ -]*$`)
	flushList = regexp.MustCompile(`(?m)^\w.*:\n- |^  \w.*:\n  - `)
	// ownKeys are those at which a manifest is located. Any other key names the declaration that is its value.
	ownKeys = regexp.MustCompile(`^["']?(kind|apiVersion|Type|rule|reason|resource|path|expires)["']?\s*:`)
)

func (f *File) isJSON() bool {
	text := strings.TrimSpace(f.Text)
	return strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "[")
}

// document returns the map that holds the key at a place, or the first of the file for a place without a line.
func (b *Buffer) document(at graph.Location) (*document, error) {
	anchor := b.now(b.offsetOf(at))
	if at.Line == 0 {
		anchor = b.firstContent()
	}
	anchor += len(restOfLine(b.text, anchor)) - len(strings.TrimLeft(restOfLine(b.text, anchor), " \t-"))
	d := &document{Buffer: b, style: style{step: "  ", json: b.isJSON(), flushLists: flushList.MatchString(b.Text)}}
	start, end := b.extent(anchor)
	if end <= start {
		return nil, ErrLayout
	}
	// What stands before the map on its line, such as a list's dash, is blanked, so that columns stay.
	d.offset = lineStart(b.text, start)
	d.mask = maskOf(strings.Repeat(" ", start-d.offset) + b.text[start:end])
	d.starts, d.depth = lineStarts(d.mask.text), d.depthAt(anchor-d.offset)
	// YAML also ends a line at each of these, as in "\rkind: A\n", so its nodes would lie on other lines than ours.
	if strings.ContainsAny(d.mask.text, "\r\u0085\u2028\u2029") {
		return nil, ErrLayout
	}
	var parsed yaml.Node
	if yaml.Unmarshal([]byte(d.mask.text), &parsed) != nil || len(parsed.Content) == 0 ||
		parsed.Content[0].Kind != yaml.MappingNode {
		return nil, ErrLayout
	}
	d.root = parsed.Content[0]
	d.learnStep(d.root)
	if at.Line > 0 && !ownKeys.MatchString(b.text[anchor:]) {
		for i := 0; i < len(d.root.Content); i += 2 {
			if d.start(d.root.Content[i]) == anchor-d.offset && d.root.Content[i+1].Kind == yaml.MappingNode {
				d.root = d.root.Content[i+1]
				break
			}
		}
	}
	return d, nil
}

func (b *Buffer) firstContent() int {
	offset := 0
	for line := range strings.Lines(b.text) {
		if isContent(line) && !strings.HasPrefix(line, "---") {
			break
		}
		offset += len(line)
	}
	return offset
}

func isContent(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line[0] != '#' && !strings.HasPrefix(line, "{{")
}

// extent returns the stretch of the map in which a key stands, or which opens at the offset.
func (b *Buffer) extent(key int) (start, end int) {
	text, top := b.text, lineStart(b.text, key)
	switch {
	case strings.HasPrefix(text[key:], "{") && !strings.HasPrefix(text[key:], "{{"):
		return key, flowEnd(text, key)
	case b.isJSON():
		start = enclosingBrace(text, 0, key)
		return start, flowEnd(text, start)
	case !blockKey.MatchString(text[top:key]):
		start = enclosingBrace(text, top, key)
		return start, flowEnd(text, start)
	}
	column := key - top
	start = key
	for line := top; line > 0 && !strings.Contains(text[lineStart(text, start):start], "-"); {
		line = lineStart(text, line-1)
		above := restOfLine(text, line)
		indent := len(indentAt(text, line))
		opensItem := len(above) > column && indent < column && blockKey.MatchString(above[:column])
		if separates(above, column) || isContent(above) && indent < column && !opensItem {
			break
		}
		if isContent(above) && (opensItem || indent == column && above[column] != '-') {
			start = line + column
		}
	}
	return start, blockEnd(text, key, column-1)
}

// separates reports whether a line ends the document of a map at some column, which may stand in a block scalar.
func separates(line string, column int) bool {
	at := strings.Index(line, "---")
	return at >= 0 && at <= column && strings.TrimSpace(line[:at]) == ""
}

// blockEnd returns the end of the last line from an offset on that is indented beyond a column, or is an action.
func blockEnd(text string, offset, column int) int {
	end := lineEnd(text, offset)
	inAction := strings.Count(text[offset:end], "{{") > strings.Count(text[offset:end], "}}")
	for next := end + 1; next < len(text); next = lineEnd(text, next) + 1 {
		line := restOfLine(text, next)
		isDeeper := len(indentAt(text, next)) > column
		if !inAction && (separates(line, column+1) || isContent(line) && !isDeeper) {
			break
		}
		isAction := strings.HasPrefix(strings.TrimSpace(line), "{{")
		if isDeeper && strings.TrimSpace(line) != "" || inAction || isAction {
			end = next + len(line)
		}
		if inAction || isAction {
			inAction = !strings.Contains(line[strings.LastIndex(line, "{{")+1:], "}}")
		}
	}
	return end
}

// flowToken matches a quoted text, a comment or a bracket.
var flowToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\B'(?:[^']|'')*'|\s#.*|[\[\]{}]`)

// eachBracket calls visit with the offset of each bracket from an offset on, until it returns false.
func eachBracket(text string, offset int, visit func(offset int, opens bool) bool) {
	for span := flowToken.FindStringIndex(text[offset:]); span != nil; span = flowToken.FindStringIndex(text[offset:]) {
		mark := text[offset+span[0]]
		if span[1]-span[0] == 1 && !visit(offset+span[0], mark == '{' || mark == '[') {
			return
		}
		offset += span[1]
	}
}

// flowEnd returns the offset behind the bracket that closes one, or 0.
func flowEnd(text string, open int) (end int) {
	depth := 0
	eachBracket(text, open, func(offset int, opens bool) bool {
		if opens {
			depth++
		} else {
			depth--
		}
		if depth == 0 {
			end = offset + 1
		}
		return depth > 0
	})
	return end
}

// enclosingBrace returns the innermost bracket that is open at an offset, or the end of the text.
func enclosingBrace(text string, from, at int) int {
	open := []int{len(text)}
	eachBracket(text[:at], from, func(offset int, opens bool) bool {
		if opens {
			open = append(open, offset)
		} else if len(open) > 1 {
			open = open[:len(open)-1]
		}
		return true
	})
	return open[len(open)-1]
}

func (d *document) learnStep(node *yaml.Node) {
	if d.json {
		d.step = d.indentUnit()
		return
	}
	for i := 1; i < len(node.Content); i += 2 {
		if key, inner := node.Content[i-1], node.Content[i]; inner.Kind == yaml.MappingNode && !isFlow(inner) {
			d.step = strings.Repeat(" ", max(1, inner.Content[0].Column-key.Column))
			return
		}
	}
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

// start returns a node's offset in the masked text.
func (d *document) start(node *yaml.Node) int {
	return advance(d.mask.text, d.starts[min(node.Line, len(d.starts))-1], node.Column-1)
}

// written returns a stretch as the user wrote it.
func (d *document) written(start, end int) string {
	return d.Buffer.text[d.offset+start : d.offset+end]
}

func (d *document) swap(start, end int, text string) { d.replace(d.offset+start, d.offset+end, text) }
