package kube

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
)

// A stream is rendered output on standard input.
type stream struct{ File string }

func findStream(r *load.Reader) []load.Candidate {
	piped := r.Stdin()
	if piped == "" || IsCrossplaneRender(r.Head(piped, -1)) {
		return nil
	}
	head := load.UnitInfo{Engine: engineName, Name: piped, Path: piped, At: graph.File(piped), Standalone: true}
	return []load.Candidate{{Spec: load.Spec{UnitInfo: head, Job: stream{piped}}}}
}

func (s stream) Load(ctx *load.Context) {
	objects := slices.Clone(ReadFile(ctx, s.File))
	if len(objects) == 0 {
		ctx.Gap(graph.Gap{At: graph.File(s.File), Code: graph.EmptyStream, Cause: "standard input holds no manifests"})
		return
	}
	text, _ := ctx.Read(s.File) // ReadFile has reported any failure
	lines := strings.Split(string(text), "\n")
	byName := map[string][]string{}
	for _, file := range ctx.AllFiles() {
		byName[path.Base(file)] = append(byName[path.Base(file)], file)
	}
	for i, object := range objects {
		name := sourceComment(lines[:min(object.Locations[0].Line, len(lines))])
		if template, found := onlyFileEndingIn(byName[path.Base(name)], name); found {
			objects[i].Locations = append(slices.Clip(object.Locations), graph.File(template))
		}
	}
	Apply(ctx, objects, byKubectl)
}

// sourceComment returns the template with which helm template heads the last of the documents.
func sourceComment(lines []string) string {
	for _, line := range slices.Backward(lines) {
		if strings.HasPrefix(line, "---") {
			break
		}
		if name, ok := strings.CutPrefix(line, "# Source: "); ok {
			return name
		}
	}
	return ""
}

func onlyFileEndingIn(files []string, name string) (string, bool) {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return file != name && !strings.HasSuffix(file, "/"+name)
	})
	if len(files) != 1 {
		return "", false
	}
	return files[0], true
}
