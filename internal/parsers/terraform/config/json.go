package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// A schema says which keys of a JSON object are blocks. A provider's nested blocks are not in it, and
// are read as arguments, which makes no difference to what is done with them.
type schema map[string]blockSchema

type blockSchema struct {
	labels int
	nested schema
	// verbatim is true when strings are no templates.
	verbatim bool
}

var resourceBlocks = schema{
	"lifecycle": {}, "provisioner": {labels: 1}, "dynamic": {labels: 1, nested: schema{"content": {}}},
}

var topLevel = schema{
	"resource": {labels: 2, nested: resourceBlocks},
	"data":     {labels: 2, nested: resourceBlocks},
	"module":   {labels: 1, nested: schema{"lifecycle": {}}},
	"provider": {labels: 1},
	"variable": {labels: 1, verbatim: true},
	"output":   {labels: 1},
	"locals":   {},
	"import":   {},
	"moved":    {},
	"removed":  {nested: resourceBlocks},
	"terraform": {nested: schema{
		"backend": {labels: 1}, "cloud": {}, "required_providers": {}, "encryption": {nested: schema{"state": {}}},
	}},
}

// A jsonFile translates JSON into the native syntax tree, so that the rest knows only one syntax.
type jsonFile struct{ start graph.Location }

func parseJSON(text []byte, start graph.Location, blocks schema) (*hclsyntax.Body, *graph.Gap) {
	return jsonFile{start}.parse(text, blockSchema{nested: blocks})
}

func parseJSONValues(text []byte, start graph.Location) (*hclsyntax.Body, *graph.Gap) {
	return jsonFile{start}.parse(text, blockSchema{verbatim: true})
}

func (f jsonFile) parse(text []byte, shape blockSchema) (*hclsyntax.Body, *graph.Gap) {
	if gap := lang.TooLong(text, f.start); gap != nil {
		return nil, gap
	}
	documents, err := value.ParseJSON(text)
	at := f.start
	switch {
	case err != nil:
		at.Line += err.Line - 1
		return nil, &graph.Gap{At: at, Code: graph.Unparsed, Cause: "JSON does not parse", Source: err.Cause}
	case len(documents) != 1 || documents[0].Kind() != value.Map:
		return nil, &graph.Gap{
			At: at, Code: graph.Unparsed, Cause: "JSON does not parse", Source: "it is not one object",
		}
	default:
		return f.body(documents[0], shape), nil
	}
}

func (f jsonFile) rangeOf(v *value.Value) hcl.Range {
	at := v.In(f.start.Path)
	start := hcl.Pos{Line: at.Line + f.start.Line - 1, Column: at.Column}
	return hcl.Range{Filename: at.Path, Start: start, End: start}
}

func (f jsonFile) body(object *value.Value, shape blockSchema) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: f.rangeOf(object)}
	for name, item := range object.Fields() {
		if nested, isBlock := shape.nested[name]; isBlock {
			body.Blocks = append(body.Blocks, f.blocks(name, nil, item, nested)...)
		} else if name != "//" {
			at := f.rangeOf(item)
			body.Attributes[name] = &hclsyntax.Attribute{
				Name: name, Expr: f.expression(item, shape.verbatim), SrcRange: at, NameRange: at,
			}
		}
	}
	return body
}

func (f jsonFile) blocks(
	blockType string, labels []string, v *value.Value, shape blockSchema,
) (blocks hclsyntax.Blocks) {
	for _, item := range v.Items() {
		blocks = append(blocks, f.blocks(blockType, labels, item, shape)...)
	}
	if v.Kind() == value.Map && len(labels) == shape.labels {
		return hclsyntax.Blocks{{Type: blockType, Labels: labels, Body: f.body(v, shape), TypeRange: f.rangeOf(v)}}
	}
	for label, item := range v.Fields() {
		blocks = append(blocks, f.blocks(blockType, append(labels[:len(labels):len(labels)], label), item, shape)...)
	}
	return blocks
}

func (f jsonFile) expression(v *value.Value, verbatim bool) hclsyntax.Expression {
	at := f.rangeOf(v)
	literal := &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: at}
	switch v.Kind() {
	case value.String:
		return text(v.Raw(), at, verbatim)
	case value.List:
		tuple := &hclsyntax.TupleConsExpr{SrcRange: at}
		for _, item := range v.Items() {
			tuple.Exprs = append(tuple.Exprs, f.expression(item, verbatim))
		}
		return tuple
	case value.Map:
		object := &hclsyntax.ObjectConsExpr{SrcRange: at}
		for key, item := range v.Fields() {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{
				KeyExpr: text(key, at, verbatim), ValueExpr: f.expression(item, verbatim),
			})
		}
		return object
	case value.Bool:
		literal.Val = cty.BoolVal(v.IsTrue())
	case value.Number:
		if number, err := cty.ParseNumberVal(v.Raw()); err == nil {
			literal.Val = number
		}
	default:
		literal.Val = cty.NullVal(cty.DynamicPseudoType)
	}
	return literal
}

func text(content string, at hcl.Range, verbatim bool) hclsyntax.Expression {
	if verbatim || !strings.Contains(content, "{") {
		return &hclsyntax.LiteralValueExpr{Val: cty.StringVal(content), SrcRange: at}
	}
	template, gap := lang.ParseTemplate([]byte(content), lang.Place(at))
	if gap != nil {
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: at}
	}
	return template
}
