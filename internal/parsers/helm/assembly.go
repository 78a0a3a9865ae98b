package helm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
)

// An assembly is one release as Helm's engine takes it, for one run. It ties the charts that Helm sees to those that
// were sent.
type assembly struct {
	renderResult
	*keptChart
	job  renderJob
	root *chart.Chart
	// top is what the templates of the root see.
	top chartutil.Values
	// origins goes by a marker in Chart.Raw, which survives the copies that Helm makes for aliases.
	origins map[*chart.File]int
	absent  map[*chart.Dependency]position
}

var errValues = errors.New("the values for a subchart are not a map")

func assemble(held *keptChart, job renderJob) (*assembly, error) {
	a := &assembly{keptChart: held, job: job, origins: map[*chart.File]int{}, absent: map[*chart.Dependency]position{}}
	a.Templates = map[string]position{}
	a.root = a.build(0)
	if len(a.origins) > limits.ChartFiles {
		return nil, errTooManyFiles
	}
	values := job.Values.table()
	if a.pickDependencies(values) != nil {
		return nil, errValues
	}
	a.addTemplates(a.root)
	a.defineUnread(a.root)
	options := chartutil.ReleaseOptions{Name: job.Name, Namespace: job.Namespace, Revision: 1, IsInstall: true}
	// Validation is skipped because it would fetch what the schema refers to.
	top, err := chartutil.ToRenderValuesWithSchemaValidation(
		&chart.Chart{Metadata: a.root.Metadata}, nil, options, job.capabilities(), true)
	if err != nil || addDefaults(values, a.root, false) != nil {
		return nil, errValues
	}
	a.top, top["Values"] = top, chartutil.Values(values)
	return a, nil
}

// pickDependencies has Helm apply aliases, conditions and imports. Helm copies all values three times for that, so
// unless a chart imports some it is shown only the switches, and the defaults are put in afterwards.
func (a *assembly) pickDependencies(values map[string]any) error {
	switches := switchesIn(values, a.switchKeys)
	if a.imports {
		return chartutil.ProcessDependenciesWithMerge(a.root, switches)
	}
	eachChart(a.root, func(c *chart.Chart) { c.Values = switchesIn(c.Values, a.switchKeys) })
	if err := chartutil.ProcessDependenciesWithMerge(a.root, switches); err != nil {
		return err
	}
	eachChart(a.root, func(c *chart.Chart) {
		c.Values = nil
		if len(c.Raw) > 0 {
			c.Values = a.defaults[a.origins[c.Raw[0]]]
		}
	})
	return liftDefaults(a.root)
}

// kubeVersion is the Kubernetes version that charts see. Helm's library would claim 1.20.
const kubeVersion = "v1.36.0"

func (job renderJob) capabilities() *chartutil.Capabilities {
	version, err := chartutil.ParseKubeVersion(cmp.Or(job.KubeVersion, kubeVersion))
	if err != nil {
		version, _ = chartutil.ParseKubeVersion(kubeVersion) // a valid constant
	}
	return &chartutil.Capabilities{
		KubeVersion: *version, HelmVersion: chartutil.DefaultCapabilities.HelmVersion,
		APIVersions: slices.Concat(chartutil.DefaultVersionSet, job.APIVersions),
	}
}

func (a *assembly) build(index int) *chart.Chart {
	sent, marker := a.charts[index], &chart.File{}
	a.origins[marker] = index
	built := &chart.Chart{Values: a.defaults[index], Files: sent.Files, Raw: []*chart.File{marker}}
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
	for i, file := range a.charts[index].Templates {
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
		names := a.charts[at.Chart].Names[at.Index]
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

func eachChart(root *chart.Chart, visit func(*chart.Chart)) {
	visit(root)
	for _, child := range root.Dependencies() {
		eachChart(child, visit)
	}
}
