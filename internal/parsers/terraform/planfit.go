package terraform

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/plan"
)

// A planFit says how far a plan can be believed.
type planFit int

const (
	fits planFit = iota
	// doubtful plans may have been made with other variables. Only what they destroy counts.
	doubtful
	// stale plans were made from other code, and prove nothing.
	stale
)

func stalePlanGap(file, address string) graph.Gap {
	return graph.Gap{
		At: graph.File(file), Code: graph.StalePlan, Cause: "plan does not fit the files", Source: address,
		Fix: "plan again, or delete it", ValueOnly: true,
	}
}

// fit compares a plan with the files, which ev must have opened without any plan. It also returns the address of a
// block in which they differ.
func (ev *evaluator) fit(p *plan.Plan, file planFile) (planFit, string) {
	if block := ev.blockThatDiffers(p); block != "" && file.Named {
		return doubtful, block // someone vouched for it, so its deletes are still told
	} else if block != "" {
		return stale, block
	}
	if file.Named || file.Loose {
		return fits, ""
	}
	for i := range p.Steps {
		if step := &p.Steps[i]; !step.Data && !isLeaving(step) && ev.valuesDiffer(step) {
			return doubtful, address.Block(step.Address)
		}
	}
	return fits, ""
}

// blockThatDiffers returns a block that only the plan or only the files declare, or "".
func (ev *evaluator) blockThatDiffers(p *plan.Plan) string {
	planned := map[string]bool{}
	for i := range p.Steps {
		step := &p.Steps[i]
		planned[address.Block(step.Address)] = true
		declared := ev.declares(step.Address)
		kept, removed := !step.Data && !isLeaving(step), isLeaving(step) && step.Undeclared
		if kept && declared == graph.Different || removed && declared == graph.Same {
			return address.Block(step.Address)
		}
	}
	if !p.Complete {
		return ""
	}
	return ev.root.unplanned(planned)
}

// declares tells whether the files have the block of an address. That is unknown inside what was not read.
func (ev *evaluator) declares(written string) graph.Verdict {
	m, block := ev.nearest(written)
	if block != nil && block.Mode != config.Call {
		return graph.Same
	}
	if block != nil {
		call := m.expand(block).holding(written)
		if call == nil || call.called().module == nil {
			return graph.Unknown
		}
		m = call.called().module
	}
	if m.config.Partial {
		return graph.Unknown
	}
	return graph.Different
}

// unplanned returns a resource that exists whatever the variables are, and that is not among the planned blocks.
func (m *module) unplanned(planned map[string]bool) string {
	for _, block := range m.config.Blocks {
		if repetitionOf(block) != single || block.Argument("lifecycle", "enabled") != nil {
			continue
		}
		if block.Mode == config.Managed && !planned[m.prefix+block.Address] {
			return m.prefix + block.Address
		}
		if block.Mode != config.Call {
			continue
		}
		if called := m.expand(block).instances[0].called().module; called != nil {
			if found := called.unplanned(planned); found != "" {
				return found
			}
		}
	}
	return ""
}

// valuesDiffer reports whether the files give no such instance as a step keeps, or one that it would be replaced by.
func (ev *evaluator) valuesDiffer(step *plan.Step) bool {
	m, block := ev.nearest(step.Address)
	if block == nil {
		return false
	}
	held := m.expand(block).holding(step.Address)
	if held == nil {
		return !slices.ContainsFunc(m.expand(block).instances, func(in *instance) bool {
			return in.maybe || in.key != nil && in.key.IsUnknown()
		})
	}
	facts, ignored := ev.Catalog().Type(step.Type), held.ignoredChanges()
	if block.Mode == config.Call || !facts.Stateful || len(ignored) > 0 {
		return false
	}
	names := slices.Clone(facts.Identity)
	for _, argument := range facts.Fixed {
		if len(argument.Transitions) > 0 && !argument.Secret {
			names = append(names, argument.Name)
		}
	}
	return slices.ContainsFunc(names, func(name string) bool {
		written := held.Attribute(name).Text()
		planned := cloud.Snake{Value: step.Attributes}.Attribute(name).Text()
		// Providers store some values in a form of their own: "West Europe" as westeurope, a zone with its path.
		normal := func(text string) string { return path.Base(strings.ToLower(strings.ReplaceAll(text, " ", ""))) }
		return written != "" && planned != "" && normal(written) != normal(planned)
	})
}
