package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
)

// A Move carries a resource's state from one address of a unit to another.
type Move struct{ From, To string }

// A Rename is what would carry a lost resource over to another declaration of its unit.
type Rename struct {
	Moves []Move
	// Rekey is the list of instances whose positions shift, and which the moves key by name instead.
	Rekey string
	// Occupied is true when the move would start at an address that is still declared, which the engine refuses.
	Occupied bool
}

// RenameTo returns nil unless the unit can carry the resource's state to a declaration of the head.
func (c *Change) RenameTo(l *Loss, to *graph.Edge) *Rename {
	unit := c.Head.Unit(to.Unit)
	engine := catalog.EngineNamed(unit.Engine)
	if c.pairOf(l).head != unit || engine.Move.Text == "" || l.Cause != nil || !c.IsVacant(to) {
		return nil
	}
	move := Move{l.Edge.Address, cmp.Or(to.MoveTo, to.Address)}
	if engine.StateEdits == nil {
		return &Rename{Moves: []Move{move}}
	}
	if address.DeclaredType(move.From) != address.DeclaredType(move.To) {
		return nil // few providers move state between types
	}
	if list := address.ShiftedList(move.From, move.To); list != "" {
		return &Rename{Rekey: list, Moves: lists.Map(c.survivors(l, list), func(instance *graph.Edge) Move {
			position := address.Position.FindString(instance.Address[len(list):])
			return Move{list + position, fmt.Sprintf("%s[%q]", list, instance.Key.Name.String())}
		})}
	}
	if call, ok := c.renamedCall(l, to, move.To); ok {
		return &Rename{Moves: []Move{call}}
	}
	if block, ok := c.renamedBlock(l, move); ok {
		return &Rename{Moves: []Move{block}}
	}
	return &Rename{Moves: []Move{move}, Occupied: l.Successor != nil && l.Successor.Address == move.From}
}

// LikelyRename returns the rename when the unit gains just one declaration that could be the same resource.
func (c *Change) LikelyRename(l *Loss) *Rename {
	if c.pairOf(l).head == nil {
		return nil
	}
	arrivals := c.arrivalsLike(l, "")
	if len(arrivals) > 1 {
		// In a renamed call, each block keeps its own label.
		arrivals = c.arrivalsLike(l, address.LastStep(l.Edge.Address))
	}
	if len(arrivals) != 1 {
		return nil
	}
	return c.RenameTo(l, arrivals[0])
}

// survivors returns one resource for each position in a list of instances that the head still holds.
func (c *Change) survivors(l *Loss, list string) []*graph.Edge {
	inList := lists.Filter(l.In.EdgesOf(l.Unit()), func(edge *graph.Edge) bool {
		return edge.Verb == graph.Owns && address.IsUnder(edge.Address, list) && c.Head.Resource(edge.Key) != nil
	})
	return lists.Filter(inList, func(edge *graph.Edge) bool {
		return address.Block(edge.Address) == address.Block(inList[0].Address)
	})
}

// renamedCall returns the outermost call that has a new address and is otherwise the same, so that
// one move serves all that it holds.
func (c *Change) renamedCall(l *Loss, to *graph.Edge, target string) (Move, bool) {
	// A block that changes files may have left a call that stays.
	if l.In != c.Base || l.Edge.At().Path != to.At().Path {
		return Move{}, false
	}
	from, pair := l.Edge.Address, c.pairOf(l)
	for _, call := range address.CallsAbove(from) {
		renamed, same := strings.CutSuffix(target, from[len(call):])
		if !same || renamed == call || !slices.Contains(address.CallsAbove(target), renamed) {
			continue
		}
		isVacated := address.Block(call) == address.Block(renamed) || !pair.declares(address.Block(call))
		if isVacated && !strings.HasPrefix(renamed, call+".") && c.holdsTheSame(pair, call, renamed) {
			return Move{call, renamed}, true
		}
	}
	return Move{}, false
}

