package fix

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/edit"
	"github.com/ownlint/ownlint/internal/source"
)

func (p *planner) engineOf(edge *graph.Edge) catalog.Engine {
	return catalog.EngineNamed(p.Graph.Unit(edge.Unit).Engine)
}

func (p *planner) carryState(repair analyzers.CarryState) (all option) {
	engine, moves := p.engineOf(repair.To), repair.Moves
	switch {
	case engine.StateEdits == nil:
		return refuse("no edit of these files makes %s keep the resource under a new name", engine.Title)
	case repair.Occupied:
		return refuse("a moved block cannot start at an address that is still declared")
	case repair.Rekey != "":
		all, moves = p.rekey(repair)
	}
	for _, move := range moves {
		all = all.and(p.movedBlock(repair.To, move))
	}
	if repair.Rekey != "" {
		all.title = "key " + repair.Rekey + " by name, and move its instances there"
	}
	return all
}

// levelOf returns the place of the block that an edge comes from, in the module that lies some calls deep.
func levelOf(edge *graph.Edge, depth int) graph.Location {
	level := len(address.CallsAbove(edge.Address)) - depth
	return edge.Locations[min(max(level, 0), len(edge.Locations)-1)]
}

// movedBlock stands below the block that has the new address. A rename in a module is recorded there, for all of its
// callers. Keys that change are one caller's, and are recorded in the root.
func (p *planner) movedBlock(to *graph.Edge, move change.Move) option {
	if strings.Contains(move.From+move.To, "[*") {
		return refuse("the keys of its instances are not known")
	}
	depth, calls := 0, address.CallsAbove(move.To)
	from, target := move.From, move.To
	for i, call := range calls {
		rest, inside := strings.CutPrefix(move.From, call+".")
		if inside && !strings.Contains(rest, "[") && !strings.Contains(move.To[len(call):], `["`) &&
			p.mayEdit(levelOf(to, i+1).Path) {
			depth, from, target = i+1, rest, move.To[len(call)+1:]
		}
	}
	at, advice := levelOf(to, depth), p.engineOf(to).Move.Fill("{from}", from, "{to}", target)
	return p.addBlock("record the move from "+from+" to "+target, at, advice).
		claiming(path.Dir(at.Path)+" moves "+from, target)
}

// addBlock puts a block below the one at a place, or at the end of the file for a place without a line.
func (p *planner) addBlock(title string, at graph.Location, advice catalog.Advice) option {
	if !isHCL(at.Path) && !graph.IsFetched(at.Path) {
		return refuse("ownlint adds no blocks to files like %s", at.Path)
	}
	if why := p.tooOld(path.Dir(at.Path), advice.Since); why != "" {
		kind, _, _ := strings.Cut(advice.Code, " ")
		return refuse("%s, which has no such %s block", why, kind)
	}
	return editAt(title, at, func(b *edit.Buffer) error {
		if at.Line > 0 {
			return b.InsertAfterBlock(at.Line, advice.Code)
		}
		b.Append(b.Reindented(advice.Code))
		return nil
	})
}

func (p *planner) handOver(repair analyzers.HandOver) option {
	if repair.Forget == "" {
		return p.holdBack(repair)
	}
	all := p.removedBlock(repair)
	for _, to := range repair.Adopters {
		engine := p.engineOf(to)
		if engine.StateEdits != nil {
			all = all.and(p.importBlock(to))
			continue
		}
		advice := engine.Adopt.Fill("{id}", cmp.Or(to.ImportID, "ID"), "{name}", to.Title(), "{address}", to.Address)
		all = all.noting("in " + p.Graph.Unit(to.Unit).Path + ", " + advice.Text)
	}
	return all
}

