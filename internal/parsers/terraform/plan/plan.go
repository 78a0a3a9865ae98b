// Package plan reads the JSON form of a Terraform or OpenTofu plan. A plan holds its sensitive values
// in plain text; none of them leaves this package.
package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// A Plan says what an apply would do.
type Plan struct {
	Steps []Step
	Gaps  []graph.Gap
	// Complete is false when the plan may lack resources of its root.
	Complete bool

	recognised bool
}

// A Step is what a plan does to one instance of a resource.
type Step struct {
	Address, Type string
	Data          bool
	// Provider is the key of the provider's configuration, such as aws.west, or "".
	Provider string
	// Undeclared is true when the configuration that the plan was made from has no block for it.
	Undeclared bool
	// Attributes are those after the apply, or before it for what the plan deletes or forgets.
	Attributes, Before *value.Value
	Change             graph.Change
	PreviousAddress    string
	Imports            bool
	// ImportID is nil when the import goes by identity.
	ImportID *value.Value
}

type file string

func (f file) Answer(r *load.Reader) *Plan {
	name := string(f)
	text, err := r.Read(name)
	if err != nil {
		head, _ := scan(r.Head(name, headBytes)) // it ends too early, of course
		return &Plan{Gaps: []graph.Gap{load.ReadGap(graph.File(name), name, err)}, recognised: head.isPlan()}
	}
	return parse(name, text)
}

func parse(name string, text []byte) *Plan {
	d, err := scan(text)
	p := &Plan{recognised: d.isPlan()}
	gap := func(at graph.Location, cause, fix string) *Plan {
		p.Gaps = append(p.Gaps, graph.Gap{At: at, Cause: cause, Fix: fix})
		return p
	}
	// A broken plan gives no steps: what tells its secrets from other values may be in the lost part.
	switch {
	case err != nil || !p.recognised:
		return gap(graph.Location{Path: name, Line: d.line, Column: d.column}, "plan is not whole, valid JSON",
			"write it again with `show -json`")
	case d.plan.Validate() != nil:
		return gap(graph.File(name), "plan has a format version that ownlint does not know", "")
	}
	secrets, providers := d.sensitiveVariables(), map[string]string{}
	d.config.Root.collectProviders("", providers)
	for _, change := range d.changes {
		// A deposed object is the old half of a replacement that has been applied already.
		if change.DeposedKey == "" {
			step := newStep(&change.ResourceChange, secrets)
			step.Change.At = graph.Location{Path: name, Line: change.line, Column: change.column}
			provider, declared := providers[address.Block(step.Address)]
			step.Provider, step.Undeclared = provider, !declared && d.keys["configuration"]
			p.Steps = append(p.Steps, step)
		}
	}
	switch {
	case d.errored:
		return gap(graph.File(name), "plan ended with an error, so it may lack changes", "plan again")
	case d.plan.Complete != nil && !*d.plan.Complete, len(d.plan.DeferredChanges) > 0:
		return gap(graph.File(name), "plan is targeted or defers changes, so it may lack some", "plan the whole root")
	}
	p.Complete = true
	return p
}

func (m moduleConfig) collectProviders(prefix string, providers map[string]string) {
	for _, resource := range m.Resources {
		providers[prefix+resource.Address] = resource.Provider
	}
	for name, call := range m.Calls {
		call.Module.collectProviders(prefix+"module."+name+".", providers)
	}
}

func newStep(c *tfjson.ResourceChange, hidden secrets) Step {
	change := c.Change
	hidden = slices.Clip(hidden)
	hidden.collect(change.Before, change.BeforeSensitive)
	hidden.collect(change.After, change.AfterSensitive)
	step := Step{
		Address: c.Address, Type: c.Type, Data: c.Mode == tfjson.DataResourceMode,
		Before:          hidden.mask(change.Before, nil, change.BeforeSensitive),
		Change:          graph.Change{Action: actionOf(change.Actions)},
		PreviousAddress: c.PreviousAddress, Imports: change.Importing != nil,
	}
	step.Attributes = step.Before
	if action := step.Change.Action; action != graph.Delete && action != graph.LetGo {
		step.Attributes = hidden.mask(change.After, change.AfterUnknown, change.AfterSensitive)
	}
	if step.Imports && change.Importing.ID != "" {
		step.ImportID = hidden.mask(change.Importing.ID, nil, nil)
	}
	for _, steps := range change.ReplacePaths {
		if name := attributeAt(steps, step.Attributes); name != "" && !slices.Contains(step.Change.ForcedBy, name) {
			step.Change.ForcedBy = append(step.Change.ForcedBy, name)
		}
	}
	return step
}

// actionOf takes a replacement that forgets the old object for a creation, since it destroys nothing.
func actionOf(actions tfjson.Actions) graph.Action {
	has := func(action tfjson.Action) bool { return slices.Contains(actions, action) }
	switch {
	case has(tfjson.ActionDelete) && has(tfjson.ActionCreate):
		return graph.Replace
	case has(tfjson.ActionDelete):
		return graph.Delete
	case has(tfjson.ActionCreate):
		return graph.Create
	case has(tfjson.ActionForget):
		return graph.LetGo
	case has(tfjson.ActionUpdate):
		return graph.Update
	default:
		return graph.Keep
	}
}

// attributeAt spells a path with dots and without indexes. It stops at a secret, whose keys are secret.
func attributeAt(path any, within *value.Value) string {
	steps, _ := path.([]any)
	var names []string
	for _, step := range steps {
		if within.IsSecret() {
			break
		}
		if name, ok := step.(string); ok {
			names, within = append(names, name), within.Get(name)
		} else if i, err := strconv.Atoi(fmt.Sprint(step)); err == nil && i >= 0 && i < len(within.Items()) {
			within = within.Items()[i]
		}
	}
	return strings.Join(names, ".")
}
