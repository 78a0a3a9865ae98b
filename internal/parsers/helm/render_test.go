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
{{- if eq (toString .Values.x) "text" }}{{ tpl "{{ define \"shared\" }}redefined{{ end }}" . }}{{ end }}
{{- tpl "{{ include \"shared\" . }}" . }}
{{- $_ := sortAlpha .Chart.Keywords }}{{ $_ = set .Release "Name" "changed" }}{{ $_ = set . "Missing" 1 }}
{{- include "mark" (list .Values .Template.Name) }}`

const meddlerHelpers = `{{ define "mark" }}{{ $name := last . }}{{ with first . }}
{{- range . }}{{ if kindIs "map" . }}{{ include "mark" (list . $name) }}{{ end }}{{ end }}
{{- $_ := set . "marked" $name }}{{ end }}{{ end }}`

// randomChart appends a chart and those below it.
func randomChart(random *rand.Rand, charts []sentChart, name string, depth int) []sentChart {
	index, metadata := len(charts), chart.Metadata{Name: name, Version: "1.0.0", Keywords: []string{"z", "a"}}
	metadata.Type = pick(random, "", "", "", "", "application", "Library")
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

func renderOnce(job renderJob) renderResult { return render(job, func(string) {}) }

func renderHere(job renderJob) renderResult {
	result, _ := complete(job, nil, func(job renderJob) (renderResult, error) { return renderOnce(job), nil })
	return result
}

func TestReleasesOfAKeptChartAreWhatHelmGivesForEachAlone(t *testing.T) {
	t.Cleanup(kept.clear)
	random := rand.New(rand.NewPCG(1, 2))
	var rendered, failed, refused, shortened int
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
		for _, parsed := range kept.bySerial[job.Chart].parsed {
			if !parsed.unfit {
				shortened++
			}
		}
	}
	if rendered < 120 || failed == 0 || refused == 0 || shortened < 30 {
		t.Errorf("%d were rendered, %d failed and %d were refused; %d charts kept to the shortcut",
			rendered, failed, refused, shortened)
	}
}

func jobFor(template string) renderJob {
	return renderJob{Chart: serials.Add(1), Charts: []sentChart{{
		Metadata: []byte(`{"name": "shop"}`), Templates: []*chart.File{{Name: "templates/a", Data: []byte(template)}},
	}}}
}

func TestShortcutPrintsWhatHelmDoesOrGivesUp(t *testing.T) {
	t.Cleanup(kept.clear)
	for template, taken := range map[string]bool{
		`{{ .Values.none }}{{ tpl "{{ .Values.none }}" . | len }}{{ tpl "" . }}{{ tpl " {{/* */}}" . }}`:       true,
		`{{ block "b" . }}{{ .Template }}{{ end }}{{ include "b" . }}{{ tpl "{{ template \"b\" . }}" . }}`:     true,
		`{{ include "shop/templates/b" . }}{{ range until 3 }}{{ . }}{{ break }}{{ end }}`:                     true,
		`{{ .Files.Get "f" }}{{ (.Files.Glob "*").AsConfig }}{{ printf "%T %T %T" .Files .Chart . }}`:          true,
		`{{ printf "%T %T %T" .Values .Template .Subcharts }}{{ toYaml (omit . "Files") }}`:                    true,
		`{{ fromYaml "a: 1" }}{{ fromYaml "" | toJson }}{{ fromYamlArray "[1]" }}{{ toJson (float64 "inf") }}`: true,
		`{{ fromJson "{\"a\": 1}" }}{{ fromJsonArray "[1]" }}{{ fromJson "null" | toJson }}`:                   true,
		`{{ required "" 0 }}{{ required "" (list) }}{{ lookup "v1" "A" "" "" }}{{ lookup "v1" "A" "" "a" }}`:   true,
		`{{ randAlpha 3 }}{{ now.Year }}{{ tpl "{{ uuidv4 }}" . }}{{ dict "b" 1 "a" 2 | keys }}`:               true,
		`{{ define "r" }}{{ if . }}{{ include "r" (rest .) }}{{ end }}x{{ end }}{{ include "r" (until 99) }}`:  false,
		`{{ define "d" }}a{{ end }}{{ tpl "{{ define \"d\" }}b{{ end }}{{ include \"d\" . }}" . }}`:            false,
		`{{ define "gotpl" }}a{{ end }}{{ tpl "" . }}`:                                                         false,
		`{{ define "shop/templates/a" }}a{{ end }}`:                                                            false,
		`{{ fromYaml "[" }}`: false, `{{ fromJson "[1]" }}`: false, `{{ toToml (dict "a" 1) }}`: false,
		`{{ getHostByName "localhost" }}`: false, `{{ env "HOME" }}`: false, `{{ expandenv "$HOME" }}`: false,
		`{{ required "it" "" }}`: false, `{{ required "it" .Values.none }}`: false, `{{ fail "it" }}`: false,
		`{{ include "none" . }}`: false, `{{ if }}`: false,
	} {
		job := jobFor(template)
		job.Charts[0].Files = []*chart.File{{Name: "f", Data: []byte("file")}}
		job.Charts[0].Templates = append(job.Charts[0].Templates, &chart.File{Name: "templates/b", Data: []byte("{{ uuidv4 }}")})
		by := func(render renderFunc) renderResult {
			a, _ := assemble(kept.chart(job), job)
			return a.run(func(string) {}, render)
		}
		if short := by(new(parsedChart).render); (short.Error == "") != taken {
			t.Errorf("%s: the shortcut says %q", template, short.Error)
		}
		if diff := cmp.Diff(by(renderWithHelm), renderHere(job)); diff != "" {
			t.Errorf("%s (-helm +ownlint):\n%s", template, diff)
		}
	}
}

func TestShortcutThatGivesUpLeavesHelmACallOfItsOwn(t *testing.T) {
	t.Cleanup(kept.clear)
	job := jobFor(`{{ $_ := fromYaml "no map" }}text`)
	if first := renderOnce(job); !first.GaveUp || first.Texts != nil {
		t.Errorf("the first call gave %+v", first)
	}
	if got := renderHere(job).Texts["shop/templates/a"]; got != "text" {
		t.Errorf("got %q", got)
	}
}

func TestShortcutDrawsWhatHelmDoesInAnIncludedFile(t *testing.T) {
	t.Cleanup(kept.clear)
	job := jobFor(`{{ include "shop/charts/db/templates/b" .Subcharts.db }} {{ uuidv4 }}`)
	job.Charts[0].Children = []int{1}
	job.Charts = append(job.Charts, sentChart{
		Metadata: []byte(`{"name": "db"}`), Templates: []*chart.File{{Name: "templates/b", Data: []byte("{{ uuidv4 }}")}},
	})
	short := renderOnce(job)
	job.NoShortcut = true
	if diff := cmp.Diff(renderOnce(job), short); diff != "" || len(short.Texts) != 2 {
		t.Errorf("%d texts (-helm +shortcut):\n%s", len(short.Texts), diff)
	}
}

func TestChartIsParsedOnce(t *testing.T) {
	t.Cleanup(kept.clear)
	job := jobFor(`{{ .Release.Name }}`)
	renderHere(job)
	clear(job.Charts[0].Templates[0].Data) // only another parse sees this
	job.Name = "two"
	if got := renderHere(job).Texts["shop/templates/a"]; got != "two" {
		t.Errorf("got %q", got)
	}
}

func TestWorkerAsksForAChartThatItLacksOrHasDropped(t *testing.T) {
	t.Cleanup(kept.clear)
	whole := jobFor("text")
	bare := renderJob{Chart: whole.Chart}
	large := jobFor(strings.Repeat(" ", maxKeptBytes/parsedFactor))
	var got []bool
	for _, job := range []renderJob{bare, whole, bare, large, bare} {
		got = append(got, renderOnce(job).LacksChart)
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
