package analyzers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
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

// Run applies analyzers to a graph, and returns one finding for each fault, the most severe first.
// base is the graph before the change under review, or nil.
func Run(analyzers []*Analyzer, g, base *graph.Graph, config *rules.Config) []Finding {
	types := catalog.New(config.Catalog)
	compared := sync.OnceValue(func() *comparison { return compare(base, g) })
	findings := slices.Concat(parallel.Map(analyzers, func(analyzer *Analyzer) []Finding {
		pass := &Pass{Graph: g, Base: base, Config: config, Catalog: types, analyzer: analyzer, enabled: analyzers, comparison: compared}
		analyzer.Run(pass)
		applyLevel(analyzer, config, pass.findings)
		return pass.findings
	})...)
	findings = mergeVariants(keepMostSpecific(findings))
	sortFindings(findings)
	fingerprint(findings)
	return findings
}

// applyLevel gives errors and warnings the configured severity, and leaves notes alone.
func applyLevel(analyzer *Analyzer, config *rules.Config, findings []Finding) {
	severity, set := map[string]Severity{"error": Error, "warning": Warning}[levelOf(analyzer, config)]
	for i := range findings {
		if set && findings[i].Severity != Note {
			findings[i].Severity = severity
		}
	}
}

// sortFindings orders findings by severity, then place, rule and message.
func sortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), a.At().Compare(b.At()), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
}
