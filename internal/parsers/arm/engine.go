// Package arm reads what Azure Resource Manager deploys: Bicep, ARM JSON, and their parameter files.
package arm

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// Engine makes one unit of each template that nothing calls, for each of its parameter files.
var Engine = load.Engine{Find: find}

const engineName = "arm"

func find(r *load.Reader) (found []load.Candidate) {
	x := newIndex(r)
	if len(x.files) == 0 {
		return nil
	}
	commands := x.commands()
	for _, template := range x.templates(commands) {
		for _, job := range x.deploymentsOf(template, commands[template]) {
			found = append(found, load.Candidate{Spec: load.Spec{UnitInfo: job.UnitInfo, Job: job}})
		}
	}
	return found
}

// templates returns those that are deployed by themselves.
func (x *index) templates(commands map[string][]use) []string {
	all := slices.Clone(x.roots)
	for _, file := range x.files {
		if slices.ContainsFunc(commands[file], func(u use) bool { return u.Sure }) {
			all = append(all, file)
		}
	}
	for template := range x.parameterFiles {
		all = append(all, template)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// deploymentsOf gives one for each configured variant, or else for each parameter file and resource group.
func (x *index) deploymentsOf(template string, uses []use) (jobs []*deployment) {
	dir := path.Dir(template)
	head := load.UnitInfo{Engine: engineName, Name: template, Path: dir, At: graph.File(template)}
	add := func(variant string, files []string, uses []use) {
		head.Variant = variant
		jobs = append(jobs, &deployment{UnitInfo: head, ParameterFiles: files, Commands: uses})
	}
	settings, files := x.SettingsFor(head), x.parameterFiles[template]
	if len(settings.Variants) > 0 || len(settings.VarFiles) > 0 {
		names := lists.Map(settings.Variants, func(v rules.Variant) string { return v.Name })
		if len(names) == 0 {
			names = []string{""}
		}
		for _, name := range names {
			head.Variant = name
			given := lists.Map(x.SettingsFor(head).VarFiles, func(file string) string { return path.Join(dir, file) })
			add(name, given, usesWith(uses, given, len(names)))
		}
		return jobs
	}
	sets := parameterSets(files, uses)
	head.Template = len(files)+len(uses) == 0 && convention.IsUnderModules(dir)
	for _, set := range sets {
		variant := convention.EnvironmentIn(path.Base(template))
		if len(set) > 0 {
			variant = strings.Join(lists.Map(set, func(file string) string { return variantOf(dir, file) }), "+")
		}
		byGroup := lists.Group(usesWith(uses, set, len(sets)), func(u use) string { return strings.ToLower(u.Group) })
		if len(byGroup) < 2 || slices.ContainsFunc(byGroup, func(some []use) bool { return some[0].Group == "" }) {
			add(variant, set, slices.Concat(byGroup...))
			continue
		}
		for _, some := range byGroup {
			add(strings.TrimPrefix(variant+" in "+some[0].Group, " in "), set, some)
		}
	}
	return jobs
}

// variantOf returns a parameter file's path from the template's folder, or from the nearest folder above both.
func variantOf(dir, file string) string {
	for dir != "." && !source.Within(dir, file) {
		dir = path.Dir(dir)
	}
	return source.Relative(dir, file)
}

// parameterSets returns the files of each deployment. Those that one command layers make one set.
func parameterSets(files []string, uses []use) (sets [][]string) {
	var layered []string
	for _, u := range uses {
		if u.layers && !slices.ContainsFunc(sets, func(set []string) bool { return slices.Equal(set, u.files) }) {
			sets, layered = append(sets, u.files), append(layered, u.files...)
		}
	}
	for _, file := range files {
		if !slices.Contains(layered, file) {
			sets = append(sets, []string{file})
		}
	}
	if len(sets) == 0 {
		return [][]string{nil}
	}
	return sets
}

// usesWith returns the commands that may deploy a set of parameter files, which is one of count.
func usesWith(uses []use, set []string, count int) (fitting []use) {
	for _, u := range uses {
		switch named := len(set) > 0 &&
			lists.All(set, func(file string) bool { return slices.Contains(u.files, file) }); {
		case named && len(set) == len(u.files), count == 1:
		case named && !u.layers, len(u.files) == 0:
			// What the command says outright may be meant for another set.
			u.Shared, u.Group = true, ""
		default:
			continue
		}
		fitting = append(fitting, u)
	}
	return fitting
}
