package syntax

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// value reads what follows the key that begins at a position. It ends with its line, or at one of some signs.
func (r *reader) value(key hcl.Pos, enders string) (expr hclsyntax.Expression, end hcl.Pos) {
	r.skipSpaces()
	start := r.cursor
	if expr = r.expression(); expr != nil {
		if end = r.position(); r.endsAt(enders) {
			return expr, end
		}
	}
	r.cursor = start
	if expr, end = r.delegate(key); expr == nil || !r.endsAt(enders) {
		return nil, end
	}
	return expr, end
}

// delegate gives the library the lines of one value, whose key is the first thing on its line.
func (r *reader) delegate(key hcl.Pos) (expr hclsyntax.Expression, end hcl.Pos) {
	if key.Line != r.line || indentOf(r.text[r.lineStart:]) != key.Column-1 || r.allowance < 0 {
		return nil, end
	}
	lines := r.text[r.offset : r.offset+lengthOfValue(r.text[r.offset:], key.Column-1)]
	r.allowance -= len(lines)
	const head = "x="
	start := r.position()
	start.Byte, start.Column = start.Byte-len(head), start.Column-len(head)
	file, diagnostics := hclsyntax.ParseConfig([]byte(head+strings.TrimSuffix(lines, ",")+"\n"), r.file, start)
	body := file.Body.(*hclsyntax.Body)
	if len(diagnostics) > 0 || len(body.Attributes) != 1 || len(body.Blocks) > 0 {
		return nil, end
	}
	// Nothing else on its last line has a position in the tree, so lineStart may lag.
	attribute := body.Attributes["x"]
	r.offset, r.line = attribute.SrcRange.End.Byte, attribute.SrcRange.End.Line
	if r.offset > len(r.text) {
		return nil, end
	}
	return attribute.Expr, attribute.SrcRange.End
}

// lengthOfValue guesses where a value ends from the indentation of its key. The library refuses a wrong guess.
func lengthOfValue(text string, indent int) int {
	length, offset, marker := 0, 0, ""
	for line := range strings.Lines(text) {
		content, depth := strings.TrimSpace(line), indentOf(line)
		switch {
		case marker != "":
			if content == marker {
				marker = ""
			}
		case offset > 0 && (content == "" || content[0] == '#'):
			offset += len(line)
			continue
		case offset > 0 && (depth < indent || depth == indent && !strings.ContainsAny(content[:1], ")]}")):
			return length
		default:
			_, heredoc, _ := strings.Cut(content, "<<")
			if heredoc = strings.TrimPrefix(heredoc, "-"); lengthOfName(heredoc) == len(heredoc) {
				marker = heredoc
			}
		}
		offset += len(line)
		length = offset - 1
	}
	return length
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
