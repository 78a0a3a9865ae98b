package helm

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/remote"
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
	if len(c.subcharts) > 0 && !c.packed && load.Get(r.Reader, hasEndlessSubcharts(r.Real(c.path))) {
		cause := fmt.Sprintf("chart has more subcharts than the limit of %d", limits.Subcharts)
		c.subcharts, c.gaps = nil, append(c.gaps, graph.Gap{At: c.at(ChartFile, 1), Cause: cause})
	}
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
		r.resolveDependency(c, dependency)
		need := graph.Artifact{Ref: r.refOf(c, dependency), At: c.placeOf(dependency)}
		if child := c.childFor(dependency); child != nil {
			need.Dir = child.path
			if !graph.IsFetched(child.path) {
				need.Version = child.metadata.Version
			}
			if !isRemote(dependency) {
				need.URL, need.Path = "", child.path
			}
			dependency.Version = child.metadata.Version // Helm would ignore the alias and condition of another version
		} else {
			c.missing[i] = r.missingGap(c, dependency)
		}
		c.needs = append(c.needs, need)
	}
}

// hasEndlessSubcharts is the query for whether links under charts/ lead back, or to the same charts over and over.
type hasEndlessSubcharts string

func (dir hasEndlessSubcharts) Answer(r *load.Reader) bool {
	charts := []string{string(dir)}
	for i := 0; i < len(charts) && len(charts) <= limits.Subcharts; i++ {
		holder := path.Join(charts[i], "charts")
		for _, entry := range r.ListAll(holder) {
			if entry.Dir && isSubchartEntry(entry.Name, true) {
				charts = append(charts, r.Real(path.Join(holder, entry.Name)))
			}
		}
	}
	return len(charts) > limits.Subcharts
}

// resolveDependency looks for a dependency of which charts/ has no copy that fits. What a published chart
// brings along always does.
func (r *chartReading) resolveDependency(c *localChart, dependency *chart.Dependency) {
	vendored := c.childFor(dependency)
	if vendored != nil && (c.packed || graph.IsFetched(c.path) || !isRemote(dependency) ||
		remote.Fits(dependency.Version, vendored.metadata.Version)) {
		return
	}
	ref, sibling := r.refOf(c, dependency), path.Join(path.Dir(c.path), dependency.Name)
	if found, ok := r.Resolve(ref); ok {
		r.addChartAt(c, found)
	} else if vendored != nil {
		r.Substitute(ref, vendored.path)
	} else if !c.packed && r.isSourceOf(sibling, dependency) {
		r.addChartAt(c, sibling)
	}
}

func isRemote(dependency *chart.Dependency) bool {
	return dependency.Repository != "" && !strings.HasPrefix(dependency.Repository, "file://")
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
	gap := load.RemoteGap(c.placeOf(dependency), "chart dependency", r.refOf(c, dependency))
	gap.Fix += ", or run helm dependency build"
	return gap
}

func (c *localChart) placeOf(dependency *chart.Dependency) graph.Location {
	at := c.at(ChartFile, 1)
	for _, listed := range c.described.Get("dependencies").Items() {
		if listed.Get("name").Text() == dependency.Name && listed.Get("alias").Text() == dependency.Alias {
			at = c.at(ChartFile, listed.Line())
		}
	}
	return at
}

// anyVersion matches a constraint with no upper bound.
var anyVersion = regexp.MustCompile(`^(\*?|x|latest|>[^<]*)$`)

// checkPinned records a remote dependency that neither its constraint, a lock file nor a copy holds in place.
func (r *chartReading) checkPinned(c *localChart, dependency *chart.Dependency) {
	if c.packed || !isRemote(dependency) || !anyVersion.MatchString(dependency.Version) ||
		c.childFor(dependency) != nil ||
		r.IsFile(path.Join(c.path, "Chart.lock")) || r.IsFile(path.Join(c.path, "requirements.lock")) {
		return
	}
	c.violations = append(c.violations, graph.Violation{
		Code: graph.UnpinnedDependency, Subject: dependency.Name, At: c.placeOf(dependency),
	})
}

// refOf takes the version from the lock file, unless Chart.yaml has moved on from it.
func (r *chartReading) refOf(c *localChart, dependency *chart.Dependency) graph.Ref {
	version := dependency.Version
	for _, name := range []string{"requirements.lock", "Chart.lock"} {
		text, _ := r.Read(path.Join(c.path, name)) // most charts have neither
		lock, _ := ParseValues(text)
		for _, locked := range lock.Get("dependencies").Items() {
			if locked.Get("name").Text() == dependency.Name && !remote.IsExact(dependency.Version) &&
				remote.Fits(dependency.Version, locked.Get("version").Raw()) {
				version = locked.Get("version").Raw()
			}
		}
	}
	ref := Ref(dependency.Repository, dependency.Name, value.NewString(version))
	if alias, isAlias := strings.CutPrefix(dependency.Repository, "@"); isAlias {
		ref.URL = "alias:" + alias
	}
	if !isRemote(dependency) {
		ref.Version = graph.UnknownVersion // there is no host to ask
	}
	return ref
}
