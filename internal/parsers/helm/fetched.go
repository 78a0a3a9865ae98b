package helm

import (
	"regexp"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
)

var subchartFolder = regexp.MustCompile(`/charts/([^/]+)`)

// routeRemedies names the value that annotates a volume claim of a fetched chart, where its template has just one.
func routeRemedies(r *load.Reader, object kube.Object, edge *graph.Edge) {
	file := object.Locations[0].Path
	if !graph.IsFetched(file) || object.Body.Get("kind").Text() != "PersistentVolumeClaim" {
		return
	}
	text, _ := r.Read(file) // a subchart's archive has no such file
	names := convention.AnnotationValues(string(text))
	if len(names) != 1 {
		return
	}
	input := graph.Input{Name: names[0], Of: "the chart's values"}
	if below := subchartFolder.FindAllStringSubmatch(file[len(graph.FetchedTop(file)):], -1); below != nil {
		input.Of = "the values of the subchart " + below[len(below)-1][1]
	}
	edge.Paths = slices.Clone(edge.Paths)
	for i, path := range edge.Paths {
		edge.Paths[i].Remedies = lists.Map(path.Remedies, func(remedy graph.Remedy) graph.Remedy {
			if remedy.Syntax == graph.Annotation && remedy.On == "" {
				remedy.Input = input
			}
			return remedy
		})
	}
}
