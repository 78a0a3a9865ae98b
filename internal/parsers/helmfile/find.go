// Package helmfile reads helmfiles. A unit is one release in one environment.
//
// Nothing is run: commands, variables and secrets give stand-ins. Where a condition hangs on one, the files are read
// both ways, and what differs is unknown: see run.go.
package helmfile

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/rules"
)

// Engine makes a unit of each release in each environment.
var Engine = load.Engine{Find: find, Renderer: load.Renderer{Wraps: engineName, Render: renderFolder}}

const (
	engineName = "helmfile"
	splitDir   = "helmfile.d"
)

var usualNames = []string{"helmfile.yaml", "helmfile.yaml.gotmpl", "helmfile.yml", "helmfile.yml.gotmpl"}

func find(r *load.Reader) []load.Candidate {
	files := lists.Filter(r.Inventory(), func(file string) bool {
		return load.HasExtension(file, ".yaml", ".yml", ".gotmpl")
	})
	likely := load.Sift(r, "helmfiles", files, looksLikeHelmfile)
	var candidates []load.Candidate
	for _, entry := range entryPoints(load.Map(r, likely, load.Remembered("helmfile units", listUnits))) {
		for _, unit := range entry.Units {
			of := newRun(entry.File, unit.Environment, inputsOf(settingsFor(r, entry.File, unit.Environment)))
			candidates = append(candidates, load.Candidate{
				Spec:  load.Spec{UnitInfo: unit.Info, Job: job{of, unit.Role}},
				Round: load.Deployers, Source: sourceOf(entry.File),
			})
		}
	}
	return candidates
}

func sourceOf(file string) load.Source { return load.Source{Kind: engineName, Path: file} }

