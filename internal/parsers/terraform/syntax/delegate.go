package syntax

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/internal/parallel"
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
	length, scanned := lengthOfValue(r.text[r.offset:], key.Column-1)
	r.allowance -= scanned
	const head = "x="
	text := []byte(head + withoutComma(r.text[r.offset:r.offset+length]) + "\n")
	defer parallel.InTurn(len(text))()
	if TooDeep(text, hclsyntax.LexConfig) > 0 {
		return nil, end
	}
	start := r.position()
	start.Byte, start.Column = start.Byte-len(head), start.Column-len(head)
	file, diagnostics := hclsyntax.ParseConfig(text, r.file, start)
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

// withoutComma drops the comma after an item of a map. In a heredoc, a last line "EOT," is text, and must not close it.
func withoutComma(lines string) string {
	if last := strings.LastIndexByte(lines, '\n'); last >= 0 && !strings.ContainsAny(lines[last:], ")]}") {
		return lines
	}
	return strings.TrimSuffix(lines, ",")
}

// lengthOfValue guesses where a value ends from the indentation of its key. The library refuses a wrong guess.
func lengthOfValue(text string, indent int) (length, scanned int) {
	marker := ""
	for line := range strings.Lines(text) {
		content, depth := strings.TrimSpace(line), indentOf(line)
		switch {
		case marker != "":
			if content == marker {
				marker = ""
			}
		case scanned > 0 && (content == "" || content[0] == '#'):
			scanned += len(line)
			continue
		case scanned > 0 && (depth < indent || depth == indent && !strings.ContainsAny(content[:1], ")]}")):
			return length, scanned
		default:
			_, heredoc, _ := strings.Cut(content, "<<")
			if heredoc = strings.TrimPrefix(heredoc, "-"); lengthOfName(heredoc) == len(heredoc) {
				marker = heredoc
			}
		}
		scanned += len(line)
		length = scanned - 1
	}
	return length, scanned
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
