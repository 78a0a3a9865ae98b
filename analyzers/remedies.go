package analyzers

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// maxSteps bounds the instructions in one fix.
const maxSteps = 20

// joinSteps puts each instruction on its own line, once, and says how many it leaves out.
func joinSteps(steps []string) string {
	steps = lists.AppendNew(nil, steps...)
	if len(steps) > maxSteps {
		steps = append(steps[:maxSteps], fmt.Sprintf("and so on for %d more, which the next run lists", len(steps)-maxSteps))
	}
	return strings.Join(steps, ";\n")
}

// aimAt turns an instruction about "it" into one about the named resources.
func aimAt(instruction, names string) string {
	if verb, rest, _ := strings.Cut(instruction, " "); strings.HasPrefix(rest, "it ") {
		return verb + " " + names + strings.TrimPrefix(rest, "it")
	}
	return "for " + names + ", " + instruction
}

// keepSteps tells how to make the old owners let go of what the losses take.
func (c *comparison) keepSteps(group []*loss) []string {
	var steps []string
	var toGuard []*loss
	for _, l := range group {
		if forget := c.forgetAdvice(l.origin()); forget != "" {
			steps = append(steps, forget)
			continue
		}
		// Nothing on a resource saves it from its container, so the container must stay.
		for l.on == "" {
			l = l.cause
		}
		toGuard = append(toGuard, l)
	}
	if len(toGuard) == 0 {
		return steps
	}
	var guards []string
	for _, alike := range lists.Group(toGuard, (*loss).guardAdvice) {
		var names []string
		for _, l := range alike {
			names = lists.AppendNew(names, l.edge.Resource())
		}
		guards = append(guards, aimAt(alike[0].guardAdvice(), prose.Series(names, maxSteps)))
	}
	return append(steps, "hold this change back. First, in a commit of its own, "+joinSteps(guards)+". Once that is applied, make the change")
}

var (
	// protection begins a way's fix where the provider can refuse a delete, which is not letting go.
	protection = regexp.MustCompile(`^set \S+ to \S+, or `)
	// sequel ends advice that also says what to do after the setting is made.
	sequel = regexp.MustCompile(`(,| and) (let|run|update|and only then) .*`)
)

// guardAdvice names the setting with which the old owner leaves the resource alone.
func (l *loss) guardAdvice() string {
	unit := l.in.Unit(l.edge.Unit)
	if way, ok := l.way(); ok && (unit.Delivers || hasController(unit)) {
		return protection.ReplaceAllString(way.Fix, "")
	}
	return sequel.ReplaceAllString(letGo(l.in, l.edge), "")
}

// forgetAdvice returns "" unless the engine can let go in the same change.
func (c *comparison) forgetAdvice(l *loss) string {
	edits, ok := catalog.StateEditsOf(l.in.Unit(l.edge.Unit).Engine)
	if !ok {
		return ""
	}
	pair := c.pairOf(l)
	if pair.declares(address.Block(l.edge.Address)) {
		return advise(edits.ForgetInstance, l.edge)
	}
	for _, call := range address.CallsAbove(l.edge.Address) {
		if call = address.Block(call); !pair.declares(call) && c.heldSeveral(l, call) {
			return advise(edits.Forget, &graph.Edge{Address: call})
		}
	}
	return advise(edits.Forget, l.edge)
}

// heldSeveral tells a call that is gone from one that stays and has lost its only block.
func (c *comparison) heldSeveral(l *loss, call string) bool {
	return slices.ContainsFunc(l.in.EdgesOf(l.in.Unit(l.edge.Unit)), func(other *graph.Edge) bool {
		block := address.Block(other.Address)
		return address.IsUnder(block, call) && block != address.Block(l.edge.Address)
	})
}

func (c *comparison) pairOf(l *loss) *unitPair { return c.units[l.in.Unit(l.edge.Unit)] }

// moveSteps tells how to hand resources from their old declarations to the new ones.
func (c *comparison) moveSteps(moves []*loss) []string {
	var steps []string
	var handed []*loss
	for _, l := range moves {
		if within := c.moveWithinUnit(l, l.movedTo.Edge); within != nil {
			steps = append(steps, within...)
		} else {
			handed = append(handed, l)
		}
	}
	for _, fromOne := range lists.Group(handed, func(l *loss) string { return l.origin().edge.Unit }) {
		origin := fromOne[0].origin()
		for i, step := range c.keepSteps(fromOne) {
			if i == 0 && c.forgetAdvice(origin) != "" {
				step = "in " + origin.in.Unit(origin.edge.Unit).Path + ", " + step
			}
			steps = append(steps, step)
		}
	}
	for _, l := range handed {
		to := l.movedTo.Edge
		unit := c.head.Unit(to.Unit)
		if adopt := catalog.EngineNamed(unit.Engine).Adopt; adopt != "" && !to.Adopts && c.isVacant(to) {
			steps = append(steps, "then, in "+unit.Path+", "+adoptStep(adopt, to))
		}
	}
	return steps
}

