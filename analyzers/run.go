package analyzers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/rules"
)

// Select returns the analyzers that run. enable and disable name rules or groups, and outweigh the
// configuration. At either level, a rule's own name outweighs its group's.
func Select(all []*Analyzer, config *rules.Config, enable, disable []string) ([]*Analyzer, error) {
	if err := checkNames(all, config, slices.Concat(enable, disable)); err != nil {
		return nil, err
	}
	var selected []*Analyzer
	for _, analyzer := range all {
		on := !analyzer.OffByDefault
		if level := levelOf(analyzer, config); level != "" {
			on = level != "off"
		}
		for _, name := range []string{analyzer.Group, analyzer.Name} {
			on = (on || slices.Contains(enable, name)) && !slices.Contains(disable, name)
		}
		if on {
			selected = append(selected, analyzer)
		}
	}
	return selected, nil
}

func checkNames(all []*Analyzer, config *rules.Config, flagged []string) error {
	var names []string
	for _, analyzer := range all {
		names = lists.AppendNew(names, analyzer.Name, analyzer.Group)
	}
	for _, name := range flagged {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown rule or group %q%s", name, prose.Hint(name, names))
		}
	}
	unknownAt := func(at value.Position, name string) error {
		return fmt.Errorf("%s:%d: unknown rule or group %q%s", at.File, at.Line, name, prose.Hint(name, names))
	}
	for _, name := range slices.Sorted(maps.Keys(config.Rules)) {
		if at := config.Rules[name]; !slices.Contains(names, name) {
			return unknownAt(at.Position, name)
		}
	}
	for _, exception := range config.Exceptions {
		if !slices.Contains(names, exception.Rule) {
			return unknownAt(exception.Position, exception.Rule)
		}
	}
	return nil
}

func levelOf(analyzer *Analyzer, config *rules.Config) string {
	return cmp.Or(config.Rules[analyzer.Name].Text, config.Rules[analyzer.Group].Text)
}

// Run applies analyzers to a graph, and returns its faults. compared gives the change under review, and may
// wait for it. It is nil when there is none.
func Run(analyzers []*Analyzer, g *graph.Graph, compared func() *change.Change, config *rules.Config) []Fault {
	types := catalog.New(config.Catalog)
	if compared == nil {
		compared = sync.OnceValue(func() *change.Change { return change.Compare(nil, g, nil) })
	}
	groups := slices.Concat(parallel.Map(analyzers, func(analyzer *Analyzer) []*group {
		pass := &Pass{Graph: g, Config: config, Catalog: types, analyzer: analyzer, change: compared}
		pass.evidence = newEvidence(pass)
		analyzer.Run(pass)
		pass.settleSeverities()
		return pass.groups
	})...)
	return faultsOf(g, withoutSuperseded(groups))
}

// settleSeverities applies the downgrades, and then gives errors and warnings the configured severity.
func (p *Pass) settleSeverities() {
	configured := map[string]Severity{"error": Error, "warning": Warning}[levelOf(p.analyzer, p.Config)]
	for _, group := range p.groups {
		for i := range group.faults {
			fault := &group.faults[i]
			fault.Rule = p.analyzer.Name
			p.downgrade(fault)
			fault.caveat = p.evidence.versionCaveat(fault)
			if fault.Severity != Note {
				fault.Severity = cmp.Or(configured, fault.Severity)
			}
		}
	}
}

// withoutSuperseded drops a finding when more specific rules report all of its causes. A note claims nothing.
func withoutSuperseded(groups []*group) []*group {
	type claim struct {
		analyzer *Analyzer
		yields   bool
	}
	claims := map[cause][]claim{}
	for _, group := range groups {
		for _, fault := range group.faults {
			for _, each := range fault.causes {
				if fault.Severity > Note {
					claims[each] = lists.AppendNew(claims[each], claim{group.analyzer, fault.yields})
				}
			}
		}
	}
	return slices.DeleteFunc(groups, func(group *group) bool {
		return lists.All(group.faults, func(fault Finding) bool {
			outranks := func(other claim) bool {
				return !other.yields && slices.Contains(other.analyzer.Supersedes, group.analyzer) ||
					fault.yields && slices.Contains(group.analyzer.Supersedes, other.analyzer)
			}
			return len(fault.causes) > 0 &&
				lists.All(fault.causes, func(c cause) bool { return slices.ContainsFunc(claims[c], outranks) })
		})
	})
}
