// Package unread names the files of engines that ownlint knows of and does not read, so that each is a gap.
package unread

import (
	"path"
	"regexp"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
)

// Engine adds no unit and no edge.
var Engine = load.Engine{Gaps: find, OnObject: onObject}

func gapFor(file, format string) graph.Gap {
	return graph.Gap{
		At: graph.File(file), Code: graph.UnreadFormat, Covers: file, Cause: "this format is not read", Source: format,
		Fix: "check its rendered output, or list it under exclude",
	}
}

func find(r *load.Reader) (gaps []graph.Gap) {
	var sceptre []string
	for _, file := range r.Inventory() {
		switch name := path.Base(file); {
		case serverlessFile.MatchString(name) && serviceKey.Match(r.Head(file, headBytes)):
			gaps = append(gaps, gapFor(file, "Serverless"))
		case name == "kcl.mod":
			gap := gapFor(file, "KCL")
			gap.Covers = path.Dir(file)
			gaps = append(gaps, gap)
		case path.Ext(name) == ".k" && !inKCLModule(r, file):
			gaps = append(gaps, gapFor(file, "KCL"))
		case name == "config.yaml" && path.Base(path.Dir(file)) == "config" &&
			projectCode.Match(r.Head(file, headBytes)):
			sceptre = append(sceptre, path.Dir(path.Dir(file)))
		}
	}
	for _, project := range sceptre {
		gaps = append(gaps, sceptreGaps(r, project)...)
	}
	return gaps
}

const headBytes = 16 << 10

var (
	serverlessFile = regexp.MustCompile(`^serverless(\.[\w-]+)?\.(ya?ml|json|ts|js)$`)
	serviceKey     = regexp.MustCompile(`(?m)(^|[{,])\s*"?service"?\s*:`)
	projectCode    = regexp.MustCompile(`(?m)^project_code\s*:`)
	templateKey    = regexp.MustCompile(`(?m)^template(_path)?\s*:`)
)

func inKCLModule(r *load.Reader, file string) bool {
	for dir := file; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		if r.IsFile(path.Join(dir, "kcl.mod")) {
			return true
		}
	}
	return false
}

// sceptreGaps names each stack's settings, and the templates that are programs. Plain ones are read as CloudFormation.
func sceptreGaps(r *load.Reader, project string) (gaps []graph.Gap) {
	for _, file := range r.Inventory() {
		isStack := source.Within(path.Join(project, "config"), file) && templateKey.Match(r.Head(file, headBytes))
		if isStack || source.Within(path.Join(project, "templates"), file) && load.HasExtension(file, ".j2", ".py") {
			gaps = append(gaps, gapFor(file, "Sceptre"))
		}
	}
	return gaps
}

// onObject names what kro makes of a definition and of its instances.
func onObject(ctx *load.Context, object load.Object) {
	if object.Edge.Key.Group != "kro.run" {
		return
	}
	gap := gapFor(object.Edge.At().Path, "kro")
	gap.At, gap.Covers, gap.Address, gap.Fix = object.Edge.At(), "", object.Edge.Address, ""
	gap.Inputs = object.Body.Get("spec").Digest()
	ctx.Gap(gap)
}
