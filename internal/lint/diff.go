package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/report"
)

// describeChange puts what the change does into the report.
func (r *Result) describeChange() {
	if r.Base == nil {
		return
	}
	inFocus := func(at graph.Location) bool { return r.Workspace.InFocus(at.Path) && !r.Workspace.IsJoined(at.Path) }
	summary := &report.ChangeSummary{}
	for _, edit := range r.Change.Edits {
		if inFocus(graph.File(edit.Path)) {
			summary.Files++
		}
	}
	for _, u := range r.Change.Unchecked {
		if entry := uncheckedEntry(u); inFocus(entry.At) {
			r.Changes = append(r.Changes, entry)
		}
	}
	isUnchecked := func(f analyzers.Finding) bool { return f.Rule == analyzers.UncheckedChange }
	// It is as unchecked with the rule off.
	summary.Unchecked = max(len(lists.Filter(r.Findings, isUnchecked)),
		len(lists.Distinct(lists.Map(r.Changes, func(e report.Entry) string { return e.Cause }))))
	for _, step := range r.Change.Steps() {
		if step.Action != change.Update && slices.ContainsFunc(step.In.Chain(step.Edge), inFocus) {
			r.Changes = append(r.Changes, stepEntry(step))
		}
	}
	r.Summary.Change = summary
	report.SortEntries(r.Changes)
}

func stepEntry(step change.Step) report.Entry {
	unit, edge := step.In.Unit(step.Edge.Unit), step.Edge
	entry := report.Entry{
		Action: string(step.Action), Resource: edge.Resource(), Stateful: edge.Stateful, Unit: unit.ID,
		UnitName: unit.String(), Environment: unit.Environment.Value, Address: edge.Address, At: edge.At(),
	}
	switch l := step.Loss; {
	case step.From != nil && step.From.Unit != edge.Unit && step.From.Address == edge.Address:
		entry.Cause = "from " + step.From.Unit
	case step.From != nil:
		entry.Cause = "from " + step.From.Address
	case l == nil:
	case l.Successor != nil:
		entry.Cause, entry.At = strings.Join(l.ForcedBy, ", "), l.Successor.At()
	case l.Cause != nil:
		entry.Cause = "with " + l.Origin().Edge.Resource()
	}
	entry.Uncertain = step.Loss.Uncertain() != nil
	return entry
}

func uncheckedEntry(u change.Unchecked) report.Entry {
	entry := report.Entry{
		Action: report.Unchecked, Resource: cmp.Or(u.Gap.Source, u.Gap.Covers), Address: u.Gap.Address, At: u.Gap.At,
		Cause: analyzers.WordUnchecked(u),
	}
	if u.Unit != nil {
		entry.Unit, entry.UnitName, entry.Environment = u.Unit.ID, u.Unit.String(), u.Unit.Environment.Value
	}
	if len(u.Edits) > 0 && u.Edits[0].Path != entry.At.Path && (u.Unit == nil || u.How == change.Edited) {
		entry.At = graph.File(u.Edits[0].Path)
	}
	entry.Resource = cmp.Or(entry.Resource, entry.At.Path)
	return entry
}
