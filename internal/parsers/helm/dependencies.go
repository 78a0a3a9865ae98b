package helm

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// readDependencies does what helm dependency build would, as far as the files are on disk. A file://
// source beats a packaged copy of it, which may be stale.
func (r *chartReading) readDependencies(c *localChart, depth int) {
	for _, dependency := range c.metadata.Dependencies {
		if dir, local := strings.CutPrefix(dependency.Repository, "file://"); local && !c.packed && !path.IsAbs(dir) {
			r.addChartAt(c, path.Join(c.path, dir))
		}
	}
	linked := len(c.children)
	for _, name := range c.subcharts {
		switch {
		case !c.packed:
			r.addChartAt(c, path.Join(c.path, name))
		case path.Ext(name) == ".tgz":
			c.add(r.archive(c.path, c.content[name], depth+1))
		default:
			c.add(r.chart(packedBundle(c.path, c.content, name+"/"), depth+1))
		}
	}
	sources := slices.Clone(c.children[:linked])
	c.children = slices.Concat(sources, slices.DeleteFunc(c.children[linked:], func(child *localChart) bool {
		return slices.ContainsFunc(sources, func(source *localChart) bool {
			return source.metadata.Name == child.metadata.Name
		})
	}))
	for i, dependency := range c.metadata.Dependencies {
		r.checkPinned(c, dependency)
		if c.childFor(dependency) == nil {
			if found, ok := r.Resolve(refOf(dependency)); ok {
				r.addChartAt(c, found)
			} else if sibling := path.Join(path.Dir(c.path), dependency.Name); !c.packed &&
				r.isSourceOf(sibling, dependency) {
				r.addChartAt(c, sibling)
			}
		}
		if child := c.childFor(dependency); child != nil {
			dependency.Version = child.metadata.Version // Helm would ignore the alias and condition of another version
		} else {
			c.missing[i] = r.missingGap(c, dependency)
		}
	}
}

// isSourceOf recognises the chart that a repository of charts publishes as a dependency: it has that
// name, a version that the dependency pins, and is no wrapper around a chart of its own name.
func (r *chartReading) isSourceOf(dir string, dependency *chart.Dependency) bool {
	text, err := r.Read(path.Join(dir, ChartFile))
	if err != nil || !convention.IsPublishedChart(text) || !pinnedVersion.MatchString(dependency.Version) {
		return false
	}
	described, _ := ParseValues(text) // a broken file names no chart
	named := func(chart *value.Value) bool { return chart.Get("name").Text() == dependency.Name }
	return named(described) && !slices.ContainsFunc(described.Get("dependencies").Items(), named) &&
		chartutil.IsCompatibleRange(dependency.Version, described.Get("version").Text())
}

var pinnedVersion = regexp.MustCompile(`^[~v]?\d+\.\d+`)

func (r *chartReading) addChartAt(c *localChart, name string) {
	known := slices.ContainsFunc(c.children, func(child *localChart) bool { return child.path == name })
	if known || !r.IsFile(name) && !r.IsFile(path.Join(name, ChartFile)) {
		return
	}
	if child, ok := load.Ask(r.Reader, chartAt(name)); ok {
		c.add(child)
	} else {
		c.gaps = append(c.gaps, graph.Gap{
			At: c.at(ChartFile, 1), Cause: "charts depend on each other in a circle", Source: name,
		})
	}
}

func (c *localChart) add(child *localChart) {
	if child.metadata == nil {
		c.gaps = append(c.gaps, child.gaps...)
	} else {
		c.children = append(c.children, child)
	}
}

func (c *localChart) childFor(dependency *chart.Dependency) (found *localChart) {
	for _, child := range c.children {
		if child.metadata.Name == dependency.Name &&
			(found == nil || chartutil.IsCompatibleRange(dependency.Version, child.metadata.Version)) {
			found = child
		}
	}
	return found
}

func (r *chartReading) missingGap(c *localChart, dependency *chart.Dependency) graph.Gap {
	gap := load.RemoteGap(c.at(ChartFile, 1), "chart dependency", refOf(dependency))
	gap.Fix = "run helm dependency build, or " + gap.Fix
	text, _ := c.read(r.Reader, ChartFile) // it has been read before
	described, _ := ParseValues(text)
	for _, listed := range described.Get("dependencies").Items() {
		if listed.Get("name").Text() == dependency.Name && listed.Get("alias").Text() == dependency.Alias {
			gap.At = c.at(ChartFile, listed.Line())
		}
	}
	return gap
}

// anyVersion matches a constraint with no upper bound.
var anyVersion = regexp.MustCompile(`^(\*?|x|latest|>[^<]*)$`)

// checkPinned records a remote dependency that neither its constraint, a lock file nor a copy holds in place.
func (r *chartReading) checkPinned(c *localChart, dependency *chart.Dependency) {
	remote := dependency.Repository != "" && !strings.HasPrefix(dependency.Repository, "file://")
	if c.packed || !remote || !anyVersion.MatchString(dependency.Version) || c.childFor(dependency) != nil ||
		r.IsFile(path.Join(c.path, "Chart.lock")) || r.IsFile(path.Join(c.path, "requirements.lock")) {
		return
	}
	c.violations = append(c.violations, graph.Violation{
		Code: graph.UnpinnedDependency, Subject: dependency.Name, At: r.missingGap(c, dependency).At,
	})
}

func refOf(dependency *chart.Dependency) graph.Ref {
	return Ref(dependency.Repository, dependency.Name, value.NewString(dependency.Version))
}
