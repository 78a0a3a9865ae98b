package cloudformation

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

const (
	usualAssembly = "cdk.out"
	manifestName  = "manifest.json"
)

// allApps is the query for every CDK app.
type allApps struct{}

// apps holds the apps' stacks, and the folders of their assemblies.
type apps struct {
	stacks     []*stack
	assemblies []string
}

func (allApps) Answer(r *load.Reader) apps {
	var found apps
	for _, file := range r.Inventory() {
		dir, assembly := source.Dir(file), ""
		switch name := path.Base(file); {
		case slices.ContainsFunc(found.assemblies, func(known string) bool {
			return strings.HasPrefix(file, known+"/")
		}):
		case name == "cdk.json" && r.Document(file).Body.Get("app").IsSet():
			assembly = path.Join(dir, cmp.Or(r.Document(file).Body.Get("output").Text(), usualAssembly))
		case name == manifestName && path.Base(dir) == usualAssembly:
			dir, assembly = path.Dir(dir), dir
		}
		if assembly != "" {
			found.assemblies = append(found.assemblies, assembly)
			found.stacks = append(found.stacks, appStacks(r, dir, assembly, file)...)
		}
	}
	return found
}

// appStacks reads an assembly and those of its stages. What cannot be read is a unit with a gap.
func appStacks(r *load.Reader, app, assembly, marker string) []*stack {
	unread := &stack{UnitInfo: load.UnitInfo{Engine: engineName, Name: app, Path: app, At: graph.File(marker)}}
	if !r.IsFile(path.Join(assembly, manifestName)) {
		unread.Gaps = []graph.Gap{
			{At: graph.File(marker), Cause: "CDK app has not been synthesized", Fix: "run `cdk synth`", Covers: app},
		}
		return []*stack{unread}
	}
	var stacks []*stack
	for dirs, i := []string{assembly}, 0; i < min(len(dirs), limits.NestedStacks); i++ {
		manifest := r.Document(path.Join(dirs[i], manifestName))
		unread.Gaps = append(unread.Gaps, manifest.Gaps...)
		for id, artifact := range manifest.Body.Get("artifacts").Fields() {
			switch artifact.Get("type").Text() {
			case "aws:cloudformation:stack":
				stacks = append(stacks, cdkStack(app, dirs[i], id, manifest.Body.Get("artifacts")))
			case "cdk:cloud-assembly":
				if stage := path.Join(dirs[i],
					artifact.Get("properties", "directoryName").Text()); !slices.Contains(dirs, stage) {
					dirs = append(dirs, stage)
				}
			}
		}
	}
	if len(unread.Gaps) > 0 {
		stacks = append(stacks, unread)
	}
	return stacks
}

func cdkHead(app, id string) load.UnitInfo {
	return load.UnitInfo{
		Engine: engineName, Name: path.Join(app, id),
		Variant: convention.EnvironmentIn(strings.ReplaceAll(cloud.SnakeName(id), "_", "-")), Path: app,
	}
}

func cdkStack(app, assembly, id string, artifacts *value.Value) *stack {
	artifact := artifacts.Get(id)
	properties := artifact.Get("properties")
	s := &stack{
		UnitInfo: cdkHead(app, id), Template: path.Join(assembly, properties.Get("templateFile").Text()),
		Synthesized: true,
		StackName:   cmp.Or(properties.Get("stackName").Text(), id), Parameters: properties.Get("parameters"),
		Tags: properties.Get("tags"),
	}
	s.At = graph.File(s.Template)
	account, region, _ := strings.Cut(strings.TrimPrefix(artifact.Get("environment").Text(), "aws://"), "/")
	if account != "unknown-account" {
		s.Account = account
	}
	if region != "unknown-region" {
		s.Region = region
	}
	for _, other := range artifact.Get("dependencies").Texts() {
		if artifacts.Get(other, "type").Text() == artifact.Get("type").Text() {
			s.After = append(s.After, cdkHead(app, other).ID())
		}
	}
	return s
}
