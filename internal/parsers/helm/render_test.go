package helm

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomValues draws from few keys, so that defaults, globals, switches and a release's values meet.
func randomValues(random *rand.Rand, depth int) map[string]any {
	values := map[string]any{}
	for range random.IntN(5) {
		key := pick(random, "a", "b", "alias", "global", "global", "tags", "on", "on", "x", "x", "other")
		isTable := !slices.Contains([]string{"on", "x", "other"}, key)
		if depth < 4 && (isTable && random.IntN(12) > 0 || key != "on" && random.IntN(2) == 0) {
			values[key] = randomValues(random, depth+1)
		} else {
			values[key] = pick[any](random, nil, true, false, false, "text", 1.5, int64(7), []any{map[string]any{"x": nil}})
		}
	}
	return values
}

// meddler shows all that a release sees, and then changes whatever it can.
const meddler = `{{ toJson (omit . "Subcharts" "Capabilities") }} {{ keys .Subcharts | sortAlpha }}
{{ include "shared" . }} {{ .Missing }} {{ first .Capabilities.APIVersions }}
{{- if eq (toString .Values.other) "1.5" }}{{ fail "rejected" }}{{ end }}
{{- tpl "{{ define \"shared\" }}redefined{{ end }}{{ include \"shared\" . }}" . }}
{{- $_ := sortAlpha .Chart.Keywords }}{{ $_ = set .Release "Name" "changed" }}{{ $_ = set . "Missing" 1 }}
{{- include "mark" (list .Values .Template.Name) }}`

const meddlerHelpers = `{{ define "mark" }}{{ $name := last . }}{{ with first . }}
{{- range . }}{{ if kindIs "map" . }}{{ include "mark" (list . $name) }}{{ end }}{{ end }}
{{- $_ := set . "marked" $name }}{{ end }}{{ end }}`

// randomChart appends a chart and those below it.
func randomChart(random *rand.Rand, charts []sentChart, name string, depth int) []sentChart {
	index, metadata := len(charts), chart.Metadata{Name: name, Version: "1.0.0", Keywords: []string{"z", "a"}}
	charts = append(charts, sentChart{Templates: []*chart.File{
		{Name: "templates/_helpers.tpl", Data: []byte(meddlerHelpers + `{{ define "shared" }}` + name + `{{ end }}`)},
		{Name: "templates/first.yaml", Data: []byte(meddler)},
		{Name: "templates/deep/er/second.yaml", Data: []byte(meddler)},
	}})
	for _, child := range []string{"a", "b"}[:random.IntN(3-depth)] {
		charts[index].Children = append(charts[index].Children, len(charts))
		before := len(charts)
		charts = randomChart(random, charts, child, depth+1)
		aliases := []string{"", "alias"}[:random.IntN(3)]
		if child == "b" || len(charts) > before+1 { // Helm confuses the subcharts of two aliases
			aliases = aliases[:min(len(aliases), 1)]
		}
		for _, alias := range aliases {
			metadata.Dependencies = append(metadata.Dependencies, &chart.Dependency{
				Name: child, Version: "1.0.0", Alias: alias, Tags: pick(random, nil, []string{"on"}, []string{"on", "x"}),
				Condition:    pick(random, "", "on", child+".on", "global.on", "x.on,alias.on"),
				ImportValues: pick(random, nil, nil, nil, nil, nil, []any{map[string]any{"child": "x", "parent": "other"}}),
			})
		}
	}
	defaults, _ := json.Marshal(randomValues(random, 0))
	charts[index].Values = string(defaults)
	charts[index].Metadata, _ = json.Marshal(metadata)
	return charts
}

func loadedByHelm(charts []sentChart, index int) *chart.Chart {
	loaded := &chart.Chart{Templates: charts[index].Templates}
	_ = json.Unmarshal(charts[index].Metadata, &loaded.Metadata)
	_ = json.Unmarshal([]byte(charts[index].Values), &loaded.Values)
	for _, child := range charts[index].Children {
		loaded.AddDependency(loadedByHelm(charts, child))
	}
	return loaded
}

