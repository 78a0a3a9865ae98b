package lang

import (
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
)

// A unit has one budget of steps for all its work. The prices make a step about 200 ns, or 40 bytes that are kept.
const (
	expressionSteps = 4
	callSteps       = 16
	// collectionSteps is for building a list, a map or a block, whose items are paid for already.
	collectionSteps = 32
	// elementSteps is for each element that is read or copied.
	elementSteps = 4
)

// weight is the price of reading or copying the whole value.
func (v *Value) weight() int {
	if len(v.items) == 0 {
		return v.size
	}
	return elementSteps * min(v.size, limits.TerraformValueSize)
}

// exhausted reports whether the run has used up its steps, so that all else is unknown.
func (r *Run) exhausted() bool { return r.steps > limits.TerraformSteps }

// afford takes steps from the budget, and reports whether they were in it. The first refusal is a gap.
func (r *Run) afford(steps int, at graph.Location) bool {
	if r.exhausted() {
		return false
	}
	r.steps += steps
	if r.exhausted() {
		cause := fmt.Sprintf("evaluation takes more steps than the limit of %d", limits.TerraformSteps)
		r.report(graph.Gap{At: at, Cause: cause, ValueOnly: true})
	}
	return !r.exhausted()
}

// built pays for a collection that an expression has made.
func (e *Env) built(expr hclsyntax.Expression, v *Value) *Value {
	e.run.afford(collectionSteps, Place(expr.Range()))
	return v
}

// written pays for a text that an expression has made.
func (e *Env) written(expr hclsyntax.Expression, v *Value) *Value {
	e.run.afford(min(v.size, limits.TerraformValueSize), Place(expr.Range()))
	return v
}

// Keep pays for texts that the unit's result holds on to. Once the budget is spent, no further module is followed.
func (r *Run) Keep(texts []string, at graph.Location) {
	bytes := 0
	for _, text := range texts {
		bytes += len(text)
	}
	r.afford(bytes/bytesPerElement, at)
}

// Copying returns a value that is about to be copied, or an unknown one when the budget does not cover that.
func (r *Run) Copying(v *Value, at graph.Location) *Value {
	if len(v.items) > 0 && !r.afford(v.size, at) {
		return Unknown("")
	}
	return v
}
