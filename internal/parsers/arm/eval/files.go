package eval

import (
	"path"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

// A File is a parsed template or parameter file. When Gap is set, Template holds what came before the fault, if
// anything.
type File struct {
	Template *syntax.Template
	Gap      *graph.Gap
	readErr  error
}

// Parse reads a file in the syntax that its name calls for, once per session.
func Parse(r *load.Reader, file string) File { return load.Get(r, parsedFile(file)) }

type parsedFile string

func (f parsedFile) Answer(r *load.Reader) File {
	file := string(f)
	text, err := r.Read(file)
	if err != nil {
		gap := load.ReadGap(graph.File(file), file, err)
		return File{&syntax.Template{}, &gap, err}
	}
	parse, language := syntax.ParseJSON, "JSON"
	if load.HasExtension(file, ".bicep", ".bicepparam") {
		parse, language = syntax.ParseBicep, "Bicep"
	}
	template, fault := parse(text)
	if fault == nil {
		return File{Template: template}
	}
	return File{Template: template, Gap: &graph.Gap{
		At: graph.Location{Path: file, Line: fault.Line, Column: fault.Column}, Code: graph.Unparsed,
		Cause: language + " does not parse", Source: fault.Cause,
	}}
}

// read returns a template, or why there is none. at is the place that names the file.
func (ev *Evaluator) read(at graph.Location, file string) (*syntax.Template, graph.Gap) {
	switch parsed := Parse(ev.reader, file); {
	case parsed.readErr != nil:
		return nil, load.ReadGap(at, file, parsed.readErr)
	case parsed.Gap != nil:
		return nil, *parsed.Gap
	default:
		return parsed.Template, graph.Gap{}
	}
}

// LocalPath returns the file that one file names by a relative path.
func LocalPath(from, name string) string { return path.Join(path.Dir(from), name) }

// callOnFile serves Bicep's functions that load a file.
func (s *scope) callOnFile(name string, args []*value.Value, line int) (*value.Value, bool) {
	if !strings.HasPrefix(name, "load") {
		return nil, false
	}
	at, file := s.at(syntax.Pos{Line: line}), LocalPath(s.file, argument(args, 0).Raw())
	if name != "loadtextcontent" && name != "loadjsoncontent" && name != "loadyamlcontent" || funcs.HasUnknown(
		value.NewList(args...)) {
		return funcs.Derive(name, append(args, value.NewString(s.file))...), true
	}
	content := s.once(slot{name, file}, func() *value.Value { return s.bounded(s.loadFile(name, at, file)) })
	if name == "loadtextcontent" || len(args) < 2 {
		return content, true
	}
	return s.atJSONPath(content, args[1].Raw()), true
}

func (s *scope) loadFile(function string, at graph.Location, file string) *value.Value {
	text, err := s.reader.Read(file)
	switch {
	case err != nil:
		s.gap(load.ReadGap(at, file, err))
	case function == "loadtextcontent":
		return value.NewString(string(text))
	case function == "loadyamlcontent":
		document := s.reader.Document(file)
		if len(document.Gaps) == 0 {
			return document.Body.Or(value.NewNull())
		}
		s.gap(document.Gaps[0])
	default:
		document, fault := syntax.ParseDocument(text)
		if fault == nil {
			return document
		}
		s.gap(graph.Gap{
			At: graph.Location{Path: file, Line: fault.Line, Column: 1}, Code: graph.Unparsed,
			Cause: "JSON does not parse", Source: fault.Cause,
		})
	}
	return s.fresh()
}

// atJSONPath follows a path of plain keys, such as $.network.name. Any other gives an unknown value.
func (s *scope) atJSONPath(v *value.Value, jsonPath string) *value.Value {
	for key := range strings.FieldsFuncSeq(strings.TrimPrefix(jsonPath, "$"), func(r rune) bool { return r == '.' }) {
		v = s.selectFrom(v, value.NewString(key))
	}
	return v
}