// adoptStep leaves the id to the reader where the name will not do, as when it is an ARN or a URL.
func adoptStep(advice string, edge *graph.Edge) string {
	key, id, remark := edge.Key, nameOf(edge), ""
	switch {
	case !strings.Contains(advice, "{id}"):
	case edge.HasOtherID || !key.Name.IsLiteral():
		id, remark = "ID", ", where ID is the id by which that engine knows "+edge.Resource()
	case !key.Cluster.IsZero() && key.Namespace.IsLiteral():
		id = key.Namespace.Text + "/" + id
	}
	return advise(strings.ReplaceAll(advice, "{id}", id), edge) + remark
}

// moveWithinUnit returns nil unless the unit can carry the resource's state to the new declaration.
func (c *comparison) moveWithinUnit(l *loss, to *graph.Edge) []string {
	unit := c.head.Unit(to.Unit)
	template := catalog.EngineNamed(unit.Engine).Move
	if c.pairOf(l).head != unit || template == "" || l.cause != nil || !c.isVacant(to) {
		return nil
	}
	move := func(from, to string) string {
		return strings.ReplaceAll(strings.NewReplacer("{from}", from, "{to}", to).Replace(template), address.AnyKey, "[KEY]")
	}
	from, target := l.edge.Address, cmp.Or(to.MoveTo, to.Address)
	edits, editsState := catalog.StateEditsOf(unit.Engine)
	if !editsState {
		return []string{move(from, target)}
	}
	if address.DeclaredType(from) != address.DeclaredType(target) {
		return nil // few providers move state between types
	}
	if list := address.ShiftedList(from, target); list != "" {
		steps := []string{"in " + list + ", " + edits.Rekey}
		for _, instance := range c.survivors(l, list) {
			steps = append(steps, move(list+address.Position.FindString(instance.Address[len(list):]), fmt.Sprintf("%s[%q]", list, instance.Key.Name.String())))
		}
		return steps
	}
	if call, renamed := c.renamedCall(l, to, target); call != "" {
		from, target = call, renamed
	}
	return []string{move(from, target)}
}

// survivors returns one resource for each position in a list of instances that the head still holds.
func (c *comparison) survivors(l *loss, list string) []*graph.Edge {
	inList := slices.DeleteFunc(slices.Clone(l.in.EdgesOf(l.in.Unit(l.edge.Unit))), func(edge *graph.Edge) bool {
		return edge.Verb != graph.Owns || !address.IsUnder(edge.Address, list) || c.head.Resource(edge.Key) == nil
	})
	if len(inList) == 0 {
		return nil
	}
	block := address.Block(inList[0].Address)
	return slices.DeleteFunc(inList, func(edge *graph.Edge) bool { return address.Block(edge.Address) != block })
}

// renamedCall returns the outermost call that has a new address and is otherwise the same, so that
// one move serves all that it holds.
func (c *comparison) renamedCall(l *loss, to *graph.Edge, target string) (call, renamed string) {
	// A block that changes files may have left a call that stays.
	if l.in != c.base || l.edge.At().Path != to.At().Path {
		return "", ""
	}
	from, pair, before := l.edge.Address, c.pairOf(l), c.base.EdgesOf(c.base.Unit(l.edge.Unit))
	for _, call := range address.CallsAbove(from) {
		renamed, same := strings.CutSuffix(target, from[len(call):])
		if !same || renamed == call {
			continue
		}
		differs := slices.ContainsFunc(before, func(edge *graph.Edge) bool {
			rest, inside := strings.CutPrefix(edge.Address, call+".")
			if !inside || edge.Verb != graph.Owns {
				return strings.HasPrefix(edge.Address, renamed+".")
			}
			return len(pair.byAddress[edge.Address]) > 0 || len(pair.byAddress[renamed+"."+rest]) == 0
		})
		if !differs && slices.Contains(address.CallsAbove(target), renamed) && !strings.HasPrefix(renamed, call+".") && (address.Block(call) == address.Block(renamed) || !pair.declares(address.Block(call))) {
			return call, renamed
		}
	}
	return "", ""
}

// isVacant is false for a declaration that owned its resource before the change, as one of two owners.
func (c *comparison) isVacant(edge *graph.Edge) bool {
	if c.base == nil {
		return true
	}
	before := c.base.Resource(edge.Key)
	return before == nil || !slices.ContainsFunc(before.Edges, func(e *graph.Edge) bool {
		return e.Verb == graph.Owns && e.Unit == edge.Unit && e.Address == edge.Address
	})
}
