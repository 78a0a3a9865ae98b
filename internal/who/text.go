package who

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/report"
)

// maxConsequences are listed in text. JSON holds them all.
const maxConsequences = 15

// WriteText writes a paragraph for each resource.
func (a *Answer) WriteText(w io.Writer) error {
	t := textWriter{bufio.NewWriter(w)}
	for i, r := range a.Resources {
		if i > 0 {
			fmt.Fprintln(t)
		}
		t.resource(r)
	}
	return t.Flush()
}

type textWriter struct{ *bufio.Writer }

// section writes lines under one heading, which stands beside the first.
func (t textWriter) section(heading string, lines ...string) {
	for _, line := range lines {
		fmt.Fprintf(t, "  %-12s %s\n", heading, report.Printable(line))
		heading = ""
	}
}

func (t textWriter) resource(r Resource) {
	facts := slices.Clone(r.Scope)
	if r.Stateful {
		facts = append(facts, "holds data")
	}
	fmt.Fprintln(t, report.Printable(r.Resource+aside(facts)))
	t.section("owned by", declarationLines(r, r.Owners, "nothing that was read")...)
	t.section("mutated by", declarationLines(r, r.Mutators, "nothing")...)
	t.section("read by", declarationLines(r, r.Readers, "nothing")...)
	t.section("takes along", consequenceLines(r.TakesAlong)...)
	if len(r.Leaves) > 0 {
		t.section("leaves", consequenceLines(r.Leaves)...)
	}
	for _, finding := range r.Findings {
		t.section(finding.Severity, finding.Rule+": "+finding.Message)
	}
}

// aside puts the facts that are not empty in brackets.
func aside(facts []string) string {
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
	if len(facts) == 0 {
		return ""
	}
	return " (" + strings.Join(facts, ", ") + ")"
}

func declarationLines(r Resource, declarations []Declaration, none string) []string {
	if len(declarations) == 0 {
		return []string{none}
	}
	var lines []string
	for _, d := range declarations {
		facts := []string{d.Layer, d.Environment}
		if d.Team != "" {
			facts = append(facts, "team "+d.Team)
		}
		head := d.unit.String() + aside(facts)
		if d.Address != r.Resource {
			head += " as " + d.Address
		}
		lines = append(lines, head, "  at "+d.Locations[0].String())
		for _, at := range d.Locations[1:] {
			lines = append(lines, "  via "+at.String())
		}
		lines = append(lines, d.remarks()...)
	}
	return lines
}

func (d Declaration) remarks() []string {
	var lines []string
	if d.Assumed {
		lines = append(lines, "  assumed: the files do not prove that this is the same resource")
	}
	if len(d.Writes) > 0 {
		lines = append(lines, "  writes "+strings.Join(d.Writes, ", "))
	}
	if len(d.Guards) > 0 {
		lines = append(lines, "  guarded by "+strings.Join(d.Guards, ", "))
	}
	if d.DeletedBy != "" {
		lines = append(lines, "  an ordinary change can delete it: "+d.DeletedBy)
	}
	return lines
}

func consequenceLines(list []Consequence) []string {
	if len(list) == 0 {
		return []string{"nothing else that was read"}
	}
	var lines []string
	for i, c := range list {
		if i >= maxConsequences && !c.Stateful {
			return append(lines, fmt.Sprintf("and %d more; --format json lists them", len(list)-i))
		}
		line := c.Resource
		if c.Stateful {
			line += " (holds data)"
		}
		if i == 0 || c.Reason != list[i-1].Reason {
			line += ": " + c.Reason
		}
		lines = append(lines, line)
	}
	return lines
}
