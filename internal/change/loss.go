package change

import (
	"cmp"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
)

// A Loss is one resource that the change deletes.
type Loss struct {
	// Edge belongs to the graph In: the base, or the head for a planned loss.
	Edge *graph.Edge
	In   *graph.Graph
	// On is empty for a resource that goes with its container.
	On graph.Trigger
	// Cause is the loss that takes this resource along.
	Cause *Loss
	// Successor is the declaration that replaces the resource, and ForcedBy what makes it.
	Successor *graph.Edge
	ForcedBy  []string
	// Triggered is true when ForcedBy lists settings of other resources, on which the declaration asks to be replaced.
	Triggered bool
	// Doubt is set when the loss rests on something unknown.
	Doubt Doubt
	// RefusedBy names a guard that will make the delete fail, and DroppedGuard one that vanishes with the declaration.
	RefusedBy, DroppedGuard string
	// MovedTo is where the same resource is declared now.
	MovedTo graph.Match
	// Holds is the operator or unread release in a Namespace, whose data is in no file.
	Holds *graph.Edge
	// Stays is true when the declaration is still there, so that the resource comes back empty.
	Stays bool
}

// A Doubt is a reason why a loss might not happen. It is zero when there is none.
type Doubt struct {
	Kind DoubtKind
	// Subject and Other are the guard, unit, address or resource that the kind speaks of.
	Subject, Other string
	Forget         graph.ForgetDoubt
}

// A DoubtKind is one kind of doubt.
type DoubtKind int

// The kinds.
const (
	UnknownGuard   DoubtKind = iota + 1 // the guard Subject may be in force
	MayNotExist                         // the declaration had an unknown count or condition
	RenamedUnit                         // the unit Subject is taken to carry on under another folder
	NewVariant                          // the unit Subject is taken to carry on the state of Other
	MayForget                           // see Forget
	ImpliedMove                         // only OpenTofu moves the resource to the address Subject by itself
	RenamedInPlace                      // the resource keeps its data, and becomes Subject
	OutOfReach                          // the provider now works in another cluster or account, as Subject says
	MayHaveValue                        // the cloud chose what is now stated, and may have chosen the same
	NameTaken                           // the engine makes the new resource first, and the old one has its name
	Recreated                           // the object Subject is made again if the API server rejects the edit
)

// doubt keeps the first reason that it is given.
func (l *Loss) doubt(reason Doubt) { l.Doubt = cmp.Or(l.Doubt, reason) }

// passesGuards is false when a guard makes the engine leave the resource alone. Guards that only make
// the delete fail are noted on the loss.
func (l *Loss) passesGuards(guards []graph.Guard, declarationStays bool) bool {
	for _, guard := range guards {
		switch {
		case !slices.Contains(guard.Stops, l.On):
		case guard.Fragile && !declarationStays:
			l.DroppedGuard = guard.Name
		case guard.Needs != "":
			l.Doubt = Doubt{Kind: UnknownGuard, Subject: guard.Name + ", which needs " + guard.Needs + ","}
		case guard.Unknown:
			l.Doubt = Doubt{Kind: UnknownGuard, Subject: guard.Name}
		case guard.Refuses:
			l.RefusedBy = guard.Name
		default:
			return false
		}
	}
	return true
}

// Unit returns the unit that owned the resource.
func (l *Loss) Unit() *graph.Unit { return l.In.Unit(l.Edge.Unit) }

// Chain yields the loss, then the one that takes it along, and so on up.
func (l *Loss) Chain(yield func(*Loss) bool) {
	for l != nil && yield(l) {
		l = l.Cause
	}
}

// Origin returns the loss that sets this one off.
func (l *Loss) Origin() *Loss {
	for l.Cause != nil {
		l = l.Cause
	}
	return l
}

// Matters is true for what holds data or is likely to, and for what someone cared to guard.
func (l *Loss) Matters() bool { return l.Edge.Stateful || l.DroppedGuard != "" || l.IsUnseen() }

// IsUnseen reports whether the data at stake is only suggested.
func (l *Loss) IsUnseen() bool {
	return !l.Edge.Stateful && (l.Holds != nil || l.Edge.Unseen == graph.VolumeInValues)
}

// IsMove reports whether the head declares the same resource elsewhere.
func (l *Loss) IsMove() bool { return l.MovedTo.Edge != nil }

// Carrier returns the outermost move that the loss follows from, or nil. What is still declared in a
// Namespace or claim that changes hands is lost to that move.
func (l *Loss) Carrier() *Loss {
	var outermost *Loss
	for each := range l.Chain {
		if each.IsMove() {
			outermost = each
		} else if !each.Stays && outermost == nil {
			break
		}
	}
	return outermost
}

// Uncertain returns the first loss of the chain that a guard may refuse or that is in doubt, or nil.
func (l *Loss) Uncertain() *Loss {
	for each := range l.Chain {
		if each.RefusedBy != "" || each.Doubt != (Doubt{}) {
			return each
		}
	}
	return nil
}

// An Edit is the one change that sets losses off: a removed block, module call or deploying object.
type Edit struct {
	Unit    string
	At      graph.Location
	Address string
}

// Edit is equal for the losses that one edit sets off.
func (l *Loss) Edit() Edit {
	edge := l.Origin().Edge
	if edge.Planned != nil {
		return Edit{Unit: edge.Unit, Address: address.Block(edge.Address)}
	}
	return Edit{Unit: edge.Unit, At: edge.Locations[len(edge.Locations)-1]}
}
