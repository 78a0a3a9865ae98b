package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"unicode/utf8"

	tfjson "github.com/hashicorp/terraform-json"
)

// A document holds the parts of a plan that are of use. The library's own decoding gives no positions.
type document struct {
	keys    map[string]bool
	plan    tfjson.Plan
	changes []placedChange
	errored bool
	config  struct {
		Root moduleConfig `json:"root_module"`
	}

	text         []byte
	decoder      *json.Decoder
	start, seen  int
	line, column int
}

type placedChange struct {
	tfjson.ResourceChange
	line, column int
}

// moduleConfig leaves out the expressions, which are most of a plan's configuration.
type moduleConfig struct {
	Resources []struct {
		Address  string
		Provider string `json:"provider_config_key"`
	}
	Variables map[string]struct{ Sensitive bool }
	Calls     map[string]struct{ Module moduleConfig } `json:"module_calls"`
}

var errShape = errors.New("not the shape of a plan")

// isPlan tells a plan from a state, which the engines print in a like format.
func (d *document) isPlan() bool {
	return d.keys["format_version"] &&
		(d.keys["planned_values"] || d.keys["resource_changes"] || d.keys["terraform_version"] && !d.keys["values"])
}

// scan reads a plan, which log lines may precede and follow. On an error it returns what came before.
func scan(text []byte) (*document, error) {
	d := &document{keys: map[string]bool{}, text: text, line: 1, column: 1}
	if match := opening.FindIndex(text[:min(len(text), headBytes)]); match != nil {
		d.start = match[0]
	}
	d.decoder = json.NewDecoder(bytes.NewReader(text[d.start:]))
	d.decoder.UseNumber()
	return d, d.each('{', func() error {
		token, err := d.decoder.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string) // the decoder accepts no other key
		d.keys[key] = true
		return d.readPart(key)
	})
}

// each calls read at the start of every member of an object or array. It takes null for an empty one.
func (d *document) each(open json.Delim, read func() error) error {
	if token, err := d.decoder.Token(); err != nil || token == nil {
		return err
	} else if token != open {
		return errShape
	}
	for d.decoder.More() {
		d.advance()
		if err := read(); err != nil {
			return err
		}
	}
	_, err := d.decoder.Token()
	return err
}

// advance moves the line and column to the decoder's next token.
func (d *document) advance() {
	next := len(d.text) - len(bytes.TrimLeft(d.text[d.start+int(d.decoder.InputOffset()):], " \t\r\n,"))
	passed := d.text[d.seen:next]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		d.line, d.column, passed = d.line+bytes.Count(passed, []byte("\n")), 1, passed[last+1:]
	}
	d.seen, d.column = next, d.column+utf8.RuneCount(passed)
}

func (d *document) readPart(key string) error {
	if key == "resource_changes" {
		return d.each('[', d.readChange)
	}
	parts := map[string]any{
		"format_version": &d.plan.FormatVersion, "variables": &d.plan.Variables, "complete": &d.plan.Complete,
		"deferred_changes": &d.plan.DeferredChanges, "errored": &d.errored, "configuration": &d.config,
	}
	if part, wanted := parts[key]; wanted {
		return d.decoder.Decode(part)
	}
	return d.decoder.Decode(new(json.RawMessage))
}

func (d *document) readChange() error {
	change := placedChange{line: d.line, column: d.column}
	if err := d.decoder.Decode(&change.ResourceChange); err != nil {
		return err
	}
	if change.Change == nil || change.Address == "" || change.Type == "" {
		return errShape
	}
	d.changes = append(d.changes, change)
	return nil
}
