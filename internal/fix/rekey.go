package fix

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/edit"
	"github.com/ownlint/ownlint/internal/lists"
)

// rekey turns `count = length(LIST)` with LIST[count.index] into a for_each, since a moved block cannot shift a
// position that is still declared. It returns the moves with the keys that the instances then have.
func (p *planner) rekey(repair analyzers.CarryState) (option, []change.Move) {
	at, block := levelOf(repair.To, len(address.CallsAbove(repair.Rekey))), address.LastStep(repair.Rekey)
	file, m := p.file(at.Path), p.module(path.Dir(at.Path))
	syntax := file.BlockAt(at.Line)
	if syntax == nil || syntax.Body.Attributes["count"] == nil {
		return option{err: edit.ErrLayout}, nil
	}
	count := syntax.Body.Attributes["count"]
	length, _ := count.Expr.(*hclsyntax.FunctionCallExpr)
	if length == nil || length.Name != "length" || len(length.Args) != 1 {
		return refuse("the count of %s is more than the length of a list", block), nil
	}
	list := sourceOf(file, length.Args[0])
	elements, onlyIndexes := elementsIn(file, syntax.Body, list)
	switch {
	case !onlyIndexes:
		return refuse("%s uses count.index for more than an element of %s", block, list), nil
	case slices.ContainsFunc(p.instancesOf(repair.To), func(other *graph.Edge) bool {
		return other.Unit != repair.To.Unit || !address.IsUnder(other.Address, repair.Rekey)
	}):
		return refuse("%s also serves other units or calls, whose instances would need moves too", block), nil
	case m.hasJSON || slices.ContainsFunc(m.uses[block], func(argument string) bool {
		return argument != "depends_on"
	}):
		return refuse("other code refers to %s as a list", block), nil
	}
	rewrite := editAt("key "+block+" by name", at, func(b *edit.Buffer) error {
		return b.KeepingFormat(at.Line, func() error {
			b.ReplaceRange(count.Expr.Range(), "toset("+list+")")
			b.ReplaceRange(count.NameRange, "for_each")
			for _, element := range elements {
				b.ReplaceRange(element, "each.value")
			}
			return nil
		})
	})
	return rewrite, p.withKeys(repair, p.stringsOf(m, length.Args[0]))
}

func sourceOf(file *edit.File, node hclsyntax.Node) string {
	return file.Text[node.Range().Start.Byte:node.Range().End.Byte]
}

// elementsIn finds LIST[count.index] and element(LIST, count.index), and tells whether the index has no other use.
func elementsIn(file *edit.File, body *hclsyntax.Body, list string) (elements []hcl.Range, onlyThose bool) {
	uses := 0
	isElement := func(collection, key hclsyntax.Expression) bool {
		return sourceOf(file, collection) == list && bareReference(key) == "count.index"
	}
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics { // which gives none
		switch node := node.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			if node.Traversal.RootName() == "count" {
				uses++
			}
		case *hclsyntax.IndexExpr:
			if isElement(node.Collection, node.Key) {
				elements = append(elements, node.Range())
			}
		case *hclsyntax.FunctionCallExpr:
			if node.Name == "element" && len(node.Args) == 2 && isElement(node.Args[0], node.Args[1]) {
				elements = append(elements, node.Range())
			}
		}
		return nil
	})
	return elements, uses == len(elements)
}

// stringsOf returns the elements of a list that is written out, in place or as a local or a default, or else nil.
func (p *planner) stringsOf(m *module, list hclsyntax.Expression) (elements []string) {
	if defined, ok := m.definitions[bareReference(list)]; ok {
		list = p.expression(defined)
	}
	tuple, ok := list.(*hclsyntax.TupleConsExpr)
	if !ok {
		return nil
	}
	for _, expr := range tuple.Exprs {
		element, diagnostics := expr.Value(nil)
		if diagnostics.HasErrors() || element.Type() != cty.String || element.IsNull() {
			return nil
		}
		elements = append(elements, element.AsString())
	}
	return elements
}

// withKeys takes the elements for keys, where they are known. Otherwise the names stay, which is right when the
// elements are the names; the trial run tells.
func (p *planner) withKeys(repair analyzers.CarryState, elements []string) []change.Move {
	keyed := map[string]string{}
	for _, edge := range p.Graph.EdgesOf(p.Graph.Unit(repair.To.Unit)) {
		if edge.Verb != graph.Owns || !address.IsUnder(edge.Address, repair.Rekey) {
			continue
		}
		position := address.Position.FindString(edge.Address[len(repair.Rekey):])
		if i, err := strconv.Atoi(strings.Trim(position, "[]")); err == nil && i < len(elements) {
			keyed[fmt.Sprintf("%s[%q]", repair.Rekey, edge.Key.Name.String())] = elements[i]
		}
	}
	return lists.Map(repair.Moves, func(move change.Move) change.Move {
		if key, known := keyed[move.To]; known {
			move.To = repair.Rekey + "[" + edit.Quote(key) + "]"
		}
		return move
	})
}
