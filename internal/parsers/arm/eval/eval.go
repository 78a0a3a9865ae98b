// Package eval works out what a Bicep or ARM template deploys. It evaluates only what is asked for.
package eval

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

// A Request holds what the command that deploys a template says.
type Request struct {
	// Unit is the unit's ID, which makes the origins of its unknown values unique.
	Unit     string
	Template string
	// ParameterFiles come weakest first. Overrides, keyed in lower case, outrank them. An override that is text takes
	// the parameter's type, as on a command line.
	ParameterFiles []string
	Overrides      map[string]*value.Value
	Env            map[string]string
	// Subscription and Group are empty when they are unknown. The first may be any label.
	Subscription, Group string
	// Suits reports whether a default can be meant, where the parameter files leave a required parameter to a pipeline
	// that was not read. It may be nil.
	Suits func(fallback string) bool
	// WithoutDefaults makes the template's own defaults unknown, to show what rests on them.
	WithoutDefaults bool
}

// An Evaluator holds one deployment and all that it calls. It serves one goroutine.
type Evaluator struct {
	Request
	// Target is where the template deploys to.
	Target ID
	// Gaps grows as values are asked for.
	Gaps []graph.Gap
	// Modules lists those that are named in a registry.
	Modules []graph.Artifact
	// UsedDefault is true once a default of the template has given a value.
	UsedDefault bool

	reader *load.Reader
	root   *deployment
	// symbols leads from a stand-in back to its value.
	symbols map[string]*value.Value
	handles map[string]handle
	// implied holds what an unknown boolean says when it is true.
	implied   map[string]implication
	libraries map[string]*deployment
	sizes     map[*value.Value]int
	reported  map[graph.Gap]bool

	steps, depth, instances, unknowns int
}

// New prepares the evaluation of a template.
func New(r *load.Reader, request Request) *Evaluator {
	ev := &Evaluator{
		Request: request, reader: r, symbols: map[string]*value.Value{}, handles: map[string]handle{},
		implied: map[string]implication{}, libraries: map[string]*deployment{}, sizes: map[*value.Value]int{},
		reported: map[graph.Gap]bool{},
	}
	template, gap := ev.read(graph.File(request.Template), request.Template)
	if template == nil {
		ev.gap(gap)
		template = &syntax.Template{}
	}
	ev.Target = ev.targetOf(template.TargetScope)
	ev.root = ev.newDeployment(request.Template, template)
	ev.root.target = ev.Target
	ev.root.given = ev.rootArguments()
	return ev
}

func (ev *Evaluator) targetOf(scope string) ID {
	subscription := funcs.Spelling(ev.unknown("subscription"))
	if label := strings.ToLower(ev.Subscription); subscriptionID.MatchString(label) {
		subscription = label
	} else if label != "" { // a label says which subscription it is, and not what its id is
		subscription = value.StandIn("subscription " + label)
		ev.symbols[subscription] = value.NewString(label)
	}
	switch {
	case scope == syntax.Tenant:
		return ID{}
	case scope == syntax.ManagementGroup:
		return managementGroupID(funcs.Spelling(ev.unknown("management group")))
	case scope == syntax.Subscription:
		return ID{Subscription: subscription}
	case ev.Group != "":
		return ID{Subscription: subscription, Group: ev.Group}
	default:
		return ID{Subscription: subscription, Group: funcs.Spelling(ev.unknown("resource group"))}
	}
}

// Instances returns the resources and the unread modules of the deployment, without those that are switched off.
func (ev *Evaluator) Instances() []*Instance {
	var all []*Instance
	ev.root.walk(ev.root.template.Resources, nil, func(in *Instance) { all = append(all, in) })
	return all
}

// Name turns one part of an ID back into a value.
func (ev *Evaluator) Name(text string) *value.Value {
	if !value.HasStandIn(text) {
		return value.NewString(text)
	}
	return ev.symbols[text].Or(value.NewString(strings.ToLower(text)))
}

// unknown returns the unit's unknown value of a description.
func (ev *Evaluator) unknown(what string) *value.Value {
	v := value.NewUnknown(ev.Unit + " " + what)
	ev.symbols[funcs.Spelling(v)] = v
	return v
}

// fresh returns an unknown value that equals no other.
func (ev *Evaluator) fresh() *value.Value {
	ev.unknowns++
	return value.NewUnknown(ev.Unit + " value " + strconv.Itoa(ev.unknowns))
}

func (ev *Evaluator) gap(gap graph.Gap) {
	if !ev.reported[gap] {
		ev.reported[gap] = true
		ev.Gaps = append(ev.Gaps, gap)
	}
}

func (ev *Evaluator) exceeded(limit int, what string) *value.Value {
	ev.gap(graph.Gap{
		At: graph.File(ev.Template), Cause: fmt.Sprintf("template is over the limit of %d %s", limit, what),
	})
	return ev.fresh()
}

// bounded charges for a value that was built, and gives an unknown one for one that is too large.
func (ev *Evaluator) bounded(v *value.Value) *value.Value {
	size := ev.size(v)
	ev.steps += size
	if size > limits.ARMValueSize {
		return ev.exceeded(limits.ARMValueSize, "elements in one value")
	}
	return v
}

// size counts a part as often as it occurs, since var a = [b, b] takes little room and long to walk.
func (ev *Evaluator) size(v *value.Value) int {
	if v.Len() == 0 {
		return 1 + len(v.Raw())/16
	}
	size, known := ev.sizes[v]
	if !known {
		size = 1
		for _, item := range v.Items() {
			size += ev.size(item)
		}
		for key, item := range v.Fields() {
			size += len(key)/16 + ev.size(item)
		}
		ev.sizes[v] = size
	}
	return size
}
