package helm

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"helm.sh/helm/v3/pkg/chart"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/worker"
)

// A renderer makes the passes over one release.
type renderer struct {
	ctx     *load.Context
	chart   *localChart
	release Release
	values  *value.Value
	open    bool
	// charts lists the chart and all below it.
	charts []*localChart
	// excesses counts the runs that passed a bound.
	excesses int
}

func newRenderer(ctx *load.Context, local *localChart, release Release) *renderer {
	release.Name = release.Name.Or(ctx.Symbol("release"))
	release.Namespace = release.Namespace.Or(ctx.Symbol("namespace"))
	r := &renderer{ctx: ctx, chart: local, release: release}
	r.values, r.open = MergeValues(release.Values)
	r.open = r.open || local.values.IsUnknown()
	local.each(func(c *localChart) { r.charts = append(r.charts, c) })
	return r
}

func (r *renderer) send(c *localChart) sentChart {
	metadata, _ := json.Marshal(c.metadata) // it was read from YAML
	sent := sentChart{
		Metadata: metadata, Values: c.defaults, Files: c.files, Missing: slices.Collect(maps.Keys(c.missing)),
		Children: lists.Map(c.children, func(child *localChart) int { return slices.Index(r.charts, child) }),
	}
	if slices.ContainsFunc(r.charts, func(each *localChart) bool { return len(each.missing) > 0 }) {
		sent.Names = lists.Map(c.templates, func(t *template) templateNames { return t.names() })
	}
	for _, t := range c.templates {
		sent.Templates = append(sent.Templates, &chart.File{Name: t.name, Data: []byte(t.text)})
	}
	return sent
}

// An output is what one pass printed.
type output struct {
	*pass
	// texts, templates and failed go by the names that Helm gives to templates.
	texts     map[string]string
	templates map[string]*template
	failed    map[string]failure
	// enabled and missing cover only the charts that are switched on.
	enabled []*localChart
	missing []missingDependency
	// stopped is set when the release as a whole failed.
	stopped *graph.Gap
}

// A missingDependency is switched on, and is not on disk.
type missingDependency struct {
	gap graph.Gap
	// keys leads to its values.
	keys []string
}

// maxExcesses bounds the workers that one release may use up.
const maxExcesses = 2

// run renders the release. Helm stops at the first template that fails, so it runs again without it.
func (r *renderer) run(mode mode, failed map[string]failure) *output {
	origin := r.ctx.Unit.ID + " " + r.release.Chart + " " + r.release.Name.Text
	out := &output{
		pass:   &pass{standIns: standIns{mode, origin}, chart: r.chart, standsFor: map[string]*value.Value{}},
		failed: map[string]failure{},
	}
	maps.Copy(out.failed, failed)
	job := renderJob{
		StandIns: out.standIns, Chart: r.chart.serial, Values: flatten(out.native(r.values, nil)),
		Name: out.name(r.release.Name), Namespace: out.name(r.release.Namespace),
		KubeVersion: r.release.KubeVersion, APIVersions: r.release.APIVersions,
	}
	for out.stopped == nil {
		job.Failed = map[string]bool{}
		for name, cause := range out.failed {
			job.Failed[name] = cause.unparsed
		}
		if r.attempt(job, out) {
			break
		}
	}
	return out
}

// complete calls a worker again for as long as it asks for the job in another form.
func complete(
	job renderJob, charts func() []sentChart, call func(renderJob) (renderResult, error),
) (renderResult, error) {
	for {
		result, err := call(job)
		switch {
		case result.LacksChart:
			job.Charts = charts()
		case result.GaveUp:
			job.NoShortcut = true
		default:
			return result, err
		}
	}
}

// attempt reports whether the chart was rendered. Otherwise it adds a failure to out, or stops it.
func (r *renderer) attempt(job renderJob, out *output) bool {
	result, err := complete(job, func() []sentChart { return lists.Map(r.charts, r.send) },
		func(job renderJob) (renderResult, error) { return renderTask.Call(r.ctx.Context(), job) })
	var exceeded *worker.Exceeded
	switch {
	case errors.As(err, &exceeded):
		r.excesses++
		gap := graph.Gap{Cause: "template fails", Source: exceeded.Error()}
		if !exceeded.Memory {
			gap.Code = graph.Interrupted
		}
		r.fail(out, exceeded.Progress, failure{gap: gap})
	case err != nil:
		out.stopped = r.notRendered(err.Error())
		out.stopped.Code = graph.Interrupted
	case result.Refusal != "":
		out.stopped = r.notRendered(result.Refusal)
	default:
		r.absorb(out, result)
		if result.Error == "" {
			return true
		}
		name, cause := out.explain(result)
		r.fail(out, name, cause)
	}
	return false
}

func (r *renderer) notRendered(reason string) *graph.Gap {
	return &graph.Gap{At: r.release.At, Cause: "chart was not rendered, as " + reason, Source: r.release.Chart}
}

func (r *renderer) fail(out *output, name string, cause failure) {
	if _, again := out.failed[name]; !again && name != "" && r.excesses < maxExcesses {
		out.failed[name] = cause
		return
	}
	cause.gap.At, cause.gap.Fix = cmp.Or(cause.gap.At, r.release.At), "the rest of the chart was not rendered"
	out.stopped = &cause.gap
}

func (r *renderer) absorb(out *output, result renderResult) {
	out.texts, out.templates = result.Texts, map[string]*template{}
	for name, at := range result.Templates {
		out.templates[name] = r.charts[at.Chart].templates[at.Index]
	}
	out.enabled = lists.Map(result.Enabled, func(i int) *localChart { return r.charts[i] })
	out.missing = lists.Map(result.Missing, func(sent sentMissing) missingDependency {
		return missingDependency{r.charts[sent.Chart].missing[sent.Index], sent.Keys}
	})
	out.met.Unknown = out.met.Unknown || result.Met.Unknown
	out.met.Random, out.met.Lookup = result.Met.Random, result.Met.Lookup
}

// gapOf places a failure that Helm gave no line for at the top of its template.
func (r *renderer) gapOf(out *output, name string) graph.Gap {
	gap := out.failed[name].gap
	if t := out.templates[name]; t != nil && gap.At.IsZero() {
		gap.At = t.at(1)
	}
	gap.Covers, gap.At = gap.At.Path, cmp.Or(gap.At, r.release.At)
	return gap
}
