// Package tanka reads Tanka's environments.
package tanka

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/jsonnet"
	"github.com/ownlint/ownlint/internal/source"
)

// Engine makes a unit of each environment.
var Engine = load.Engine{Find: find, Renderer: load.Renderer{Wraps: "jsonnet", Render: renderFolder}}

const (
	engineName = "tanka"
	mainFile   = "main.jsonnet"
	specFile   = "spec.json"
)

func find(r *load.Reader) []load.Candidate {
	files := lists.Filter(r.Inventory(), func(file string) bool { return path.Ext(file) == ".jsonnet" })
	return lists.Map(slices.Concat(load.Map(r, files, environmentsOf)...), environment.candidate)
}

// projectOf returns the folder from which Tanka looks for libraries.
func projectOf(r *load.Reader, file string) (string, bool) {
	for _, marker := range []string{"tkrc.yaml", "jsonnetfile.json"} {
		for dir := path.Dir(file); ; dir = path.Dir(dir) {
			if r.IsFile(path.Join(dir, marker)) {
				return dir, true
			}
			if dir == r.RootOf(file) || dir == "." {
				break
			}
		}
	}
	return "", false
}

func environmentsOf(r *load.Reader, file string) []environment {
	project, found := projectOf(r, file)
	if !found || source.Within(path.Join(project, "lib"), file) || source.Within(path.Join(project, "vendor"), file) {
		return nil
	}
	e := environment{File: file, Project: project}
	e.Static = path.Base(file) == mainFile && r.IsFile(e.specFile())
	if e.Static {
		return []environment{e}
	} else if !mayBeInline(r, e) {
		return nil
	}
	listed := load.Remember(r, "tanka environments", e, listInline)
	if listed.Failed {
		listed = listInline(r, e) // that may have been down to the machine
	}
	if listed.Failed && (mentionsEnvironment(r, file) || usesTanka(r, e)) {
		return []environment{e} // loading reports why
	}
	return lists.Map(listed.Names, func(name string) environment {
		return environment{File: file, Project: project, Name: name}
	})
}

// mayBeInline spares the evaluation of dashboards and the like. Tanka itself only searches files named main.jsonnet.
func mayBeInline(r *load.Reader, e environment) bool {
	return path.Base(e.File) == mainFile || mentionsEnvironment(r, e.File)
}

func mentionsEnvironment(r *load.Reader, file string) bool {
	text, _ := r.Read(file) // what cannot be read mentions nothing
	return bytes.Contains(text, []byte("tanka.dev/v1")) || bytes.Contains(text, []byte("environment.new("))
}

// usesTanka recognises the layout that tk init makes, and Tanka's libraries. Other tools use jsonnet-bundler too.
func usesTanka(r *load.Reader, e environment) bool {
	dependencies, _ := r.Read(path.Join(e.Project, "jsonnetfile.json")) // tkrc.yaml may stand in its place
	return strings.Contains("/"+e.File, "/environments/") || dependencies == nil ||
		bytes.Contains(dependencies, []byte("tanka"))
}

type inlineNames struct {
	Names  []string
	Failed bool
}

func listInline(r *load.Reader, e environment) inlineNames {
	program := e.program(r, nil)
	program.Select = environmentsIn + "[e.metadata.name for e in environments(main)]"
	result := jsonnet.Evaluate(r, program)
	return inlineNames{Names: lists.Distinct(result.Value.Texts()), Failed: result.Value == nil}
}
