package analyzers

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/rules"
)

// A Repair is one thing that a fault needs done, and that involves no decision. It says what must hold, and leaves
// the files to whoever carries it out.
type Repair interface{ isRepair() }

// AddGuard closes all open paths to one declaration.
type AddGuard struct {
	Edge *graph.Edge
	// Choices lists the best first. Each holds the remedies that close all paths together.
	Choices [][]graph.Remedy
}

// CarryState keeps a resource's state when its address changes within a unit.
type CarryState struct {
	To *graph.Edge
	change.Rename
}

// HandOver makes the old owner of a resource let go, and the new one take it over.
type HandOver struct {
	Loss *change.Loss
	// OldUnit is the old owner as it is now, or nil when it is gone.
	OldUnit *graph.Unit
	// Forget is the address to let go of in this very change, and "" where the engine cannot do so.
	Forget string
	// Retain lists the settings of which the old owner must have applied one before the resource may leave it.
	Retain []graph.Remedy
	To     *graph.Edge
	// Adopters lists the new owners, of all that is forgotten, which have to be told that their resource exists.
	Adopters []*graph.Edge
}

// AddLabel gives a resource a label, under the key as it is spelled there.
type AddLabel struct {
	Edge       *graph.Edge
	Key, Value string
}

// YieldField makes an owner accept what another writer does to one field.
type YieldField struct {
	Edge  *graph.Edge
	Write graph.Write
}

// DropException removes an exception. Unmatched is true when it would still accept a fault, if there were one.
type DropException struct {
	Exception rules.Exception
	Unmatched bool
	// Relates is true for a rule that compares two declarations, of which one may lie elsewhere.
	Relates bool
}

// NeedsPerson stands for a repair that no edit can make.
type NeedsPerson struct{ Because string }

func (AddGuard) isRepair()      {}
func (CarryState) isRepair()    {}
func (HandOver) isRepair()      {}
func (AddLabel) isRepair()      {}
func (YieldField) isRepair()    {}
func (DropException) isRepair() {}
func (NeedsPerson) isRepair()   {}

// Repairs returns all that it takes to cure the fault. It is empty for a rule whose cure is a decision.
func (f Fault) Repairs() []Repair {
	if f.repairs == nil {
		return nil
	}
	return f.repairs()
}
