package fix

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/edit"
	"github.com/ownlint/ownlint/internal/load"
)

// This file follows a Terraform argument through variables and locals to where the user writes its value.

// A place is an argument in a file.
type place struct {
	file string
	edit.Argument
}

func (p place) at() graph.Location { return graph.Location{Path: p.file, Line: max(p.Line, 1)} }

func (p place) name() string {
	if len(p.Keys) > 0 {
		return p.Keys[0]
	}
	return p.Name
}

func terragruntInput(unit *graph.Unit, name string) place {
	return place{unit.At.Path, edit.Argument{Name: "inputs", Keys: []string{name}}}
}

// A module is what the files of one folder declare and use.
type module struct {
	files []*edit.File
	// definitions holds the place of each local, as local.NAME, and of each variable's default, as var.NAME.
	definitions map[string]place
	// uses lists, for the first two steps of each reference, the names of the arguments in which it stands.
	uses map[string][]string
	// hasJSON is true when some of its files are JSON, whose uses are not known.
	hasJSON bool
}

// outputUse stands for an output among the uses. No argument has that name.
const outputUse = "(output)"

func (p *planner) module(dir string) *module {
	if p.modules[dir] != nil {
		return p.modules[dir]
	}
	m := &module{definitions: map[string]place{}, uses: map[string][]string{}}
	for _, entry := range p.Tree.List(dir) {
		m.hasJSON = m.hasJSON || isTerraformJSON(entry.Name)
		if name := path.Join(dir, entry.Name); isHCL(name) && !entry.Dir {
			m.files = append(m.files, p.file(name))
			for _, block := range p.file(name).HCL().Blocks {
				m.add(name, block)
			}
		}
	}
	p.modules[dir] = m
	return m
}

func (m *module) add(file string, block *hclsyntax.Block) {
	line := block.TypeRange.Start.Line
	switch {
	case block.Type == "variable" && len(block.Labels) == 1:
		m.definitions["var."+block.Labels[0]] = place{file, edit.Argument{Line: line, Name: "default"}}
		return // a validation is no use
	case block.Type == "output" && block.Body.Attributes["value"] != nil:
		for _, traversal := range block.Body.Attributes["value"].Expr.Variables() {
			m.uses[referenceIn(traversal)] = append(m.uses[referenceIn(traversal)], outputUse)
		}
		return
	case block.Type == "locals":
		for name := range block.Body.Attributes {
			m.definitions["local."+name] = place{file, edit.Argument{Line: line, Name: name}}
		}
	}
	m.addUses(block.Body)
}

func (m *module) addUses(body *hclsyntax.Body) {
	for name, attribute := range body.Attributes {
		for _, traversal := range attribute.Expr.Variables() {
			m.uses[referenceIn(traversal)] = append(m.uses[referenceIn(traversal)], name)
		}
	}
	for _, block := range body.Blocks {
		m.addUses(block.Body)
	}
}

func referenceIn(traversal hcl.Traversal) string {
	if len(traversal) > 1 {
		if step, ok := traversal[1].(hcl.TraverseAttr); ok {
			return traversal.RootName() + "." + step.Name
		}
	}
	return traversal.RootName()
}

// bareReference returns var.NAME or local.NAME for an expression that is nothing else, and otherwise "".
func bareReference(expr hclsyntax.Expression) string {
	if bare, ok := expr.(*hclsyntax.ScopeTraversalExpr); ok && len(bare.Traversal) == 2 {
		return referenceIn(bare.Traversal)
	}
	return ""
}

// expression returns what is written at a place, or nil.
func (p *planner) expression(at place) hclsyntax.Expression {
	body := p.file(at.file).HCL()
	if at.Line > 0 {
		block := p.file(at.file).BlockAt(at.Line)
		if block == nil {
			return nil
		}
		body = block.Body
	}
	for _, name := range at.Blocks {
		i := slices.IndexFunc(body.Blocks, func(block *hclsyntax.Block) bool { return block.Type == name })
		if i < 0 {
			return nil
		}
		body = body.Blocks[i].Body
	}
	if attribute := body.Attributes[at.Name]; attribute != nil && len(at.Keys) == 0 {
		return attribute.Expr
	}
	return nil
}

// origin follows a reference as long as it serves only that argument: var.is_dev may decide much more than
// force_destroy. chain begins in the module of the place. A map is followed only to where it is written out, since
// a new one would hide the one that it inherits.
func (p *planner) origin(unit *graph.Unit, chain []graph.Location, at place, isMap bool) place {
	for seen := map[placeID]bool{}; !seen[at.id()]; {
		seen[at.id()] = true
		reference, m := bareReference(p.expression(at)), p.module(path.Dir(at.file))
		kind, name, _ := strings.Cut(reference, ".")
		next, defined := m.definitions[reference]
		isOther := func(use string) bool { return use != at.Name && use != outputUse }
		if !defined || m.hasJSON || slices.ContainsFunc(m.uses[reference], isOther) {
			break
		}
		if kind == "var" {
			next, chain = p.givenAt(unit, chain, name, next)
		}
		if !p.mayEdit(next.file) || isMap && p.expression(next) == nil {
			break
		}
		at = next
	}
	return at
}

type placeID struct {
	at   graph.Location
	name string
}

func (p place) id() placeID { return placeID{p.at(), p.name()} }

// givenAt returns where the module at the start of a chain is given a variable, and the chain from there.
func (p *planner) givenAt(unit *graph.Unit, chain []graph.Location, name string, fallback place,
) (place, []graph.Location) {
	switch {
	case len(chain) > 1 && isHCL(chain[1].Path):
		return place{chain[1].Path, edit.Argument{Line: chain[1].Line, Name: name}}, chain[1:]
	case load.HasExtension(unit.At.Path, ".hcl"):
		return terragruntInput(unit, name), nil
	}
	given := fallback
	for _, file := range unit.Files {
		inFile := place{file, edit.Argument{Name: name}}
		isOwn := unit.Variant != "" && strings.Contains(file, unit.Variant)
		if load.HasExtension(file, ".tfvars") && isOwn {
			return inFile, nil
		}
		if load.HasExtension(file, ".tfvars") && p.expression(inFile) != nil {
			given = inFile
		}
	}
	return given, nil
}
