package lang

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/parsers/terraform/syntax"
)

// Parse reads HCL that starts at a place. It returns the body, or the gap that says why it cannot.
func Parse(text []byte, start graph.Location) (*hclsyntax.Body, *graph.Gap) {
	if gap := TooLong(text, start); gap != nil {
		return nil, gap
	}
	if body := syntax.Read(text, start.Path, start.Line); body != nil {
		return body, nil
	}
	defer parallel.InTurn(len(text))()
	if gap := tooDeep(text, start, hclsyntax.LexConfig); gap != nil {
		return nil, gap
	}
	file, diagnostics := hclsyntax.ParseConfig(text, start.Path, hcl.Pos{Line: start.Line, Column: 1})
	if gap := syntaxGap(diagnostics, start); gap != nil {
		return nil, gap
	}
	return file.Body.(*hclsyntax.Body), nil
}

// ParseTemplate reads a template that starts at a place.
func ParseTemplate(text []byte, start graph.Location) (hclsyntax.Expression, *graph.Gap) {
	if gap := TooLong(text, start); gap != nil {
		return nil, gap
	}
	defer parallel.InTurn(len(text))()
	if gap := tooDeep(text, start, hclsyntax.LexTemplate); gap != nil {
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

// TooLong returns the gap for a text whose syntax would take gigabytes or minutes, or nil. It counts words, punctuation
// and digits, also inside strings. The time to read a number grows with the square of its length.
func TooLong(text []byte, at graph.Location) *graph.Gap {
	if len(text) <= limits.HCLDigits {
		return nil
	}
	tokens, digits, inWord := 0, 0, false
	for _, c := range text {
		isDigit := '0' <= c && c <= '9'
		isWord := isDigit || c == '_' || c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z'
		if c != ' ' && (!isWord || !inWord) {
			tokens++
		}
		inWord, digits = isWord, digits+1
		if !isDigit {
			digits = 0
		}
		switch {
		case tokens > limits.HCLTokens:
			return limitGap(at, "file has more tokens", limits.HCLTokens)
		case digits > limits.HCLDigits:
			return limitGap(at, "a number has more digits", limits.HCLDigits)
		}
	}
	return nil
}

func tooDeep(text []byte, at graph.Location, lex syntax.Lexer) *graph.Gap {
	line := syntax.TooDeep(text, lex)
	if line == 0 {
		return nil
	}
	at.Line += line - 1
	return limitGap(at, "HCL nests deeper", limits.HCLNesting)
}

func limitGap(at graph.Location, excess string, limit int) *graph.Gap {
	return &graph.Gap{At: at, Covers: at.Path, Cause: fmt.Sprintf("%s than the limit of %d", excess, limit)}
}
