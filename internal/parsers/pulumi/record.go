package pulumi

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// A form is one of Pulumi's outputs. Those that say more about a change come first.
type form int

const (
	noRecord form = iota
	preview
	eventStream
	export
	withoutInputs // an update plan or a summary
)

// A record is one saved output of Pulumi.
type record struct {
	file           string
	form           form
	project, stack string
	// config is nil when the output does not state it.
	config *value.Value
	steps  []step
	// omitsSames is true when unchanged resources are counted and not listed.
	omitsSames bool
	broken     bool
	gaps       []graph.Gap
}

// A step is one operation on one resource. An export's resources are steps with no operation.
type step struct {
	op, urn  string
	old, new *value.Value
	forcedBy []string
	at       graph.Location
}

const remake = "save the output of `pulumi preview --json --show-sames`"

type recordFile string

func (f recordFile) Answer(r *load.Reader) *record {
	file := string(f)
	text, err := r.Read(file)
	if err != nil {
		first := firstURN(r.Head(file, limits.ProjectPreviewHeadBytes))
		gap := load.ReadGap(graph.File(file), file, err)
		return &record{
			file: file, form: preview, project: first.project, stack: first.stack, broken: true, gaps: []graph.Gap{gap},
		}
	}
	return parseRecord(file, text)
}

func parseRecord(file string, text []byte) *record {
	saved := &record{file: file}
	documents, failure := scanJSON(text)
	ended := false
	for _, d := range documents {
		ended = saved.read(d) || ended
	}
	switch {
	case saved.form == noRecord && failure != nil && looksCutOff(text):
		saved.form = preview
		saved.fail(failure.Line, "Pulumi output does not parse", failure.Cause)
	case saved.form == eventStream && !ended:
		saved.fail(1, "Pulumi event stream ends too early", "")
	case saved.form == withoutInputs:
		saved.fail(1, "Pulumi plan or summary does not hold the resources' inputs", "")
	}
	first := firstURN(text)
	if len(saved.steps) > 0 {
		first = parseURN(saved.steps[0].urn)
	}
	saved.project, saved.stack = first.project, first.stack
	return saved
}

func looksCutOff(text []byte) bool {
	has := func(key string) bool { return bytes.Contains(text, []byte(`"`+key)) }
	return has(urnPrefix) && (has(`steps"`) || has(`deployment"`))
}

func (saved *record) fail(line int, cause, detail string) {
	saved.broken = true
	saved.gaps = append(saved.gaps, graph.Gap{
		At: graph.Location{Path: saved.file, Line: line, Column: 1}, Cause: cause, Source: detail, Fix: remake,
	})
}

// read takes in one document, and reports whether it ends an event stream.
func (saved *record) read(d document) (ends bool) {
	body := d.body
	states := body.Get("deployment").Or(body.Get("checkpoint", "latest"))
	switch {
	case body.Get("changeSummary").IsSet() || listsURNs(body.Get("steps")):
		saved.readPreview(d)
	case listsURNs(states.Get("resources")) || states.Get("manifest", "magic").IsSet():
		saved.form = export
		for _, state := range states.Get("resources").Items() {
			if !state.Get("delete").IsTrue() {
				saved.add(d, state, step{old: state, new: state})
			}
		}
	case body.Get("resourcePlans").IsSet(), body.Get("summary").IsSet() && listsURNs(body.Get("resources")):
		saved.form = withoutInputs
	case body.Get("preludeEvent").IsSet():
		saved.form, saved.config = eventStream, body.Get("preludeEvent", "config")
	case body.Get("diagnosticEvent").IsSet():
		saved.noteFailure(d, body.Get("diagnosticEvent"))
	default:
		if event := body.Get("resourcePreEvent").
			Or(body.Get("resOutputsEvent")).Get("metadata"); event.Kind() == value.Map {
			saved.form = eventStream
			saved.add(d, event, step{old: event.Get("old"), new: event.Get("new"), forcedBy: event.Get("keys").Texts()})
		}
	}
	return body.Get("summaryEvent").IsSet()
}

func listsURNs(list *value.Value) bool {
	return slices.ContainsFunc(list.Items(), func(item *value.Value) bool {
		return strings.HasPrefix(item.Get("urn").Raw(), urnPrefix)
	})
}

func (saved *record) readPreview(d document) {
	saved.form, saved.config = preview, d.body.Get("config")
	unlisted, _ := strconv.Atoi(d.body.Get("changeSummary", "same").Text()) // none when absent
	for _, item := range d.body.Get("steps").Items() {
		saved.add(d, item, step{
			old: item.Get("oldState"), new: item.Get("newState"), forcedBy: item.Get("replaceReasons").Texts(),
		})
		if item.Get("op").Text() == "same" {
			unlisted--
		}
	}
	saved.omitsSames = unlisted > 0
	for _, diagnostic := range d.body.Get("diagnostics").Items() {
		saved.noteFailure(d, diagnostic)
	}
}

// noteFailure never repeats the message, which may quote a secret.
func (saved *record) noteFailure(d document, diagnostic *value.Value) {
	if diagnostic.Get("severity").Text() == "error" && len(saved.gaps) == 0 {
		saved.gaps = append(saved.gaps, graph.Gap{
			At:    d.locate(saved.file, diagnostic),
			Cause: "Pulumi preview ended with an error, and may leave resources out",
			Fix:   "fix the error and " + remake,
		})
	}
}

func (saved *record) add(d document, item *value.Value, s step) {
	s.op, s.urn, s.at = item.Get("op").Text(), item.Get("urn").Raw(), d.locate(saved.file, item.Get("urn"))
	if parseURN(s.urn).token != "" {
		saved.steps = append(saved.steps, s)
	} else {
		saved.gaps = append(saved.gaps, graph.Gap{
			At: d.locate(saved.file, item), Cause: "Pulumi step has no valid URN", Fix: remake,
		})
	}
}

// A document is one JSON object among lines of other text.
type document struct {
	body        *value.Value
	linesBefore int
}

func (d document) locate(file string, v *value.Value) graph.Location {
	at := v.In(file)
	at.Line += d.linesBefore
	return at
}

// scanJSON returns the objects that start a line, and the last failure to read one.
func scanJSON(text []byte) (documents []document, failure *value.SyntaxError) {
	for lines := 0; len(text) > 0; {
		used := 0
		if bytes.HasPrefix(bytes.TrimLeft(text, " \t"), []byte("{")) {
			used = objectLength(text)
			bodies, err := value.ParseJSON(text[:used])
			if err != nil {
				failure = &value.SyntaxError{Line: lines + err.Line, Cause: err.Cause}
			} else if len(bodies) > 0 {
				documents = append(documents, document{bodies[0], lines})
			}
		}
		lines += bytes.Count(text[:used], []byte("\n")) + 1
		_, text, _ = bytes.Cut(text[used:], []byte("\n"))
	}
	return documents, failure
}

// objectLength returns where the JSON at the start of text ends or goes wrong.
func objectLength(text []byte) int {
	decoder := json.NewDecoder(bytes.NewReader(text))
	var syntax *json.SyntaxError
	switch err := decoder.Decode(&struct{}{}); {
	case err == nil:
		return int(decoder.InputOffset())
	case errors.As(err, &syntax):
		return min(int(syntax.Offset), len(text))
	default:
		return len(text)
	}
}
