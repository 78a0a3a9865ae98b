package eval

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

// A deployment is one use of a file: as the root, a module, a parameter file or a library of imports.
type deployment struct {
	*Evaluator
	file     string
	template *syntax.Template
	target   ID
	// caller is the module that deploys it, or nil.
	caller *Instance
	// top is where its expressions are evaluated. For a nested template in the outer scope, that is in the caller.
	top *scope
	// given returns the argument for a parameter, or nil.
	given func(param *syntax.Param) *value.Value
	// configures is the deployment whose parameters a parameter file assigns.
	configures *deployment

	values     map[slot]*value.Value
	expansions map[declared]*expansion
	bySymbol   map[string]*syntax.Resource
	// byName holds the nested deployments, once reference has asked for one.
	byName map[string][]*Instance
}

// A slot is a named value of a deployment.
type slot struct{ kind, name string }

func (ev *Evaluator) newDeployment(file string, template *syntax.Template) *deployment {
	d := &deployment{
		Evaluator: ev, file: file, template: template, given: func(*syntax.Param) *value.Value { return nil },
		values: map[slot]*value.Value{}, expansions: map[declared]*expansion{}, bySymbol: map[string]*syntax.Resource{},
	}
	d.top = &scope{deployment: d}
	for _, r := range template.Resources {
		d.bySymbol[r.Symbol] = r
	}
	return d
}

// prefix begins the addresses of the deployment's resources.
func (d *deployment) prefix() string {
	if d.caller == nil {
		return ""
	}
	return d.caller.Address + "."
}

func (d *deployment) at(pos syntax.Pos) graph.Location {
	return graph.Location{Path: d.file, Line: max(1, pos.Line), Column: max(1, pos.Column), Top: pos.Top}
}

// unresolved reports an expression that has no value.
func (d *deployment) unresolved(line int, cause, source string) *value.Value {
	d.gap(graph.Gap{At: d.at(syntax.Pos{Line: line}), Cause: cause, Source: source, ValueOnly: true})
	return d.fresh()
}

// once computes a named value the first time that it is asked for.
func (d *deployment) once(name slot, compute func() *value.Value) *value.Value {
	v, begun := d.values[name]
	switch {
	case !begun:
		d.values[name] = nil
		v = compute()
		d.values[name] = v
	case v == nil:
		d.gap(graph.Gap{
			At: graph.File(d.file), Code: graph.Cycle, Cause: name.kind + " depends on itself", Source: name.name,
		})
		v = d.fresh()
	}
	return v
}

// variable returns nil for one that is not declared.
func (d *deployment) variable(name string) *value.Value {
	name = d.template.Key(name)
	e := d.template.Variables[name]
	if e == nil {
		return nil
	}
	return d.once(slot{"variable", name}, func() *value.Value { return d.top.eval(e) })
}

// walk visits the instances that may exist, with their children and the contents of their modules.
func (d *deployment) walk(resources []*syntax.Resource, parent *Instance, visit func(*Instance)) {
	for _, r := range resources {
		for _, in := range d.expand(r, parent).instances {
			if in.isOn() && in.isReadable() {
				if called := in.called(); called != nil {
					called.walk(called.template.Resources, nil, visit)
				} else {
					visit(in)
				}
			}
			d.walk(r.Children, in, visit)
		}
	}
}

// A scope adds local names to those of a deployment.
type scope struct {
	*deployment
	outer *scope
	name  string
	value *value.Value
	// owner makes the resources that are nested in it visible.
	owner *Instance
}

func (s *scope) bind(name string, v *value.Value) *scope {
	return &scope{deployment: s.deployment, outer: s, name: name, value: v}
}

// local returns the value of a loop's or function's variable, or of a nested resource, or nil.
func (s *scope) local(name string) *value.Value {
	for ; s != nil; s = s.outer {
		if s.name == name && s.value != nil {
			return s.value
		}
		if child := s.owner.child(name); child != nil {
			return child
		}
	}
	return nil
}
