package config

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/internal/value"
)

// WithoutUnknownBlocks blanks the stand-ins that have a line between blocks to themselves, as a
// template's undecided %{ if } leaves them, and reports whether there were any.
func WithoutUnknownBlocks(draft string) (text []byte, omits bool) {
	text = []byte(draft)
	if !value.HasStandIn(draft) {
		return text, false
	}
	tokens, _ := hclsyntax.LexConfig([]byte(draft), "", hcl.InitialPos) // the parser will report what is wrong
	depth := 0
	for i, token := range tokens {
		switch {
		case token.Type == hclsyntax.TokenOBrace:
			depth++
		case token.Type == hclsyntax.TokenCBrace:
			depth--
		case depth == 0 && token.Type == hclsyntax.TokenIdent && value.HasStandIn(string(token.Bytes)) &&
			(i == 0 || endsLine(tokens[i-1])) && endsLine(tokens[i+1]):
			copy(token.Range.SliceBytes(text), bytes.Repeat([]byte(" "), len(token.Bytes)))
			omits = true
		}
	}
	return text, omits
}

func endsLine(token hclsyntax.Token) bool {
	return token.Type == hclsyntax.TokenEOF || bytes.HasSuffix(token.Bytes, []byte("\n"))
}