// renamedBlock returns the move of a whole block, where each of its instances keeps its key. That one move also
// serves the variants and callers that have other keys.
func (c *Change) renamedBlock(l *Loss, move Move) (Move, bool) {
	step := address.LastStep(move.From)
	key, pair := step[len(address.Block(step)):], c.pairOf(l)
	to, same := strings.CutSuffix(move.To, key)
	from := strings.TrimSuffix(move.From, key)
	if key == "" || !same || l.In != c.Base || pair.declares(address.Block(from)) {
		return Move{}, false
	}
	return Move{from, to}, lists.All(c.Base.EdgesOf(pair.base), func(edge *graph.Edge) bool {
		if edge.Verb != graph.Owns || !address.IsUnder(edge.Address, from) {
			return !address.IsUnder(edge.Address, to)
		}
		return slices.ContainsFunc(pair.owners().byAddress[to+edge.Address[len(from):]], func(now *graph.Edge) bool {
			return now.Key.Name == edge.Key.Name
		})
	})
}

// UnitNow returns the unit that lost a resource as it is after the change, or nil when it is gone.
func (c *Change) UnitNow(l *Loss) *graph.Unit { return c.pairOf(l).head }

// holdsTheSame reports whether all that a call held lies under a new one now, and under no other.
func (c *Change) holdsTheSame(pair *unitPair, call, renamed string) bool {
	return lists.All(c.Base.EdgesOf(pair.base), func(edge *graph.Edge) bool {
		rest, inside := strings.CutPrefix(edge.Address, call+".")
		if !inside || edge.Verb != graph.Owns {
			return !strings.HasPrefix(edge.Address, renamed+".")
		}
		owners := pair.owners().byAddress
		return len(owners[edge.Address]) == 0 && len(owners[renamed+"."+rest]) > 0
	})
}

// ForgetAddress returns the address to let go of in order to keep a lost resource. blockStays is true when
// the block is still declared, so that only this one instance can be forgotten.
func (c *Change) ForgetAddress(l *Loss) (forget string, blockStays bool) {
	pair := c.pairOf(l)
	if pair.declares(address.Block(l.Edge.Address)) {
		return l.Edge.Address, true
	}
	for _, call := range address.CallsAbove(l.Edge.Address) {
		if block := address.Block(call); !pair.declares(block) && heldSeveral(l, block) {
			return block, false
		}
	}
	return l.Edge.Address, false
}

// heldSeveral tells a call that is gone from one that stays and has lost its only block.
func heldSeveral(l *Loss, call string) bool {
	return slices.ContainsFunc(l.In.EdgesOf(l.Unit()), func(other *graph.Edge) bool {
		block := address.Block(other.Address)
		return address.IsUnder(block, call) && block != address.Block(l.Edge.Address)
	})
}

// isHandedOn reports whether a moved or removed block names an address that passes a test.
func (c *Change) isHandedOn(l *Loss, names func(former string) bool) bool {
	pair := c.pairOf(l)
	return l.In == c.Base && l.On == graph.Removal && slices.ContainsFunc(pair.owners().handedOn, names)
}

// IsTakenApart is true for an unread module of which parts are moved or forgotten.
func (c *Change) IsTakenApart(l *Loss) bool {
	return c.isHandedOn(l, func(former string) bool {
		return address.IsUnder(former, l.Edge.Address) && former != l.Edge.Address
	})
}

// movesUnderUnknownKey is true when a move names the lost instance, but for keys that one side leaves unknown.
func (c *Change) movesUnderUnknownKey(l *Loss) bool {
	block, keys := address.Block(l.Edge.Address), address.InstanceKey.FindAllString(l.Edge.Address, -1)
	mayEqual := func(named, had string) bool {
		// An unknown key of an instance that surely exists is an id, and so no index.
		return named == had || address.IsUnknownKey(named) ||
			address.IsUnknownKey(had) && (l.Edge.Maybe || named[1] == '"')
	}
	return len(keys) > 0 && c.isHandedOn(l, func(former string) bool {
		return former != l.Edge.Address && address.Block(former) == block &&
			slices.EqualFunc(address.InstanceKey.FindAllString(former, -1), keys, mayEqual)
	})
}
