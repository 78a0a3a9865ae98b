package report

import (
	"bufio"
	"io"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/fix"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/source"
)

// fixesByFinding indexes the fixes by their finding's fingerprint.
func (r *Report) fixesByFinding() map[string]fix.Fix {
	byFinding := map[string]fix.Fix{}
	for _, each := range r.Fixes {
		byFinding[each.Finding.Fingerprint] = each
	}
	return byFinding
}

// placesOf returns the first line that a fix edits in each file.
func placesOf(made fix.Fix) []string {
	var places []string
	for _, edits := range lists.Group(made.Edits, func(edit graph.TextEdit) string { return edit.Path }) {
		places = append(places, graph.Location{Path: edits[0].Path, Line: edits[0].From.Line}.String())
	}
	if len(places) == 0 {
		return []string{made.Moves[0].From}
	}
	return places
}

func (t textWriter) fixed(verb string, fixes []fix.Fix) {
	for _, made := range fixes {
		t.line(t.paint(green, verb+"["+made.Finding.Rule+"]"), ": ", Printable(prose.Series(placesOf(made), 2)), ": ",
			Printable(made.Title))
		for _, then := range made.Then {
			t.remark("  ", remark{"note", analyzers.Do(then)})
		}
	}
	if len(fixes) > 0 {
		t.line()
	}
}

// WriteDryRun says what the fixes of a report would do, and why other findings get none.
func WriteDryRun(w io.Writer, r *Report, o Options) error {
	t := textWriter{Writer: bufio.NewWriter(w), Options: o, lines: o.lineReader()}
	t.fixed("would fix", r.Fixed)
	for _, refused := range r.Fixes {
		t.line(t.paint(yellow, "not fixed["+refused.Finding.Rule+"]"), ": ", Printable(refused.Finding.At().String()),
			": ", Printable(refused.Refusal))
	}
	t.line(prose.Count(len(r.Fixed), "finding"), " would be fixed, and ", prose.Number(len(o.listed(r))),
		" would be left. No file was changed.")
	return t.Flush()
}

type jsonFix struct {
	Title   string     `json:"editTitle,omitempty"`
	Edits   []jsonEdit `json:"edits,omitempty"`
	Moves   []jsonMove `json:"moves,omitempty"`
	Then    []string   `json:"then,omitempty"`
	Refusal string     `json:"notFixed,omitempty"`
}

type jsonEdit struct {
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Text      string `json:"text"`
}

type jsonMove struct {
	From string `json:"from"`
	To   string `json:"to"`
}

func toJSONFix(f fix.Fix) jsonFix {
	out := jsonFix{Title: f.Title, Then: f.Then, Refusal: f.Refusal}
	for _, e := range f.Edits {
		text := string(source.Decode([]byte(e.Text))) // the report is the same however the files are saved
		out.Edits = append(out.Edits, jsonEdit{e.Path, e.From.Line, e.From.Column, e.To.Line, e.To.Column, text})
	}
	for _, move := range f.Moves {
		out.Moves = append(out.Moves, jsonMove(move))
	}
	return out
}

type sarifFix struct {
	Description sarifText     `json:"description"`
	Changes     []sarifChange `json:"artifactChanges"`
}

type sarifChange struct {
	Artifact     sarifArtifact      `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifRegion `json:"deletedRegion"`
	Inserted sarifText   `json:"insertedContent"`
}

// sarifFixes leaves out a fix that moves a file, which SARIF cannot say.
func (o Options) sarifFixes(f fix.Fix) []sarifFix {
	if len(f.Edits) == 0 || len(f.Moves) > 0 {
		return nil
	}
	out := sarifFix{Description: sarifText{Text: sarifEscape(f.Title)}}
	for _, edits := range lists.Group(f.Edits, func(edit graph.TextEdit) string { return edit.Path }) {
		out.Changes = append(out.Changes, sarifChange{
			o.sarifArtifact(edits[0].Path),
			lists.Map(edits, func(e graph.TextEdit) sarifReplacement {
				return sarifReplacement{
					sarifRegion{e.From.Line, e.From.Column, e.To.Line, e.To.Column}, sarifText{Text: e.Text},
				}
			}),
		})
	}
	return []sarifFix{out}
}
