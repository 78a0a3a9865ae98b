package helm

import (
	"maps"
	"slices"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/worker"
)

// This file is what runs in a worker process, with assembly.go, kept.go, parsed.go and what they call.

var renderTask = &worker.Task[renderJob, renderResult]{
	Name: "helm", Run: render, Bounds: worker.Bounds{Memory: limits.RenderMemory, Time: limits.RenderTime},
	Topic: func(job renderJob) uint64 { return job.Chart },
}

func init() { renderTask.ServeIfChild() }

// A renderJob is one run of Helm's engine.
type renderJob struct {
	StandIns standIns
	// Chart is the serial number of the release's chart. Charts begins with that chart, and is sent only to a
	// worker that lacks it.
	Chart           uint64
	Charts          []sentChart
	Values          flatValues
	Name, Namespace string
	KubeVersion     string
	APIVersions     []string
	// Failed lists the templates to leave out. It is true for those that do not parse.
	Failed map[string]bool
	// NoShortcut leaves the render to Helm's engine.
	NoShortcut bool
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
	// LacksChart asks for the job again, with its charts. GaveUp asks for it without the shortcut, so that Helm's
	// engine has all of its time.
	LacksChart, GaveUp bool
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

func render(job renderJob, progress func(string)) renderResult {
	silenceHelm()
	held := kept.chart(job)
	if held == nil {
		return renderResult{LacksChart: true}
	}
	a, err := assemble(held, job)
	if err != nil {
		return renderResult{Refusal: err.Error()}
	}
	parsed := held.parsedFor(a)
	if !parsed.unfit && !job.NoShortcut {
		if result := a.run(progress, parsed.render); result.Error == "" {
			return result.checkSize()
		}
		return renderResult{GaveUp: true}
	}
	result := a.run(progress, renderWithHelm)
	parsed.unfit = parsed.unfit || result.Error == ""
	return result.checkSize()
}

// A renderFunc may change the chart and the values that it is given.
type renderFunc func(*chart.Chart, chartutil.Values, *hooks) (map[string]string, error)

func renderWithHelm(root *chart.Chart, top chartutil.Values, calls *hooks) (map[string]string, error) {
	eachChart(root, func(c *chart.Chart) { c.Templates = lists.Map(c.Templates, instrumentFile) })
	return engine.RenderWithClientProvider(root, top, offline{hooks: calls})
}

func (a *assembly) run(progress func(string), render renderFunc) renderResult {
	calls := &hooks{standIns: a.job.StandIns, progress: progress}
	var err error
	a.Texts, err = render(a.root, a.top, calls)
	a.Met, a.Running = calls.met, calls.running
	if err != nil {
		a.Error = err.Error()
	}
	if calls.recursed {
		a.Limit = errRecursion.Error()
	}
	return a.renderResult
}

// checkSize blames too much output on the template that prints most.
func (r renderResult) checkSize() renderResult {
	total, largest := 0, ""
	for _, name := range slices.Sorted(maps.Keys(r.Texts)) {
		total += len(r.Texts[name])
		if len(r.Texts[name]) > len(r.Texts[largest]) {
			largest = name
		}
	}
	if total > limits.RenderedBytes {
		r.Texts, r.Running, r.Error, r.Limit = nil, largest, errOutput.Error(), errOutput.Error()
	}
	return r
}
