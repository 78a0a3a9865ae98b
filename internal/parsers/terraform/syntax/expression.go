package syntax

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// expression reads one term. Before an operator or an index it stops, and its caller finds no sign that it expects.
func (r *reader) expression() hclsyntax.Expression {
	defer r.leave()
	switch next := r.peek(); {
	case !r.enter():
		return nil
	case next == '"':
		return r.template()
	case next == '[':
		return r.tuple()
	case next == '{':
		return r.object()
	case isDigit(next):
		return r.number()
	}
	switch name, at := r.name(); {
	case name == "" || name == "for":
		return nil
	case r.peek() == '(':
		return r.call(name, at)
	case name == "true" || name == "false":
		return &hclsyntax.LiteralValueExpr{Val: cty.BoolVal(name == "true"), SrcRange: at}
	case name == "null":
		return &hclsyntax.LiteralValueExpr{Val: cty.NullVal(cty.DynamicPseudoType), SrcRange: at}
	default:
		return r.reference(name, at)
	}
}

func (r *reader) number() hclsyntax.Expression {
	start := r.position()
	for isDigit(r.peek()) {
		r.offset++
	}
	number, err := cty.ParseNumberVal(r.text[start.Byte:r.offset])
	if err != nil {
		return nil
	}
	return &hclsyntax.LiteralValueExpr{Val: number, SrcRange: r.since(start)}
}

func (r *reader) reference(root string, at hcl.Range) hclsyntax.Expression {
	steps := hcl.Traversal{hcl.TraverseRoot{Name: root, SrcRange: at}}
	for r.peek() == '.' {
		dot := r.sign()
		name, _ := r.name()
		if name == "" {
			return nil
		}
		steps = append(steps, hcl.TraverseAttr{Name: name, SrcRange: r.since(dot.Start)})
	}
	return &hclsyntax.ScopeTraversalExpr{Traversal: steps, SrcRange: r.since(at.Start)}
}

func (r *reader) template() hclsyntax.Expression {
	open, literals := r.sign(), 0
	var parts []hclsyntax.Expression
	for !r.take('"') {
		start := r.position()
		var part hclsyntax.Expression
		if text := r.plainText(); text != "" {
			part, literals = &hclsyntax.LiteralValueExpr{Val: cty.StringVal(text), SrcRange: r.since(start)}, literals+1
		} else if part = r.interpolation(); part == nil {
			return nil
		}
		parts = append(parts, part)
	}
	switch {
	case len(parts) == 0:
		parts = append(parts, &hclsyntax.LiteralValueExpr{Val: cty.StringVal(""), SrcRange: r.since(r.position())})
	case len(parts) == 1 && literals == 0:
		return &hclsyntax.TemplateWrapExpr{Wrapped: parts[0], SrcRange: r.since(open.Start)}
	}
	return &hclsyntax.TemplateExpr{Parts: parts, SrcRange: r.since(open.Start)}
}

func (r *reader) interpolation() hclsyntax.Expression {
	if !r.take('$') || !r.take('{') {
		return nil
	}
	if expr := r.expression(); expr != nil && r.take('}') {
		return expr
	}
	return nil
}

func (r *reader) call(name string, at hcl.Range) hclsyntax.Expression {
	open := r.sign()
	args, ok := r.list(')')
	if !ok {
		return nil
	}
	return &hclsyntax.FunctionCallExpr{
		Name: name, Args: args, NameRange: at, OpenParenRange: open, CloseParenRange: r.sign(),
	}
}

func (r *reader) tuple() hclsyntax.Expression {
	open := r.sign()
	items, ok := r.list(']')
	if !ok {
		return nil
	}
	return &hclsyntax.TupleConsExpr{Exprs: items, OpenRange: open, SrcRange: hcl.RangeBetween(open, r.sign())}
}

// list reads expressions with commas between them, up to a closing sign.
func (r *reader) list(closer byte) (items []hclsyntax.Expression, ok bool) {
	for r.skipLines(); r.peek() != closer; r.skipLines() {
		item := r.expression()
		if item == nil {
			return nil, false
		}
		if r.skipLines(); !r.take(',') && r.peek() != closer {
			return nil, false
		}
		items = append(items, item)
	}
	return items, true
}

func (r *reader) object() hclsyntax.Expression {
	object := &hclsyntax.ObjectConsExpr{OpenRange: r.sign()}
	for r.skipLines(); r.peek() != '}'; r.skipLines() {
		start := r.position()
		key := r.expression()
		if r.skipSpaces(); key == nil || !r.take('=') && !r.take(':') {
			return nil
		}
		value, _ := r.value(start, ",}")
		if value == nil {
			return nil
		}
		r.take(',')
		object.Items = append(object.Items, hclsyntax.ObjectConsItem{
			KeyExpr: &hclsyntax.ObjectConsKeyExpr{Wrapped: key}, ValueExpr: value,
		})
	}
	object.SrcRange = hcl.RangeBetween(object.OpenRange, r.sign())
	return object
}
