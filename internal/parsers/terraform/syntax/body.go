// Package syntax parses the commonest HCL into the library's own syntax tree.
//
// Nearly all configuration is blocks, literals, references, lists, maps and calls, on which the library spends a third
// of a run. A reader follows that much by itself, and hands the library the lines of any other value. It reports no
// errors: at the first doubt it gives up, and its caller has the library read the whole text.
package syntax

import (
	"bytes"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maxDepth is how many blocks and expressions a reader follows into one another.
const maxDepth = 100

// A reader's methods return nil for what they cannot follow, and then leave the cursor anywhere.
type reader struct {
	text, file string
	cursor
	// allowance is how many more bytes may be looked at for the library. A value may be handed over again as part of
	// the one around it, which would take quadratic time in a deep map.
	allowance int
	depth     int
}

type cursor struct{ offset, line, lineStart int }

// Read returns what [hclsyntax.ParseConfig] does for a text that begins at the start of a line, or nil if it gives up.
func Read(text []byte, file string, line int) *hclsyntax.Body {
	// With these endings, neither a comment nor a string runs up to the end of the text.
	endsWell := bytes.HasSuffix(text, []byte("\n")) || bytes.HasSuffix(text, []byte("\n}"))
	if !endsWell || bytes.IndexByte(text, '\r') >= 0 || !utf8.Valid(text) {
		return nil
	}
	r := &reader{text: string(text), file: file, cursor: cursor{line: line}, allowance: 2 * len(text)}
	r.skipSpaces()
	body := r.items(r.position())
	if body == nil || r.offset < len(text) {
		return nil
	}
	endAt(body, r.position())
	return body
}

// items reads up to a closing brace, or the end of the text.
func (r *reader) items(start hcl.Pos) *hclsyntax.Body {
	defer r.leave()
	if !r.enter() {
		return nil
	}
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, Blocks: hclsyntax.Blocks{}, SrcRange: r.since(start)}
	for r.skipLines(); r.offset < len(r.text) && r.peek() != '}'; r.skipLines() {
		name, nameRange := r.name()
		if name == "" {
			return nil
		}
		if r.skipSpaces(); r.peek() == '=' {
			attribute := r.attribute(name, nameRange, "")
			if attribute == nil || body.Attributes[name] != nil {
				return nil
			}
			body.Attributes[name] = attribute
		} else if block := r.block(name, nameRange); block != nil {
			body.Blocks = append(body.Blocks, block)
		} else {
			return nil
		}
	}
	return body
}

func (r *reader) enter() bool {
	r.depth++
	return r.depth <= maxDepth
}

func (r *reader) leave() { r.depth-- }

func endAt(body *hclsyntax.Body, end hcl.Pos) {
	body.SrcRange.End, body.EndRange = end, hcl.Range{Filename: body.SrcRange.Filename, Start: end, End: end}
}

func (r *reader) attribute(name string, nameRange hcl.Range, enders string) *hclsyntax.Attribute {
	attribute := &hclsyntax.Attribute{Name: name, NameRange: nameRange, EqualsRange: r.sign(), SrcRange: nameRange}
	if attribute.Expr, attribute.SrcRange.End = r.value(nameRange.Start, enders); attribute.Expr == nil {
		return nil
	}
	return attribute
}

func (r *reader) block(kind string, kindRange hcl.Range) *hclsyntax.Block {
	block := &hclsyntax.Block{Type: kind, TypeRange: kindRange}
	for ; r.peek() != '{'; r.skipSpaces() {
		start := r.position()
		label, ok := r.label()
		if !ok {
			return nil
		}
		block.Labels, block.LabelRanges = append(block.Labels, label), append(block.LabelRanges, r.since(start))
	}
	block.OpenBraceRange = r.sign()
	onOneLine := !r.endsAt("}")
	if onOneLine {
		block.Body = r.soleAttribute()
	} else {
		block.Body = r.items(block.OpenBraceRange.Start)
	}
	if block.Body == nil || r.peek() != '}' {
		return nil
	}
	if block.CloseBraceRange = r.sign(); !onOneLine {
		endAt(block.Body, r.position())
	}
	if !r.endsAt("") {
		return nil
	}
	return block
}

// soleAttribute reads the body of a block such as lifecycle { prevent_destroy = true }.
func (r *reader) soleAttribute() *hclsyntax.Body {
	name, nameRange := r.name()
	if r.skipSpaces(); name == "" || r.peek() != '=' {
		return nil
	}
	attribute := r.attribute(name, nameRange, "}")
	if attribute == nil {
		return nil
	}
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{name: attribute}, SrcRange: attribute.SrcRange}
	endAt(body, attribute.SrcRange.End)
	return body
}

func (r *reader) label() (label string, ok bool) {
	if !r.take('"') {
		label, _ = r.name()
		return label, label != ""
	}
	label = r.plainText()
	return label, r.take('"')
}
