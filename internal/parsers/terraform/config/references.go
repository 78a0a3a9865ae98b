package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// References returns the references of the module's blocks, providers, locals and outputs.
func (m *Module) References() []*hclsyntax.ScopeTraversalExpr {
	m.findReferences.Do(func() {
		for _, node := range m.Syntax() {
			m.references = append(m.references, ReferencesIn(node)...)
		}
	})
	return m.references
}

// ReferencesIn returns the references in a piece of syntax, in the order of the text.
func ReferencesIn(node hclsyntax.Node) []*hclsyntax.ScopeTraversalExpr {
	var found []*hclsyntax.ScopeTraversalExpr
	_ = hclsyntax.VisitAll(node, func(node hclsyntax.Node) hcl.Diagnostics { // the visitor reports nothing
		if traversal, ok := node.(*hclsyntax.ScopeTraversalExpr); ok {
			found = append(found, traversal)
		}
		return nil
	})
	slices.SortFunc(found, func(a, b *hclsyntax.ScopeTraversalExpr) int {
		return lang.Place(a.SrcRange).Compare(lang.Place(b.SrcRange))
	})
	return found
}

// GuardedIn returns the references that need not succeed: those under try or can, and in the arms of a conditional.
func GuardedIn(nodes ...hclsyntax.Node) map[*hclsyntax.ScopeTraversalExpr]bool {
	guarded := map[*hclsyntax.ScopeTraversalExpr]bool{}
	guard := func(exprs ...hclsyntax.Expression) {
		for _, expr := range exprs {
			for _, reference := range ReferencesIn(expr) {
				guarded[reference] = true
			}
		}
	}
	for _, top := range nodes {
		_ = hclsyntax.VisitAll(top, func(node hclsyntax.Node) hcl.Diagnostics { // the visitor reports nothing
			switch node := node.(type) {
			case *hclsyntax.FunctionCallExpr:
				if node.Name == "can" {
					guard(node.Args...)
				} else if node.Name == "try" && len(node.Args) > 0 {
					guard(node.Args[:len(node.Args)-1]...)
				}
			case *hclsyntax.ConditionalExpr:
				guard(node.TrueResult, node.FalseResult)
			}
			return nil
		})
	}
	return guarded
}

// Syntax returns all that [Module.References] looks through.
func (m *Module) Syntax() (nodes []hclsyntax.Node) {
	for _, block := range slices.Concat(m.Blocks, m.Providers) {
		nodes = append(nodes, block.Body)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Locals)) {
		nodes = append(nodes, m.Locals[name].Expr)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Outputs)) {
		nodes = append(nodes, m.Outputs[name].Body)
	}
	return nodes
}
