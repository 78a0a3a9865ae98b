// Package kustomize builds Kustomize overlays in process, offline.
//
// The library fetches any address that it meets, and gives up at the first fault. So a build is first
// planned, which resolves and reads every reference, then staged under made-up names, and then run,
// without the entries that break it.
package kustomize

import (
	"path"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
)

// Engine makes a standalone unit of each kustomization that nothing includes or deploys.
var Engine = load.Engine{Find: find}

// An outline is what can be told of a kustomization without building it.
type outline struct {
	Component, Deploys bool
	Includes           []string
}

func find(r *load.Reader) []load.Candidate {
	var files []string
	for _, file := range r.Inventory() {
		if slices.Contains(fileNames, path.Base(file)) && !kube.IsChartTemplate(r, file) {
			if first, _ := FileIn(r, path.Dir(file)); first == file {
				files = append(files, file)
			}
		}
	}
	outlines, included := map[string]outline{}, map[string]bool{}
	for i, o := range load.Scan(r, "outline", files, outlineOf) {
		outlines[path.Dir(files[i])] = o
		for _, dir := range o.Includes {
			included[dir] = true
		}
	}
	var candidates []load.Candidate
	for _, file := range files {
		dir, round := path.Dir(file), load.Manifests
		switch {
		case outlines[dir].Component:
			continue
		case included[dir]:
			round = load.Leftovers // only a cycle, or an unused component, leaves it over
		case mayDeploy(outlines, dir, map[string]bool{}):
			round = load.Deployers
		}
		head := load.UnitInfo{Engine: "kustomize", Name: dir, Path: dir, At: graph.File(file), Standalone: true}
		candidates = append(candidates, load.Candidate{
			Spec: load.Spec{UnitInfo: head, Job: overlay{dir}}, Round: round, Source: load.ManifestsIn(dir),
		})
	}
	return candidates
}

func outlineOf(r *load.Reader, file string) outline {
	read := load.Get(r, parsedFile(file))
	if len(read.documents) == 0 {
		return outline{}
	}
	s := &scope{dir: path.Dir(file), file: file, document: read.documents[0]}
	o := outline{Component: s.document.Get("kind").Text() == types.ComponentKind}
	for _, e := range s.entries("resources", "bases", "components", "generators", "transformers") {
		switch name, ok := locate(r, s.dir, e.Raw()); {
		case !ok:
		case r.IsDir(name):
			o.Includes = append(o.Includes, name)
		case !o.Deploys:
			text, _ := r.Read(name) // the build reports a failure
			o.Deploys = kube.MayDeploy(text)
		}
	}
	return o
}

func mayDeploy(outlines map[string]outline, dir string, seen map[string]bool) bool {
	if seen[dir] {
		return false
	}
	seen[dir] = true
	return outlines[dir].Deploys ||
		slices.ContainsFunc(outlines[dir].Includes, func(inner string) bool { return mayDeploy(outlines, inner, seen) })
}

// An overlay is a build that someone applies with kubectl.
type overlay struct{ Dir string }

func (o overlay) Load(ctx *load.Context) {
	site := graph.LabelSite{
		At: ctx.Unit.At, Where: "a `labels:` entry (`pairs:`) of the kustomization", Form: graph.LabelEntry,
	}
	kube.Apply(ctx, Build(ctx, Request{Dir: o.Dir, At: ctx.Unit.At}), kube.Delivery{Labels: site})
}
