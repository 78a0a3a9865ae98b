package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// routeRemedies finds the input that makes each remedy of a resource in a fetched module, or else seals the remedy.
func (in *instance) routeRemedies(edge *graph.Edge) {
	if !edge.Stateful || !graph.IsFetched(in.block.At.Path) {
		return
	}
	edge.Paths = slices.Clone(edge.Paths)
	for i, path := range edge.Paths {
		edge.Paths[i].Remedies = lists.Map(path.Remedies, func(remedy graph.Remedy) graph.Remedy {
			if remedy.Syntax == graph.Attribute {
				remedy.Input = in.module.inputFor(in.block.Argument(remedy.Path...))
			}
			remedy.Sealed = remedy.Input == (graph.Input{}) && remedy.Syntax != graph.Manual
			return remedy
		})
	}
}

// inputFor follows an expression up through fetched modules to the inputs that the user's own code gives.
func (m *module) inputFor(expr hclsyntax.Expression) graph.Input {
	exprs, derived := []hclsyntax.Expression{expr}, false
	for ; ; m = m.call.module {
		var names []string
		for _, each := range exprs {
			traversal, plain := each.(*hclsyntax.ScopeTraversalExpr)
			plain = plain && len(traversal.Traversal) == 2 && traversal.Traversal.RootName() == "var"
			derived = derived || !plain
			names = lists.AppendNew(names, m.variablesIn(each, map[string]bool{})...)
		}
		switch {
		case len(names) == 0:
			return graph.Input{}
		case m.call == nil:
			return graph.Input{Name: strings.Join(names, " or "), Of: "the unit's inputs", Derived: derived}
		case !graph.IsFetched(m.call.block.At.Path):
			return graph.Input{Name: strings.Join(names, " or "), Of: "the module's call", Derived: derived}
		}
		exprs = lists.Map(names, func(name string) hclsyntax.Expression { return m.call.block.Argument(name) })
	}
}

// variablesIn returns the variables that an expression uses, also through locals.
func (m *module) variablesIn(expr hclsyntax.Expression, seen map[string]bool) (names []string) {
	if expr == nil {
		return nil
	}
	for _, traversal := range expr.Variables() {
		if len(traversal) < 2 {
			continue
		}
		step, _ := traversal[1].(hcl.TraverseAttr)
		switch local := m.config.Locals[step.Name]; {
		case traversal.RootName() == "var" && step.Name != "":
			names = append(names, step.Name)
		case traversal.RootName() == "local" && local != nil && !seen[step.Name]:
			seen[step.Name] = true
			names = append(names, m.variablesIn(local.Expr, seen)...)
		}
	}
	return names
}
