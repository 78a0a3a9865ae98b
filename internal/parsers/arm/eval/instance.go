package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

// An Instance is one resource or module, in one turn of its loop.
type Instance struct {
	*syntax.Resource
	Address string
	// Unread is the address of a module that was not read.
	Unread string

	home *deployment
	// nestedIn is the resource whose declaration holds this one.
	nestedIn *Instance
	scope    *scope
	// self stands for the instance in expressions.
	self *value.Value
	// anyTurn is true when the instance stands for all turns of a loop over something unknown.
	anyTurn bool

	id        *ID
	condition *value.Value
	module    *deployment
	opened    bool
}

// declared is a declaration within one instance of its parent.
type declared struct {
	resource *syntax.Resource
	parent   *Instance
}

// An expansion holds the instances of a declaration. value is a list of them, if there is a loop.
type expansion struct {
	instances []*Instance
	value     *value.Value
}

func (d *deployment) expand(r *syntax.Resource, parent *Instance) *expansion {
	if known := d.expansions[declared{r, parent}]; known != nil {
		return known
	}
	result := &expansion{} // for a loop over itself
	d.expansions[declared{r, parent}] = result
	outer, prefix := d.top, d.prefix()
	if parent != nil {
		outer, prefix = parent.scope, parent.Address+"."
	}
	turns, open := []*scope{outer}, false
	if r.Loop != nil {
		turns, open = outer.turns(*r.Loop)
	}
	name := prefix + cmp.Or(r.Label, strings.ReplaceAll(r.Symbol, "::", "."))
	var values []*value.Value
	for i, turn := range turns {
		d.instances++
		if d.instances > limits.ARMInstances {
			d.exceeded(limits.ARMInstances, "resources and modules")
			break
		}
		in := &Instance{Resource: r, Address: name, home: d, nestedIn: parent, anyTurn: open}
		if open && len(turns) == 1 {
			in.Address += address.AnyKey
		} else if r.Loop != nil {
			in.Address += "[" + strconv.Itoa(i) + "]"
		}
		in.scope = &scope{deployment: turn.deployment, outer: turn, owner: in}
		in.self = d.newHandle(handle{in, wholeResource})
		result.instances, values = append(result.instances, in), append(values, in.self)
	}
	result.value = funcs.NewList(values, open)
	if r.Loop == nil {
		result.value = funcs.Select(result.value, funcs.NewInt(0))
	}
	return result
}

// child returns a nested resource, or nil.
func (in *Instance) child(symbol string) *value.Value {
	if in == nil {
		return nil
	}
	for _, r := range in.Children {
		if r.Symbol == symbol {
			return in.home.expand(r, in).value
		}
	}
	return nil
}

// Property returns what the declaration sets at a path of keys, or nil.
func (in *Instance) Property(keys ...string) *value.Value { return in.scope.evalAt(in.Body, keys) }

// Version returns the API version, or "" when it is unknown.
func (in *Instance) Version() string { return in.scope.eval(in.APIVersion).Text() }

// kind returns the whole type.
func (in *Instance) kind() string {
	kind := strings.Trim(in.scope.eval(in.Type).Text(), "/")
	if in.hasShortType(kind) {
		return in.nestedIn.kind() + "/" + kind
	}
	return kind
}

func (in *Instance) hasShortType(kind string) bool {
	namespace, _, _ := strings.Cut(kind, "/")
	return in.nestedIn != nil && !strings.Contains(namespace, ".")
}

// isReadable is false, with a gap, for what Azure Resource Manager does not hold, and for an unknown type.
func (in *Instance) isReadable() bool {
	kind, version := in.kind(), in.Version()
	gap := graph.Gap{At: in.home.at(in.Pos), Address: in.Address}
	switch {
	case strings.HasPrefix(strings.ToLower(kind), "microsoft.graph/"), strings.Contains(kind, "@"),
		strings.HasPrefix(version, "v"):
		gap.Cause, gap.Source = "resource of a Bicep extension is not read", kind
	case !strings.Contains(kind, "/"):
		gap.Cause = "resource has no known type"
	default:
		return true
	}
	in.home.gap(gap)
	return false
}

// ID returns the resource's id.
func (in *Instance) ID() ID {
	if in.id == nil {
		in.id = &ID{Subscription: value.StandIn(in.home.Unit + " " + in.Address)} // for a circle of parents
		id := in.identify()
		in.id = &id
	}
	return *in.id
}

func (in *Instance) identify() ID {
	kind := in.kind()
	levels := strings.Count(kind, "/")
	name := in.Property("name").Or(in.home.unknown(in.Address + " name"))
	if levels == 0 {
		return unknownScope(in.self)
	}
	var above ID
	switch parent := in.Property("parent"); {
	case parent != nil:
		above = in.home.scopeOf(parent, ID{})
	case in.hasShortType(syntax.Constant(in.Type)) && syntax.Constant(in.Type) != "",
		in.nestedIn != nil && !in.home.template.IsJSON:
		above = in.nestedIn.ID()
	default:
		return in.placement().below(kind, splitName(name, levels))
	}
	rest, isBelow := strings.CutPrefix(strings.ToLower(kind), strings.ToLower(above.Last().Type)+"/")
	if !isBelow || len(above.Segments) == 0 { // the parent is unknown
		return above.below(kind, splitName(funcs.Derive("child", above.value(), name), levels))
	}
	var names []string
	for ; above.IsChild(); above = above.Above() {
		names = append(names, above.Last().Name)
	}
	names = append(names, above.Last().Name)
	slices.Reverse(names)
	return above.Above().below(kind, append(names, splitName(name, strings.Count(rest, "/")+1)...))
}

// placement returns the scope that a resource lies in, or that a module deploys to.
func (in *Instance) placement() ID {
	target := in.home.target
	if subscription := in.Property("subscriptionId").Or(nil); subscription != nil {
		target = ID{Subscription: funcs.Spelling(subscription)}
	}
	if group := in.Property("resourceGroup").Or(nil); group != nil {
		target = ID{Subscription: target.Subscription, Group: funcs.Spelling(group)}
	}
	if stated := in.Property("scope").Or(nil); stated != nil {
		return in.home.scopeOf(stated, target)
	}
	return target
}

func (in *Instance) ownCondition() *value.Value {
	if in.condition == nil {
		in.condition = value.NewBool(true)
		if in.Condition != nil {
			in.condition = in.scope.eval(in.Condition)
		}
	}
	return in.condition
}

// guardian returns the instance whose condition holds for this one too. In JSON, a parent's does not.
func (in *Instance) guardian() *Instance {
	if in.nestedIn != nil && !in.home.template.IsJSON {
		return in.nestedIn
	}
	return in.home.caller
}

func (in *Instance) isOn() bool {
	return in == nil || !in.ownCondition().IsFalse() && in.guardian().isOn()
}

// Doubt reports whether the instance may not exist, and lists what it is known to need.
func (in *Instance) Doubt() (maybe bool, when []graph.Condition) {
	for ; in != nil; in = in.guardian() {
		maybe = maybe || in.anyTurn
		if condition := in.ownCondition(); !condition.IsTrue() {
			maybe, when = true, conjoin(when, in.home.implicationOf(condition).ifTrue)
		}
	}
	return maybe, when
}

// Locations returns the declaration, and then the modules that lead to it.
func (in *Instance) Locations() []graph.Location {
	var chain []graph.Location
	for ; in != nil; in = in.home.caller {
		chain = append(chain, in.home.at(in.Pos))
	}
	return chain
}
