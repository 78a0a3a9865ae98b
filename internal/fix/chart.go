package fix

import (
	"cmp"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A dependency is an entry of a Chart.yaml.
type dependency struct{ Name, Alias, Repository string }

// key is where the parent's values hold the dependency's.
func (d dependency) key() string { return cmp.Or(d.Alias, d.Name) }

func (d dependency) isRemote() bool {
	return d.Repository != "" && !strings.HasPrefix(d.Repository, "file:")
}

// dependencyOf finds the entry for a folder or an archive, such as pg or pg-1.2.0.tgz, among those of a chart.
func (p *planner) dependencyOf(chart, name string) dependency {
	var metadata struct{ Dependencies []dependency }
	_ = yaml.Unmarshal([]byte(p.file(path.Join(chart, "Chart.yaml")).Text), &metadata) // one that is broken is a gap
	for _, each := range metadata.Dependencies {
		version, archived := strings.CutPrefix(name, each.Name+"-")
		if name == each.Name || archived && strings.IndexAny(version, "v0123456789") == 0 {
			return each
		}
	}
	return dependency{Name: name}
}

// parentChart returns the chart in whose folder charts a folder or an archive lies.
func (p *planner) parentChart(name string) (string, bool) {
	parent := path.Dir(path.Dir(name))
	return parent, path.Base(path.Dir(name)) == "charts" && p.Tree.IsFile(path.Join(parent, "Chart.yaml"))
}

// isVendoredChart is true for a copy that the next `helm dependency update` replaces.
func (p *planner) isVendoredChart(dir string) bool {
	parent, isSubchart := p.parentChart(dir)
	return isSubchart && p.dependencyOf(parent, path.Base(dir)).isRemote()
}
