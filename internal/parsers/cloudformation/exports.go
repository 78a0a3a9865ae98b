package cloudformation

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// An export is one name under which a stack offers a value.
type export struct {
	stack *stack
	scope graph.Key
	// name is spelled as by join when it is unknown.
	name graph.Term
}

func (t *template) eachExport(visit func(name graph.Term, owner *template, output string)) {
	t.walk(func(t *template) {
		for output, body := range t.body.Get("Outputs").Fields() {
			if name := t.eval(body.Get("Export", "Name")); name.IsSet() && !t.holds(body.Get("Condition")).is(false) {
				visit(name.Term(t.origin, "export "+output), t, output)
			}
		}
	})
}

func (e *evaluation) scope() graph.Key {
	return graph.Key{Scope: graph.Scope{Account: e.account, Region: e.region}}
}

// allExports is the query for the names of all exports.
type allExports struct{}

func (allExports) Answer(r *load.Reader) []export {
	stacks := load.Get(r, allStacks{})
	var exports []export
	for _, s := range stacks {
		if e := s.evaluate(r); e.root != nil {
			e.offline = true
			e.root.eachExport(func(name graph.Term, _ *template, _ string) {
				exports = append(exports, export{s, e.scope(), name})
			})
		}
	}
	return exports
}

// exportsOf is the query for the values that the stack with an ID exports.
type exportsOf string

func (id exportsOf) Answer(r *load.Reader) map[graph.Term]*value.Value {
	stacks := load.Get(r, allStacks{})
	values := map[graph.Term]*value.Value{}
	for _, s := range stacks {
		if s.ID() == string(id) {
			s.evaluate(r).root.eachExport(func(name graph.Term, owner *template, output string) {
				values[name] = owner.output(output)
			})
		}
	}
	return values
}

// importValue records the dependency, and returns the value when the exporter is certain.
func (t *template) importValue(name, at *value.Value) *value.Value {
	if t.offline {
		return nil
	}
	wanted := name.Term(t.origin, "import")
	found, exact := t.exporter(wanted)
	if found.stack == nil {
		t.gap(at, graph.Gap{
			Cause: "no single stack in the repository exports what is imported", Source: name.Text(), ValueOnly: true,
		})
		return nil
	}
	t.need(graph.Dependency{Unit: found.stack.ID(), Assumed: !exact, At: at.In(t.file)}, literalEnd(wanted))
	if !exact {
		return nil
	}
	values, _ := load.Ask(t.reader, exportsOf(found.stack.ID())) // a circle leaves it unknown
	return values[wanted]
}

// exporter falls back on how a name ends, since most begin with a stack name that no file states.
func (t *template) exporter(wanted graph.Term) (found export, exact bool) {
	exports := load.Get(t.reader, allExports{})
	for _, exact := range []bool{true, false} {
		matches := slices.DeleteFunc(slices.Clone(exports), func(e export) bool {
			verdict, _ := e.scope.Compare(t.scope())
			return e.stack.Name == t.stack.Name || verdict == graph.Different || exact && e.name != wanted ||
				!exact && !mayEqual(e.name, wanted)
		})
		if len(matches) > 1 {
			matches = slices.DeleteFunc(matches, func(e export) bool { return !sameEnvironment(e.stack, t.stack) })
		}
		if len(matches) == 1 {
			return matches[0], exact
		}
	}
	return export{}, false
}

func sameEnvironment(a, b *stack) bool {
	return convention.EnvironmentIn(a.Path+" "+a.Variant) == convention.EnvironmentIn(b.Path+" "+b.Variant)
}

func mayEqual(a, b graph.Term) bool {
	endA, endB := literalEnd(a), literalEnd(b)
	switch {
	case endA == "" || endB == "" || a.IsLiteral() && b.IsLiteral():
		return false
	case a.IsLiteral():
		return strings.HasSuffix(endA, endB)
	case b.IsLiteral():
		return strings.HasSuffix(endB, endA)
	default:
		return endA == endB
	}
}

// literalEnd returns what follows the last unknown piece of a name.
func literalEnd(name graph.Term) string {
	if name.IsLiteral() {
		return name.Text
	}
	end, _ := value.AfterStandIns(name.Text)
	return end
}

func (e *evaluation) need(dependency graph.Dependency, output string) {
	i := slices.IndexFunc(e.needs, func(known graph.Dependency) bool {
		return known.Unit == dependency.Unit && known.Assumed == dependency.Assumed
	})
	if i < 0 {
		i, e.needs = len(e.needs), append(e.needs, dependency)
	}
	output = strings.TrimLeft(output, "-:")
	if !slices.Contains(e.needs[i].Outputs, output) {
		e.needs[i].Outputs = append(e.needs[i].Outputs, output)
	}
}