// removedBlock goes where the block was, or into another file of the same root.
func (p *planner) removedBlock(repair analyzers.HandOver) option {
	file := levelOf(repair.Loss.Edge, 0).Path
	if !p.Tree.IsFile(file) {
		others := p.module(path.Dir(file)).files
		if len(others) == 0 || repair.OldUnit == nil {
			return refuse("its old root has no file left to hold a removed block")
		}
		// The file with the most resources is the likeliest to be the main one.
		file = slices.MaxFunc(others, func(a, b *edit.File) int {
			return strings.Count(a.Text, "\nresource ") - strings.Count(b.Text, "\nresource ")
		}).Name
	}
	advice := catalog.EngineNamed(repair.Loss.Unit().Engine).StateEdits.Forget.Fill("{block}", repair.Forget)
	return p.addBlock("forget "+repair.Forget+" in "+path.Dir(file), graph.Location{Path: file}, advice)
}

func (p *planner) importBlock(to *graph.Edge) option {
	at := levelOf(to, 0)
	sharesRoot := func(other *graph.Edge) bool {
		return other.Unit != to.Unit && path.Dir(levelOf(other, 0).Path) == path.Dir(at.Path)
	}
	switch {
	case to.ImportID == "":
		return refuse("the files do not give the id by which %s is imported", to.Resource())
	case strings.Contains(to.Address, "[*"):
		return refuse("the key of %s is not known", to.Address)
	case slices.ContainsFunc(p.instancesOf(to), sharesRoot):
		return refuse("%s serves several units, and each would import the same id", path.Dir(at.Path))
	}
	advice := p.engineOf(to).Adopt.Fill("{address}", to.Address, `"{id}"`, edit.Quote(to.ImportID))
	return p.addBlock("import "+to.Address+" in "+path.Dir(at.Path), at, advice)
}

// holdBack makes the first of two commits for an owner that must see the guard before the resource leaves it. The
// file goes back as it is now, so none of the user's edits is lost.
func (p *planner) holdBack(repair analyzers.HandOver) option {
	old, to := repair.Loss.Edge, repair.To
	from, back := to.At().Path, old.At().Path
	i := slices.IndexFunc(repair.Retain, func(r graph.Remedy) bool {
		return r.Syntax == graph.Annotation && r.On == ""
	})
	if i < 0 || repair.OldUnit == nil || repair.Loss.On != graph.Removal || old.Key.Kind != to.Key.Kind ||
		!isManifest(from) || to.Release != nil || p.Tree.IsFile(back) || !p.IsOwn(back) {
		return refuse("its guard needs a commit of its own, and the move is more than one file that can be held back")
	}
	remedy := repair.Retain[i]
	field := edit.Field{At: to.At(), Path: slices.Concat([]string{"metadata", "annotations"}, remedy.Path), Existing: 1}
	value := edit.String(remedy.Value)
	result := option{
		title: fmt.Sprintf("move %s back to %s, and %s", from, back, analyzers.WordRemedy(remedy)),
		steps: []step{{to.At(), func(b *edit.Buffer) error { return b.SetField(field, value) }, back}},
		then:  []string{"commit this, let it be applied, and then move " + back + " to " + from + " again"},
	}
	resources := edit.Field{Path: []string{"resources"}}
	if len(to.Locations) > 1 {
		entry := to.Locations[1]
		if !isKustomization(entry.Path) || !strings.Contains(p.file(entry.Path).Line(entry.Line), path.Base(from)) {
			return refuse("its guard needs a commit of its own, and %s does not list the file by name", entry.Path)
		}
		result.steps = append(result.steps, step{at: entry, apply: func(b *edit.Buffer) error {
			return b.DeleteItem(edit.Field{Path: resources.Path, Existing: 1}, entry.Line)
		}})
	}
	if len(old.Locations) > 1 {
		list := old.Locations[1].Path
		if !isKustomization(list) || !source.Within(path.Dir(list), back) {
			return refuse("its guard needs a commit of its own, and %s did not list the file by name", list)
		}
		name := edit.String(source.Relative(path.Dir(list), back))
		result.steps = append(result.steps, step{at: graph.File(list), apply: func(b *edit.Buffer) error {
			return b.AppendItem(resources, name)
		}})
	}
	return result
}
