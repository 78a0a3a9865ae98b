// Package jsonnet evaluates Jsonnet for any engine.
//
// The interpreter has no bound but its depth, so it runs in a worker process: see interpreter.go. That process reads
// no file. It asks for each import, which is then read and recorded like any other file.
package jsonnet

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/worker"
)

// A Program is a file with the settings to evaluate it.
type Program struct {
	File string
	// Libraries lists the folders in which an import is looked for after the importer's own, the first first.
	Libraries []string
	// Builtins holds the text of the imports that are no files.
	Builtins map[string]string
	// Externals are the variables of std.extVar, and Arguments those of a file that is a function.
	Externals, Arguments []Variable
	// Select is an expression that is evaluated in the place of the file, whose value it has as `main`.
	Select string
	// Natives are the functions of std.native. With any, those of natives.go are there too.
	Natives []Native
	// ImportFix says what would bring a missing import.
	ImportFix string
}

// A Variable is a string, or the value of an expression when Code is true.
type Variable struct {
	Name, Text string
	Code       bool
	// Optional marks an argument that is left out when the file has no such parameter.
	Optional bool
}

// A Native is a function that runs outside the worker. It returns nil when it has recorded a gap and cannot go on.
type Native struct {
	Name       string
	Parameters []string
	Call       func(arguments []*value.Value) *value.Value
}

// A Result is what a program gives.
type Result struct {
	// Value is nil when the evaluation failed. Gap then says why.
	Value *value.Value
	Gap   graph.Gap
	// Manifests lists the folders from which manifests were imported.
	Manifests []string
}

// Evaluate runs a program.
func Evaluate(r *load.Reader, program Program) Result {
	if _, err := r.Read(program.File); err != nil {
		return Result{Gap: load.ReadGap(graph.File(program.File), program.File, err)}
	}
	e := &evaluation{r: r, Program: program}
	sent := job{File: program.File, Externals: program.Externals, Arguments: program.Arguments, Select: program.Select}
	for _, native := range program.Natives {
		sent.Natives = append(sent.Natives, signature{native.Name, native.Parameters})
	}
	out, err := interpreter.Call(r.Context(), sent, e.answer)
	switch {
	case err != nil:
		e.result.Gap = graph.Gap{At: graph.File(program.File), Cause: failedCause, Source: err.Error()}
		var exceeded *worker.Exceeded
		if !errors.As(err, &exceeded) || !exceeded.Memory {
			e.result.Gap.Code = graph.Interrupted
		}
	case out.Failure != nil:
		e.result.Gap = e.gapOf(*out.Failure)
	default:
		e.result.Value = parse(out.JSON)
	}
	return e.result
}

// Load evaluates a program for a unit, and records its gap. The manifests that it imports are no unit of their own.
func Load(ctx *load.Context, program Program) *value.Value {
	ctx.Use(Source(program.File))
	result := Evaluate(ctx.Reader, program)
	for _, dir := range result.Manifests {
		ctx.Use(load.ManifestsIn(dir))
	}
	if result.Value == nil {
		ctx.Gap(result.Gap)
	}
	return result.Value
}

// Source is a file as something that a unit evaluates.
func Source(file string) load.Source { return load.Source{Kind: "jsonnet", Path: file} }

const failedCause = "Jsonnet fails"

type evaluation struct {
	Program
	r      *load.Reader
	result Result
	// unread is set for an import that failed, which always ends the evaluation.
	unread *graph.Gap
}

// parse gives values with no lines, since those of the output are not those of any file.
func parse(text string) *value.Value {
	var native any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&native) // the interpreter wrote it
	return value.FromNative(native)
}

func (e *evaluation) gapOf(f failure) graph.Gap {
	gap := graph.Gap{Cause: failedCause, Source: f.Cause}
	switch {
	case e.unread != nil:
		gap = *e.unread
	case f.Unparsed:
		gap.Code, gap.Cause = graph.Unparsed, "Jsonnet does not parse"
	}
	if e.unread == nil && !f.At.IsZero() && f.At.Path != e.File {
		gap.Source = fmt.Sprintf("%s, at %s", gap.Source, f.At)
	}
	gap.At = graph.Location{Path: e.File, Line: max(f.EntryLine, 1), Column: 1}
	return gap
}

func (e *evaluation) answer(q question) answer {
	if q.Native == "" {
		return e.importFile(q.From, q.Import)
	}
	native := e.Natives[slices.IndexFunc(e.Natives, func(n Native) bool { return n.Name == q.Native })]
	result := native.Call(parse(string(q.Arguments)).Items())
	if result == nil {
		return answer{}
	}
	return answer{Found: q.Native, Content: marshal(result)}
}

// importFile takes an empty from for the program's own file.
func (e *evaluation) importFile(from, name string) answer {
	if text, builtin := e.Builtins[name]; builtin && from != "" {
		return answer{Found: "<" + name + ">", Content: []byte(text)}
	}
	dirs := append([]string{path.Dir(from)}, e.Libraries...)
	at := slices.IndexFunc(dirs, func(dir string) bool { return !path.IsAbs(name) && e.r.IsFile(path.Join(dir, name)) })
	if at < 0 {
		e.unread = &graph.Gap{Cause: "Jsonnet import was not found", Source: name, Fix: e.ImportFix}
		return answer{}
	}
	file := path.Join(dirs[at], name)
	text, err := e.r.Read(file)
	if err != nil {
		gap := load.ReadGap(graph.Location{}, file, err)
		e.unread = &gap
		return answer{}
	}
	if holdsManifests(file, text) {
		e.result.Manifests = append(e.result.Manifests, path.Dir(file))
	}
	return answer{Found: file, Content: text}
}

func holdsManifests(file string, text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	return load.HasExtension(file, ".yaml", ".yml", ".json") && has("apiVersion") && has("kind") && has("metadata") &&
		path.Base(file) != "values.yaml"
}