var (
	topLevelKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^([a-zA-Z]\w*):`) })
	stateKeys   = `releases helmfiles bases environments repositories helmDefaults templates values hooks commonLabels
		missingFileHandler missingFileHandlerConfig helmBinary kustomizeBinary lockFilePath apiVersions kubeVersion
		namespace kubeContext defaultInherit`
)

// looksLikeHelmfile goes by content, since -f takes any name.
func looksLikeHelmfile(r *load.Reader, file string) bool {
	name := path.Base(file)
	text, _ := r.Read(file) // loading reports a failed read
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	if slices.Contains(usualNames, name) || path.Base(path.Dir(file)) == splitDir {
		// The name also goes to the workflow that runs helmfile, and to the manifest of its Argo CD plugin.
		return !has("\njobs:") && !has("\nkind:")
	}
	named := strings.Contains(name, "helmfile")
	listsAny := has("helmfiles:") || has("releases:") && (has("chart:") || named) || named && has("bases:")
	if !listsAny {
		return false
	}
	keys := lists.Map(topLevelKey().FindAllSubmatch(text, -1), func(match [][]byte) string { return string(match[1]) })
	isValues := strings.Contains(name, "values") || r.IsFile(path.Join(path.Dir(file), helm.ChartFile))
	return len(keys) > 0 && (named || !isValues) &&
		lists.All(keys, func(key string) bool { return slices.Contains(strings.Fields(stateKeys), key) })
}

// projectOf names an entry point in a way that survives helmfile.yaml becoming a template or a helmfile.d.
func projectOf(file string) string {
	switch dir := path.Dir(file); {
	case path.Base(dir) == splitDir:
		return path.Dir(dir)
	case slices.Contains(usualNames, path.Base(file)):
		return dir
	default:
		return strings.TrimSuffix(file, ".gotmpl")
	}
}

// A listing is what a file gives as an entry point. It is kept between runs, so it holds no value.
type listing struct {
	File  string
	Units []listedUnit
	Used  []string
}

type listedUnit struct {
	Info        load.UnitInfo
	Environment string
	Role        role
}

// entryPoints drops the files that another one reads as a base, as values or as a nested helmfile.
func entryPoints(all []listing) []listing {
	used := map[string]bool{}
	for _, each := range all {
		for _, file := range each.Used {
			used[file] = used[file] || file != each.File
		}
	}
	entries := lists.Filter(all, func(each listing) bool { return !used[each.File] })
	// Of files that only list each other, the first stays.
	for _, each := range all {
		if !slices.ContainsFunc(entries, func(entry listing) bool {
			return entry.File == each.File || slices.Contains(entry.Used, each.File)
		}) && slices.Contains(each.Used, each.File) {
			entries = append(entries, each)
		}
	}
	return entries
}

func settingsFor(r *load.Reader, file, environment string) rules.Settings {
	return r.SettingsFor(load.UnitInfo{Path: path.Dir(file), At: graph.File(file), Variant: environment})
}

func planOf(r *load.Reader, file, environment string) plan {
	return load.Get(r, newRun(file, environment, inputsOf(settingsFor(r, file, environment))))
}

func listUnits(r *load.Reader, file string) listing {
	plain := planOf(r, file, defaultEnvironment)
	found := listing{File: file, Used: slices.Clone(plain.used)}
	environments := lists.Map(settingsFor(r, file, "").Variants, func(v rules.Variant) string { return v.Name })
	isDeclared := len(environments) > 0
	if !isDeclared {
		environments = plain.environments
	}
	if len(environments) == 0 {
		environments = []string{defaultEnvironment}
	}
	for _, environment := range environments {
		each := planOf(r, file, environment)
		found.Used = append(found.Used, each.used...)
		// Beside named environments, default often only holds what they share, and nobody applies it.
		spare := environment == defaultEnvironment && len(environments) > 1 && !isDeclared
		if spare && len(each.releases) == 0 {
			continue
		}
		variant := environment
		if environment == defaultEnvironment && !isDeclared && !spare {
			variant = ""
		}
		for _, unit := range unitsOf(file, environment, variant, each) {
			unit.Role.Presumed = spare
			found.Units = append(found.Units, unit)
		}
	}
	found.Used = lists.Distinct(found.Used)
	return found
}

func unitsOf(file, environment, variant string, p plan) []listedUnit {
	project := projectOf(file)
	units := make([]listedUnit, len(p.releases))
	for i, each := range p.releases {
		r := each.either()
		info := load.UnitInfo{
			Engine: engineName, Name: path.Join(project, r.label()), Variant: variant, Path: r.file, At: r.at,
			Maybe: !each.isCertain(),
		}
		if slices.ContainsFunc(units[:i], func(other listedUnit) bool { return other.Info.Name == info.Name }) &&
			r.context != "" {
			info.Name += " on " + masked(r.context)
		}
		info.Cluster, info.ClusterReason = r.cluster(project, environment)
		if each.holding == nil || each.failing == nil {
			subject := "conditions of " + file + " in " + environment
			info.When = []graph.Condition{{Subject: subject, Equals: "true", Negated: each.holding == nil}}
		}
		units[i] = listedUnit{Info: info, Environment: environment, Role: role{Release: i}}
	}
	for i, each := range p.releases {
		for _, need := range each.either().spec.Get("needs").Texts() {
			at := slices.IndexFunc(p.releases, func(other planned) bool {
				return each.either().needs(need, other.either())
			})
			if at >= 0 {
				units[i].Role.Needs = append(units[i].Role.Needs, units[at].Info.ID())
			}
		}
	}
	if len(p.gaps) > 0 {
		info := load.UnitInfo{Engine: engineName, Name: file, Variant: variant, Path: file, At: graph.File(file)}
		units = append(units, listedUnit{Info: info, Environment: environment, Role: role{Release: noRelease}})
	}
	return units
}

// needs takes NAME, NAMESPACE/NAME or CONTEXT/NAMESPACE/NAME.
func (r *release) needs(need string, other *release) bool {
	rest, name := path.Split(need)
	context, namespace := path.Split(strings.TrimSuffix(rest, "/"))
	return name == other.text("name") && cmp.Or(namespace, r.text("namespace")) == other.text("namespace") &&
		cmp.Or(strings.TrimSuffix(context, "/"), r.context) == other.context
}
