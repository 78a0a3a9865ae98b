package helm

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/worker"
)

// This file is what runs in a worker process.

var renderTask = &worker.Task[renderJob, renderResult]{
	Name: "helm", Run: render, Bounds: worker.Bounds{Memory: limits.RenderMemory, Time: limits.RenderTime},
}

func init() {
	gob.Register(map[string]any{})
	gob.Register([]any{})
	gob.Register(null(false))
	renderTask.ServeIfChild()
}

// A renderJob is one run of Helm's engine.
type renderJob struct {
	StandIns standIns
	// Charts begins with the release's own.
	Charts          []sentChart
	Values          any
	Name, Namespace string
	KubeVersion     string
	APIVersions     []string
	// Failed lists the templates to leave out. It is true for those that do not parse.
	Failed map[string]bool
}

type sentChart struct {
	// Metadata and Values are JSON.
	Metadata         []byte
	Values           string
	Templates, Files []*chart.File
	// Children holds indexes of charts, and Missing those of the dependencies that are not on disk.
	Children, Missing []int
	// Names goes with Templates, in a release that lacks a dependency.
	Names []templateNames
}

// A position is one template or dependency of a chart.
type position struct{ Chart, Index int }

type sentMissing struct {
	Chart, Index int
	Keys         []string
}

type renderResult struct {
	// Refusal says why nothing was run.
	Refusal string
	// Texts and Templates go by the names that Helm gives to templates.
	Texts     map[string]string
	Templates map[string]position
	Enabled   []int
	Missing   []sentMissing
	Met       encounters
	// Error is Helm's, and may quote values. Running is the template that it stopped, and Limit the bound that did.
	Error, Running, Limit string
}

// null stands for nil, which gob cannot send inside a map or list.
type null bool

func packNulls(values any) any {
	return copyWith(values, func(leaf any) any {
		if leaf == nil {
			return null(true)
		}
		return leaf
	})
}

// unpackValues returns a copy that Helm may change. Values that are unknown give none.
func unpackValues(packed any) map[string]any {
	values, _ := copyWith(packed, func(leaf any) any {
		if leaf == null(true) {
			return nil
		}
		return leaf
	}).(map[string]any)
	return values
}

// decodedDefaults maps the JSON of charts' values to what it holds. Helm copies them before it changes anything.
var decodedDefaults = map[string]map[string]any{}

const maxDecodedDefaults, maxDecodedBytes = 256, 64 << 10

func defaultsIn(text string) map[string]any {
	values, seen := decodedDefaults[text]
	if !seen {
		_ = json.Unmarshal([]byte(text), &values) // values that are unknown are a string, and give none
	}
	if len(decodedDefaults) < maxDecodedDefaults && len(text) < maxDecodedBytes {
		decodedDefaults[text] = values
	}
	return values
}

func render(job renderJob, progress func(string)) renderResult {
	a := &assembly{job: job, origins: map[*chart.File]int{}, absent: map[*chart.Dependency]position{}}
	a.Templates = map[string]position{}
	root, values, err := a.prepare()
	if err != nil {
		return renderResult{Refusal: err.Error()}
	}
	calls := &hooks{standIns: job.StandIns, progress: progress}
	a.Texts, err = engine.RenderWithClientProvider(root, values, offline{hooks: calls})
	a.Met, a.Running = calls.met, calls.running
	if err != nil {
		a.Error = err.Error()
	}
	if calls.recursed {
		a.Limit = errRecursion.Error()
	}
	a.checkSize()
	return a.renderResult
}

// An assembly ties the charts that Helm sees to those that were sent.
type assembly struct {
	renderResult
	job renderJob
	// origins goes by a marker in Chart.Raw, which survives the copies that Helm makes for aliases.
	origins map[*chart.File]int
	absent  map[*chart.Dependency]position
}

// checkSize blames too much output on the template that prints most.
func (a *assembly) checkSize() {
	total, largest := 0, ""
	for _, name := range slices.Sorted(maps.Keys(a.Texts)) {
		total += len(a.Texts[name])
		if len(a.Texts[name]) > len(a.Texts[largest]) {
			largest = name
		}
	}
	if total > limits.RenderedBytes {
		a.Texts, a.Running, a.Error, a.Limit = nil, largest, errOutput.Error(), errOutput.Error()
	}
}

var errValues = errors.New("the values for a subchart are not a map")

func (a *assembly) prepare() (*chart.Chart, chartutil.Values, error) {
	root, values := a.build(0), unpackValues(a.job.Values)
	if len(a.origins) > limits.ChartFiles {
		return nil, nil, errTooManyFiles
	}
	if chartutil.ProcessDependenciesWithMerge(root, values) != nil {
		return nil, nil, errValues
	}
	a.addTemplates(root)
	a.defineUnread(root)
	options := chartutil.ReleaseOptions{Name: a.job.Name, Namespace: a.job.Namespace, Revision: 1, IsInstall: true}
	// Validation is skipped because it would fetch what the schema refers to.
	top, err := chartutil.ToRenderValuesWithSchemaValidation(root, values, options, a.capabilities(), true)
	if err != nil {
		return nil, nil, errValues
	}
	return root, top, nil
}

