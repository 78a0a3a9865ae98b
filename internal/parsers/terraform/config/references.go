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
		for _, block := range slices.Concat(m.Blocks, m.Providers) {
			m.references = append(m.references, ReferencesIn(block.Body)...)
		}
		for _, name := range slices.Sorted(maps.Keys(m.Locals)) {
			m.references = append(m.references, ReferencesIn(m.Locals[name].Expr)...)
		}
		for _, name := range slices.Sorted(maps.Keys(m.Outputs)) {
			m.references = append(m.references, ReferencesIn(m.Outputs[name].Body)...)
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