// renderedByHelm keeps nothing, and takes every step as helm template does.
func renderedByHelm(job renderJob, values map[string]any) renderResult {
	root := loadedByHelm(job.Charts, 0)
	if chartutil.ProcessDependenciesWithMerge(root, values) != nil {
		return renderResult{Refusal: errValues.Error()}
	}
	options := chartutil.ReleaseOptions{Name: job.Name, Revision: 1, IsInstall: true}
	top, err := chartutil.ToRenderValues(root, values, options, job.capabilities())
	if err != nil {
		return renderResult{Refusal: errValues.Error()}
	}
	texts, err := engine.Render(root, top)
	if err != nil {
		return renderResult{Error: err.Error()}
	}
	return renderResult{Texts: texts}
}

func renderHere(job renderJob) renderResult { return render(job, func(string) {}) }

func TestReleasesOfAKeptChartAreWhatHelmGivesForEachAlone(t *testing.T) {
	t.Cleanup(kept.clear)
	random := rand.New(rand.NewPCG(1, 2))
	var rendered, failed, refused int
	for range 40 {
		job := renderJob{Chart: serials.Add(1), Charts: randomChart(random, nil, "root", 0)}
		for range 6 {
			values := randomValues(random, 0)
			job.Name, job.Values = pick(random, "one", "two"), flatten(values)
			got, want := renderHere(job), renderedByHelm(job, values)
			if got.Refusal != want.Refusal || got.Error != want.Error || !maps.Equal(got.Texts, want.Texts) {
				t.Fatalf("values %v: got %q %q, want %q %q; (-helm +ownlint):\n%s",
					values, got.Refusal, got.Error, want.Refusal, want.Error, cmp.Diff(want.Texts, got.Texts))
			}
			rendered, failed, refused = rendered+min(len(got.Texts), 1), failed+min(len(got.Error), 1), refused+min(len(got.Refusal), 1)
		}
	}
	if rendered < 120 || failed == 0 || refused == 0 {
		t.Errorf("%d were rendered, %d failed and %d were refused", rendered, failed, refused)
	}
}

func jobFor(template string) renderJob {
	return renderJob{Chart: serials.Add(1), Charts: []sentChart{{
		Metadata: []byte(`{"name": "shop"}`), Templates: []*chart.File{{Name: "templates/a", Data: []byte(template)}},
	}}}
}

func TestChartIsParsedAgainOnlyAfterAFailure(t *testing.T) {
	t.Cleanup(kept.clear)
	job := jobFor(`{{ required "no name" .Release.Name }}`)
	text := job.Charts[0].Templates[0].Data
	printed := func(name string) string {
		job.Name = name
		return renderHere(job).Texts["shop/templates/a"]
	}
	got := []string{printed("one")}
	copy(text, strings.Repeat("-", len(text))) // only another parse sees this
	got = append(got, printed("two"), printed(""))
	if want := []string{"one", "two", string(text)}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWorkerAsksForAChartThatItLacksOrHasDropped(t *testing.T) {
	t.Cleanup(kept.clear)
	whole := jobFor("text")
	bare := renderJob{Chart: whole.Chart}
	large := jobFor(strings.Repeat(" ", maxKeptBytes/parsedFactor))
	var got []bool
	for _, job := range []renderJob{bare, whole, bare, large, bare} {
		got = append(got, renderHere(job).LacksChart)
	}
	if want := []bool{true, false, false, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkRelease(b *testing.B) {
	b.Cleanup(kept.clear)
	job := jobFor(strings.Repeat(`{{ if .Values.on }}{{ .Values.text | default "a" | quote | nindent 2 }}{{ end }}`, 200))
	for name, run := range map[string]func(){
		"kept": func() { renderHere(job) }, "afresh": func() { renderedByHelm(job, nil) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
