package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/edit"
)

// guardOptions lists, for each choice of guards, the places where the user may set them.
func (p *planner) guardOptions(repair analyzers.AddGuard) (options []option) {
	for _, choice := range repair.Choices {
		ways := []option{{}}
		for _, remedy := range choice {
			var longer []option
			for _, way := range ways {
				for _, place := range p.remedyOptions(repair.Edge, remedy) {
					longer = append(longer, way.and(place.noting(remedy.Then)))
				}
			}
			ways = longer
		}
		options = append(options, ways...)
	}
	return options
}

func (p *planner) remedyOptions(edge *graph.Edge, remedy graph.Remedy) []option {
	at, unit := edge.At(), p.Graph.Unit(edge.Unit)
	if remedy.Target == graph.OnUnit {
		at = unit.At
	}
	switch {
	case unit.Preview != "" || remedy.Syntax == graph.Option || edge.Planned != nil && edge.Planned.At.Path == at.Path:
		return []option{refuse("it is declared in a program, which ownlint does not edit")}
	case remedy.Sealed:
		return []option{refuse("the fetched module has no input for a guard")}
	case remedy.Syntax == graph.Manual || remedy.On != "" && remedy.Target == "":
		return []option{refuse("its guard is more than a setting")}
	case isHCL(at.Path) && (remedy.Syntax == graph.Attribute || remedy.Syntax == graph.HCLBlock):
		return []option{p.terraformGuard(edge, remedy)}
	case !isManifest(at.Path) && !isTerraformJSON(at.Path):
		return append(p.valuesOptions(edge, remedy), refuse("ownlint does not edit files like %s", at.Path))
	}
	field := edit.Field{At: at, Path: slices.Concat(remedy.Under, remedy.Path), Existing: len(remedy.Under)}
	value := edit.Literal(remedy.Value)
	switch remedy.Syntax {
	case graph.Annotation:
		field.Path, field.Existing = slices.Concat([]string{"metadata", "annotations"}, remedy.Path), 1
		value = edit.String(remedy.Value)
	case graph.Attribute:
		field.Existing = len(field.Path) - 1 // whether a block is a map or a list depends on the version
	default:
	}
	inPlace := editAt(analyzers.WordRemedy(remedy), at, func(b *edit.Buffer) error { return b.SetField(field, value) })
	if remedy.Target == graph.OnUnit {
		return []option{inPlace}
	}
	inPlace, patches := inPlace.noting(p.sharingNote(edge)),
		p.patchOptions(edge, inPlace.title, value.Under(field.Path...))
	// What a chart offers comes before an edit of its templates.
	return slices.Concat(p.valuesOptions(edge, remedy), p.inOrder(edge, inPlace, patches))
}

// inOrder puts an overlay's patch first where the base also serves units that are to stay as they are.
func (p *planner) inOrder(edge *graph.Edge, inPlace option, patches []option) []option {
	if len(p.bystanders(edge)) > 0 {
		return append(patches, inPlace)
	}
	return append([]option{inPlace}, patches...)
}

// bystanders returns the other units that make something of a declaration, and for which no guard is asked.
func (p *planner) bystanders(edge *graph.Edge) []string {
	instances := p.instancesOf(edge)
	asked := map[string]bool{edge.Unit: true}
	for _, each := range instances {
		asked[each.Unit] = asked[each.Unit] || p.unguarded[each]
	}
	var units []string
	for _, each := range instances {
		if !asked[each.Unit] {
			asked[each.Unit], units = true, append(units, p.Graph.Unit(each.Unit).String())
		}
	}
	return units
}

func (p *planner) sharingNote(edge *graph.Edge) string {
	switch others := p.bystanders(edge); len(others) {
	case 0:
		return ""
	case 1:
		return others[0] + " shares the declaration, and gets the guard too"
	default:
		return fmt.Sprintf("%s and %d more share the declaration, and get the guard too", others[0], len(others)-1)
	}
}

// terraformGuard sets the argument where its value comes from: the resource, a module's input or a var file.
func (p *planner) terraformGuard(edge *graph.Edge, remedy graph.Remedy) option {
	last := len(remedy.Path) - 1
	own := place{edge.At().Path, edit.Argument{
		Line: edge.At().Line, Blocks: remedy.Path[:last], Name: remedy.Path[last],
		MakesBlocks: remedy.Syntax == graph.HCLBlock,
	}}
	unit, chain, start := p.Graph.Unit(edge.Unit), edge.Locations, own
	if input := remedy.Input; input != (graph.Input{}) {
		if input.Derived || strings.Contains(input.Name, " ") {
			return refuse("the module works the guard out from %s, which may mean more than that", input.Name)
		}
		first := slices.IndexFunc(chain, func(at graph.Location) bool { return !graph.IsFetched(at.Path) })
		if first < 0 || !isHCL(chain[first].Path) {
			start, chain = terragruntInput(unit, input.Name), nil
		} else {
			start = place{chain[first].Path, edit.Argument{Line: chain[first].Line, Name: input.Name}}
			chain = chain[first:]
		}
	}
	found, value := p.origin(unit, chain, start, false), edit.Literal(remedy.Value).HCL()
	title := fmt.Sprintf("set `%s = %s`", found.name(), value)
	if block := p.file(found.file).BlockAt(found.Line); block != nil && block.Type == "variable" {
		title += " in the variable " + strings.Join(block.Labels, " ")
	}
	result := editAt(title, found.at(), func(b *edit.Buffer) error {
		return b.SetArgument(found.Argument, value)
	})
	if found.at() == own.at() {
		return result.noting(p.sharingNote(edge))
	}
	return result
}
