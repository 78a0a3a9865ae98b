package config

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// A Variable is a variable block.
type Variable struct {
	*Block
	// Constraint is the dynamic type when none is stated. Defaults may be nil.
	Constraint cty.Type
	Defaults   *typeexpr.Defaults
}

func (v *Variable) readType() {
	v.Constraint = cty.DynamicPseudoType
	if expr := v.Argument("type"); expr != nil {
		if constraint, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(
			unquoted(expr)); !diagnostics.HasErrors() {
			v.Constraint, v.Defaults = constraint, defaults
		}
	}
}

// Literal returns the text of a literal scalar, and "" for any other expression or nil.
func Literal(expr hclsyntax.Expression) string {
	if template, ok := expr.(*hclsyntax.TemplateExpr); ok && len(template.Parts) == 1 {
		expr = template.Parts[0]
	}
	if literal, ok := expr.(*hclsyntax.LiteralValueExpr); ok {
		text, _ := lang.FromCty(literal.Val).Text()
		return text
	}
	return ""
}

// unquoted returns the expression that a string spells, as references and types are written in JSON
// and in old configurations. Any other expression is returned as it is.
func unquoted(expr hclsyntax.Expression) hclsyntax.Expression {
	if wrapped, ok := expr.(*hclsyntax.TemplateWrapExpr); ok {
		return wrapped.Wrapped
	}
	if text := Literal(expr); text != "" {
		if body, gap := lang.Parse([]byte("x = "+text), lang.Place(expr.Range())); gap == nil &&
			body.Attributes["x"] != nil {
			return body.Attributes["x"].Expr
		}
	}
	return expr
}

// Address spells a reference such as module.a["x"].aws_vpc.b[0]. key gives the text of a computed
// index, brackets and all. It returns "" for any other expression.
func Address(expr hclsyntax.Expression, key func(hclsyntax.Expression) string) string {
	switch expr := unquoted(expr).(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		return Address(expr.Wrapped, key)
	case *hclsyntax.ScopeTraversalExpr:
		return formatTraversal(expr.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return Address(expr.Source, key) + formatTraversal(expr.Traversal)
	case *hclsyntax.IndexExpr:
		if key == nil {
			return Address(expr.Collection, key)
		}
		return Address(expr.Collection, key) + key(expr.Key)
	default:
		return ""
	}
}

func formatTraversal(traversal hcl.Traversal) string {
	var text strings.Builder
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			text.WriteString(step.Name)
		case hcl.TraverseAttr:
			text.WriteString("." + step.Name)
		case hcl.TraverseIndex:
			text.WriteString(Index(lang.FromCty(step.Key)))
		}
	}
	return text.String()
}

var (
	escapeTemplate   = strings.NewReplacer("${", "$${", "%{", "%%{")
	unescapeTemplate = strings.NewReplacer("$${", "${", "%%{", "%{")
)

// ParseKey is the inverse of Index, for the text between the brackets.
func ParseKey(text string) (*lang.Value, bool) {
	if index, err := strconv.Atoi(text); err == nil {
		return lang.Int(index), true
	}
	key, err := strconv.Unquote(unescapeTemplate.Replace(text))
	return lang.String(key), err == nil
}

// Index spells an instance's key as it ends an address.
func Index(key *lang.Value) string {
	text, known := key.Text()
	switch {
	case !known:
		return address.AnyKey
	case key.IsString():
		quoted := strconv.Quote(text)
		if strings.Contains(text, "{") {
			quoted = escapeTemplate.Replace(quoted)
		}
		return "[" + quoted + "]"
	default:
		return "[" + text + "]"
	}
}
