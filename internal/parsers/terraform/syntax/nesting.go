package syntax

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/internal/limits"
)

// A Lexer is [hclsyntax.LexConfig] or [hclsyntax.LexTemplate].
type Lexer func(text []byte, file string, start hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// TooDeep returns the line, from 1, on which a text passes the limit of nesting, or 0. Ask before the library parses
// it: nothing recovers from the overflow of its stack.
func TooDeep(text []byte, lex Lexer) (line int) {
	marks := 0
	for _, mark := range []byte("([{!-?*") {
		marks += bytes.Count(text, []byte{mark})
	}
	if marks <= limits.HCLNesting {
		return 0
	}
	tokens, _ := lex(text, "", hcl.InitialPos) // the parser will report what is wrong
	open := nesting{{closer: hclsyntax.TokenEOF, hasLines: true}}
	for i := range len(tokens) - 1 {
		if open.follow(tokens[i], tokens[i+1:]); open.innermost().depth > limits.HCLNesting {
			return tokens[i].Range.Start.Line
		}
	}
	return 0
}

// A nesting holds the brackets that are open, below a first level for the text itself.
type nesting []level

type level struct {
	closer hclsyntax.TokenType
	// hasLines is true where a line's end also ends an expression.
	hasLines bool
	// Each expression begins at the depth base, and goes deeper with its operators.
	base, depth int
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOParen: hclsyntax.TokenCParen, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack,
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenTemplateInterp: hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

func (n *nesting) innermost() *level { return &(*n)[len(*n)-1] }

func (n *nesting) follow(token hclsyntax.Token, rest hclsyntax.Tokens) {
	inner := n.innermost()
	if closer, opens := closers[token.Type]; opens {
		first := firstCode(rest)
		switch isControl := token.Type == hclsyntax.TokenTemplateControl; {
		// What follows %{ if x } or a[*] lies inside it, although its bracket has closed.
		case isControl && (first == "if" || first == "for"), token.Type == hclsyntax.TokenOBrack && first == "*":
			inner.depth++
		case isControl && (first == "endif" || first == "endfor"):
			inner.depth = max(inner.depth-1, inner.base)
		}
		hasLines := token.Type == hclsyntax.TokenOBrace && first != "for"
		*n = append(*n, level{closer, hasLines, inner.depth + 1, inner.depth + 1})
		return
	}
	switch token.Type {
	case inner.closer:
		*n = (*n)[:len(*n)-1]
	case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion:
		inner.depth++
	case hclsyntax.TokenComma:
		inner.depth = inner.base
	case hclsyntax.TokenNewline, hclsyntax.TokenComment:
		if inner.hasLines && bytes.HasSuffix(token.Bytes, []byte("\n")) {
			inner.depth = inner.base
		}
	}
}

func firstCode(tokens hclsyntax.Tokens) string {
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			return string(token.Bytes)
		}
	}
	return ""
}
