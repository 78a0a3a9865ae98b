package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// An Entry is one thing that a change does.
type Entry struct {
	// Action is create, delete, replace, move, abandon or unchecked.
	Action      string `json:"action"`
	Resource    string `json:"resource"`
	Stateful    bool   `json:"stateful"`
	Unit        string `json:"unit"`
	UnitName    string `json:"-"`
	Environment string `json:"environment"`
	Address     string `json:"address,omitempty"`
	// Cause names the attributes that force a replacement, what takes a resource along, or where it moves from.
	Cause string `json:"cause"`
	// Uncertain is true for a delete that a guard may refuse, or that rests on something unknown.
	Uncertain bool           `json:"uncertain,omitempty"`
	At        graph.Location `json:"at"`
}

// Unchecked is the action for what was not read.
const Unchecked = "unchecked"

// A ChangeSummary says how much of a change was checked.
type ChangeSummary struct {
	// Files counts the edited files of infrastructure code, and Unchecked the things in them that were not read.
	Files     int `json:"files"`
	Unchecked int `json:"unchecked"`
}

func (s *ChangeSummary) sentence() string {
	switch {
	case s == nil:
		return ""
	case s.Unchecked > 0:
		return fmt.Sprintf(" The change edits %s, and %s could not be checked.",
			prose.Count(s.Files, "infrastructure file"), prose.Count(s.Unchecked, "thing"))
	case s.Files == 0:
		return " The change edits no infrastructure code."
	default:
		return " The change edits " + prose.Count(s.Files, "infrastructure file") + ", and all of it was checked."
	}
}

// An action has a sign and a style, as in a plan.
type action struct{ name, sign, style string }

// actions has the most harmful first.
var actions = []action{
	{"delete", "-", red}, {"replace", "±", red}, {Unchecked, "?", yellow}, {"abandon", "!", yellow},
	{"move", ">", blue}, {"create", "+", cyan},
}

func (e Entry) rank() int {
	return slices.IndexFunc(actions, func(a action) bool { return a.name == e.Action })
}

// SortEntries puts production first, and in each environment what holds data.
func SortEntries(entries []Entry) {
	before := func(is bool) int {
		if is {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(
			before(convention.IsProduction(a.Environment))-before(convention.IsProduction(b.Environment)),
			before(a.Environment != "")-before(b.Environment != ""), cmp.Compare(a.Environment, b.Environment),
			before(a.Stateful)-before(b.Stateful), a.rank()-b.rank(), cmp.Compare(a.Resource, b.Resource),
			cmp.Compare(a.Unit, b.Unit), a.At.Compare(b.At),
		)
	})
}

// DiffFormats returns the formats of ownlint diff, the default first.
func DiffFormats() []Format {
	return []Format{
		{Name: "text", Write: writeDiffText}, {Name: "markdown", Write: writeMarkdown},
		{Name: "json", Write: writeDiffJSON},
	}
}

func writeDiffJSON(w io.Writer, r *Report, _ Options) error {
	return WriteJSON(w, struct {
		Version int     `json:"version"`
		Changes []Entry `json:"changes"`
	}{jsonVersion, append([]Entry{}, r.Changes...)})
}

// totals counts entries as the last line of a plan does.
func totals(entries []Entry) string {
	var parts []string
	for _, a := range actions {
		alike := lists.Filter(entries, func(e Entry) bool { return e.Action == a.name })
		stateful := len(lists.Filter(alike, func(e Entry) bool { return e.Stateful }))
		switch {
		case len(alike) == 0:
		case a.name == Unchecked:
			parts = append(parts, fmt.Sprintf("%d unchecked", len(alike)))
		case stateful > 0 && a.style == red:
			parts = append(parts, fmt.Sprintf("%d to %s (%d with data)", len(alike), a.name, stateful))
		default:
			parts = append(parts, fmt.Sprintf("%d to %s", len(alike), a.name))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "Nothing is created, deleted, replaced or moved") + "."
}

// A row is one entry for a reader, or the rest of a long list.
type row struct {
	action
	// what and remark are users' text.
	what, remark, where string
}

// maxRows is how many entries of one action are listed in an environment. What loses data is always listed.
const maxRows = 8

func rowsOf(entries []Entry, all bool) (rows []row) {
	type kind struct {
		action   string
		stateful bool
	}
	for _, alike := range lists.Group(entries, func(e Entry) kind { return kind{e.Action, e.Stateful} }) {
		a := actions[alike[0].rank()]
		// The clusters of one environment mostly do the same.
		copies := lists.Group(alike, func(e Entry) [3]string { return [3]string{e.Resource, e.Cause, e.At.String()} })
		shown := len(copies)
		if !all && shown > maxRows+1 && (!alike[0].Stateful || a.style != red) {
			shown = maxRows
		}
		for _, same := range copies[:shown] {
			rows = append(rows, rowOf(a, same))
		}
		if rest := slices.Concat(copies[shown:]...); len(rest) > 0 {
			rows = append(rows, row{action: a, what: fmt.Sprintf("%d more", len(rest))})
		}
	}
	return rows
}

func rowOf(a action, same []Entry) row {
	e := same[0]
	r := row{action: a, what: e.Resource, where: e.At.String()}
	var remarks []string
	if e.Stateful {
		remarks = append(remarks, "holds data")
	}
	switch {
	case e.Action == Unchecked:
		r.what = e.Cause
	case e.Action == "replace" && e.Cause != "":
		remarks = append(remarks, "forced by "+e.Cause)
	case e.Cause != "":
		remarks = append(remarks, e.Cause)
	}
	if e.Uncertain {
		remarks = append(remarks, "not certain")
	}
	if len(same) > 1 {
		remarks = append(remarks, "in "+prose.Count(len(same), "unit"))
	}
	r.remark = strings.Join(remarks, "; ")
	return r
}

func byEnvironment(entries []Entry) [][]Entry {
	return lists.Group(entries, func(e Entry) string { return e.Environment })
}

func environmentTitle(entries []Entry) string {
	return cmp.Or(entries[0].Environment, "no known environment")
}

func writeDiffText(w io.Writer, r *Report, o Options) error {
	t := textWriter{Writer: bufio.NewWriter(w), Options: o, lines: o.lineReader()}
	for _, entries := range byEnvironment(r.Changes) {
		t.line(t.paint(bold, Printable(environmentTitle(entries))))
		for _, each := range rowsOf(entries, o.AllChanges) {
			text := each.what
			if each.remark != "" {
				text += " (" + each.remark + ")"
			}
			t.line("  ", t.paint(each.style, fmt.Sprintf("%s %-9s", each.sign, each.name)), " ",
				Printable(strings.TrimSpace(text+"  "+each.where)))
		}
		t.line()
	}
	t.line(totals(r.Changes), r.Summary.Change.sentence())
	return t.Flush()
}

// markdownChanges leaves half of a comment to the findings.
func markdownChanges(r *Report) string {
	if r.Summary.Change == nil {
		return ""
	}
	text := "**" + totals(r.Changes) + "**\n\n"
	for _, entries := range byEnvironment(r.Changes) {
		title := markdownText(environmentTitle(entries))
		table := "| Action | What | Remarks | Where |\n|---|---|---|---|\n"
		for _, each := range rowsOf(entries, false) {
			table += fmt.Sprintf("| %s | %s | %s | %s |\n", each.name, markdownText(each.what),
				markdownText(each.remark),
				markdownText(each.where))
		}
		if len(text)+len(table) > markdownBudget/2 {
			table = totals(entries) + " Run `ownlint diff` for the list.\n"
		}
		text += "#### " + title + "\n\n" + table + "\n"
	}
	return text
}
