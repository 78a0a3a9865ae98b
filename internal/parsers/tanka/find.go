// Package tanka reads Tanka's environments.
package tanka

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/jsonnet"
	"github.com/ownlint/ownlint/internal/source"
)

// Engine makes a unit of each environment.
var Engine = load.Engine{Find: find}

const (
	engineName = "tanka"
	mainFile   = "main.jsonnet"
	specFile   = "spec.json"
)

func find(r *load.Reader) []load.Candidate {
	files := lists.Filter(r.Inventory(), func(file string) bool { return path.Ext(file) == ".jsonnet" })
	return slices.Concat(load.Map(r, files, candidatesIn)...)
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

func candidatesIn(r *load.Reader, file string) []load.Candidate {
	project, found := projectOf(r, file)
	if !found || source.Within(path.Join(project, "lib"), file) || source.Within(path.Join(project, "vendor"), file) {
		return nil
	}
	job := environment{File: file, Project: project}
	info := load.UnitInfo{Engine: engineName, Name: file, Path: file, At: graph.File(file)}
	if path.Base(file) == mainFile {
		info.Name, info.Path = path.Dir(file), path.Dir(file)
		job.Static = r.IsFile(job.specFile())
	}
	// An Application that evaluates the file itself takes its place.
	candidate := load.Candidate{Spec: load.Spec{UnitInfo: info, Job: job}, Source: jsonnet.Source(file)}
	if job.Static {
		return []load.Candidate{candidate}
	}
	if !mayBeInline(r, job) {
		return nil
	}
	listed := load.Remember(r, "tanka environments", job, listInline)
	if listed.Failed {
		listed = listInline(r, job) // that may have been down to the machine
	}
	if listed.Failed && (mentionsEnvironment(r, file) || isUnderEnvironments(job)) {
		return []load.Candidate{candidate} // loading reports why
	}
	candidates := make([]load.Candidate, len(listed.Names))
	for i, name := range listed.Names {
		job.Name = name
		candidates[i] = candidate
		candidates[i].Variant, candidates[i].Job = name, job
	}
	return candidates
}

// mayBeInline spares the evaluation of dashboards and the like. Tanka itself only searches files named main.jsonnet.
func mayBeInline(r *load.Reader, e environment) bool {
	return path.Base(e.File) == mainFile || mentionsEnvironment(r, e.File)
}

func mentionsEnvironment(r *load.Reader, file string) bool {
	text, _ := r.Read(file) // what cannot be read mentions nothing
	return bytes.Contains(text, []byte("tanka.dev/v1")) || bytes.Contains(text, []byte("environment.new("))
}

// isUnderEnvironments recognises the layout that tk init makes.
func isUnderEnvironments(e environment) bool {
	return strings.Contains("/"+e.File, "/environments/")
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
