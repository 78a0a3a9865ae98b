package lang

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/terraform/syntax"
)

// Parse reads HCL that starts at a place. It returns the body, or the gap that says why it cannot.
func Parse(text []byte, start graph.Location) (*hclsyntax.Body, *graph.Gap) {
	if gap := cmp.Or(TooLong(text, start), tooDeep(text, start)); gap != nil {
		return nil, gap
	}
	body, diagnostics := syntax.ParseConfig(text, start.Path, start.Line)
	if gap := syntaxGap(diagnostics, start); gap != nil {
		return nil, gap
	}
	return body, nil
}

// ParseTemplate reads a template that starts at a place.
func ParseTemplate(text []byte, start graph.Location) (hclsyntax.Expression, *graph.Gap) {
	if gap := cmp.Or(TooLong(text, start), tooDeep(text, start)); gap != nil {
		return nil, gap
	}
	expr, diagnostics := hclsyntax.ParseTemplate(text, start.Path, hcl.Pos{
		Line: start.Line, Column: max(start.Column, 1),
	})
	return expr, syntaxGap(diagnostics, start)
}

// syntaxGap takes only a diagnostic's summary, since its detail may quote the file.
func syntaxGap(diagnostics hcl.Diagnostics, at graph.Location) *graph.Gap {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity != hcl.DiagError {
			continue
		}
		if diagnostic.Subject != nil {
			at = Place(*diagnostic.Subject)
		}
		summary, _, _ := strings.Cut(diagnostic.Summary, ` "`)
		return &graph.Gap{At: at, Code: graph.Unparsed, Cause: "HCL does not parse", Source: strings.ToLower(summary)}
	}
	return nil
}

// TooLong returns the gap for a text whose syntax would take gigabytes, or nil. It counts words and punctuation,
// also inside strings.
func TooLong(text []byte, at graph.Location) *graph.Gap {
	tokens, inWord := 0, false
	for i := 0; i < len(text) && len(text) > limits.HCLTokens; i++ {
		c := text[i]
		isWord := c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
		if c != ' ' && (!isWord || !inWord) {
			tokens++
		}
		inWord = isWord
	}
	if tokens <= limits.HCLTokens {
		return nil
	}
	cause := fmt.Sprintf("file has more tokens than the limit of %d", limits.HCLTokens)
	return &graph.Gap{At: at, Covers: at.Path, Cause: cause}
}

// tooDeep protects the recursive parser, whose stack overflow could not be recovered from.
func tooDeep(text []byte, at graph.Location) *graph.Gap {
	count := func(marks string) (total int) {
		for i := range len(marks) {
			total += bytes.Count(text, []byte{marks[i]})
		}
		return total
	}
	if max(count("([{"), count("!-"), count("?")) <= limits.HCLNesting {
		return nil
	}
	brackets, prefixes, conditionals := 0, 0, 0
	for _, c := range text {
		switch c {
		case '(', '[', '{':
			brackets++
		case ')', ']', '}':
			brackets = max(0, brackets-1)
		case '!', '-':
			prefixes++
		case '?':
			conditionals++
		case '=':
			prefixes, conditionals = 0, 0
		case '\n':
			at.Line++
		case ' ', '\t':
		default:
			prefixes = 0
		}
		if max(brackets, prefixes, conditionals) > limits.HCLNesting {
			return &graph.Gap{At: at, Cause: fmt.Sprintf("HCL nests deeper than the limit of %d", limits.HCLNesting)}
		}
	}
	return nil
}
