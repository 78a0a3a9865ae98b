package analyzers

import (
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
)

// moveRepair is moveSteps for one loss, as data.
func moveRepair(c *change.Change, loss *change.Loss) Repair {
	l := loss.Carrier()
	to, origin := l.MovedTo.Edge, l.Origin()
	if rename := c.RenameTo(l, to); rename != nil {
		rename.Moves = append(rename.Moves, companionMoves(c, l, rename)...)
		return CarryState{to, *rename}
	}
	if origin != l && origin.On == graph.Replacement {
		return NeedsPerson{"the change replaces " + origin.Edge.Address + ", and no setting keeps what that holds"}
	}
	repair := HandOver{Loss: origin, OldUnit: c.UnitNow(origin), To: to}
	if engineOf(origin.In, origin.Edge).StateEdits == nil {
		path, _ := origin.Edge.Path(origin.On)
		repair.Retain = lists.Filter(path.Remedies, func(r graph.Remedy) bool { return r.Kind == graph.Retain })
		return repair
	}
	if _, blockStays := c.ForgetAddress(origin); blockStays {
		return NeedsPerson{"its old block is still declared, and only a command can forget one instance of it"}
	}
	// Only the block is forgotten, and not its module, whose other resources may have no new owner.
	repair.Forget = address.Block(origin.Edge.Address)
	for _, other := range lossesOfBlock(c, origin) {
		taker := other.MovedTo.Edge
		switch {
		case other == origin && origin != l:
			taker = to
		case taker == nil:
			return NeedsPerson{"forgetting its block would also leave " + other.Edge.Title() + " with no owner"}
		}
		if engineOf(c.Head, taker).Adopt.Text != "" && !taker.Adopts && c.IsVacant(taker) {
			repair.Adopters = append(repair.Adopters, taker)
		}
	}
	return repair
}

// lossesOfBlock returns the losses of all instances of a block, in every unit that runs the same root.
func lossesOfBlock(c *change.Change, l *change.Loss) []*change.Loss {
	return lists.Filter(c.Losses, func(other *change.Loss) bool {
		return other.Cause == nil && other.Edge.At() == l.Edge.At() && !other.Edge.Indirect &&
			other.Edit().At == l.Edit().At && address.Block(other.Edge.Address) == address.Block(l.Edge.Address)
	})
}

// companionMoves carries along the blocks without a known name whose label changes in the same way, as that of
// random_password.db does beside aws_db_instance.db.
func companionMoves(c *change.Change, l *change.Loss, rename *change.Rename) (moves []change.Move) {
	label := func(of string) string { return strings.Replace(of, address.DeclaredType(of)+".", "", 1) }
	if len(rename.Moves) != 1 || rename.Rekey != "" {
		return nil
	}
	main := rename.Moves[0]
	for _, other := range c.Losses {
		if other.IsMove() || other.Edge.Unit != l.Edge.Unit || other.Edge.Stateful ||
			label(other.Edge.Address) != label(main.From) {
			continue
		}
		if likely := c.LikelyRename(other); likely != nil && !likely.Occupied && len(likely.Moves) == 1 &&
			label(likely.Moves[0].To) == label(main.To) {
			moves = append(moves, likely.Moves[0])
		}
	}
	return moves
}