// kubeVersion is the Kubernetes version that charts see. Helm's library would claim 1.20.
const kubeVersion = "v1.36.0"

func (a *assembly) capabilities() *chartutil.Capabilities {
	version, err := chartutil.ParseKubeVersion(cmp.Or(a.job.KubeVersion, kubeVersion))
	if err != nil {
		version, _ = chartutil.ParseKubeVersion(kubeVersion) // a valid constant
	}
	return &chartutil.Capabilities{
		KubeVersion: *version, HelmVersion: chartutil.DefaultCapabilities.HelmVersion,
		APIVersions: slices.Concat(chartutil.DefaultVersionSet, a.job.APIVersions),
	}
}

func (a *assembly) build(index int) *chart.Chart {
	sent, marker := a.job.Charts[index], &chart.File{}
	a.origins[marker] = index
	built := &chart.Chart{Values: defaultsIn(sent.Values), Files: sent.Files, Raw: []*chart.File{marker}}
	_ = json.Unmarshal(sent.Metadata, &built.Metadata) // it was written from the same type
	for i, dependency := range built.Metadata.Dependencies {
		if slices.Contains(sent.Missing, i) {
			a.absent[dependency] = position{index, i}
			// An empty chart in its place gives the parent the values and globals that it expects.
			dependency.Version = "0.0.0"
			built.AddDependency(&chart.Chart{Metadata: &chart.Metadata{Name: dependency.Name, Version: "0.0.0"}})
		}
	}
	for _, child := range sent.Children {
		if len(a.origins) <= limits.ChartFiles {
			built.AddDependency(a.build(child))
		}
	}
	return built
}

// addTemplates runs once Helm has applied aliases and conditions.
func (a *assembly) addTemplates(built *chart.Chart) {
	if len(built.Raw) == 0 {
		return
	}
	index := a.origins[built.Raw[0]]
	a.Enabled = lists.AppendNew(a.Enabled, index)
	for _, dependency := range built.Metadata.Dependencies {
		if at, absent := a.absent[dependency]; absent {
			// The values under db are those of the chart shop/charts/db.
			keys := strings.Split(built.ChartFullPath(), "/charts/")[1:]
			a.Missing = append(a.Missing, sentMissing{at.Chart, at.Index, append(keys, dependency.Name)})
		}
	}
	for i, file := range a.job.Charts[index].Templates {
		a.addTemplate(built, file, position{index, i})
	}
	// Aliases of one chart share their subcharts, so each gets copies that know their parent.
	children := lists.Map(built.Dependencies(), func(child *chart.Chart) *chart.Chart { return new(*child) })
	built.SetDependencies(children...)
	for _, child := range children {
		a.addTemplates(child)
	}
}

func (a *assembly) addTemplate(built *chart.Chart, file *chart.File, at position) {
	name := path.Join(built.ChartFullPath(), file.Name)
	a.Templates[name] = at
	unparsed, failed := a.job.Failed[name]
	if !failed && path.Base(name) != "NOTES.txt" {
		built.Templates = append(built.Templates, file)
		return
	}
	// Other templates may still include the file, or what it defines. Helm runs no file that starts with _.
	built.Templates = append(built.Templates, &chart.File{Name: file.Name})
	if unparsed || !bytes.Contains(file.Data, []byte("define ")) {
		return
	}
	partial := path.Join(path.Dir(file.Name), "_"+path.Base(file.Name))
	name = path.Join(built.ChartFullPath(), partial)
	a.Templates[name] = at
	if _, failed := a.job.Failed[name]; !failed {
		built.Templates = append(built.Templates, &chart.File{Name: partial, Data: file.Data})
	}
}

// defineUnread defines the named templates that a missing dependency presumably would.
func (a *assembly) defineUnread(root *chart.Chart) {
	if len(a.Missing) == 0 {
		return
	}
	used, defined := map[string]bool{}, map[string]bool{}
	for file, at := range a.Templates {
		defined[file] = true
		names := a.job.Charts[at.Chart].Names[at.Index]
		for _, name := range names.Used {
			used[name] = true
		}
		for _, name := range names.Defined {
			defined[name] = true
		}
	}
	var text []byte
	for name := range used {
		if !defined[name] {
			text = append(text, "{{define "+strconv.Quote(name)+"}}{{"+hooksCall+".Unread}}{{end}}"...)
		}
	}
	root.Templates = append(root.Templates, &chart.File{Name: "templates/_ownlint_unread.tpl", Data: text})
}
