// Package snapshot writes a graph as JSON, and reads it back in another repository's run.
package snapshot

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/source"
)

// version changes only when a field goes or changes its meaning. Readers ignore fields that they do not know.
const version = 1

// A Snapshot is the JSON form of a graph.
type Snapshot struct {
	Version    int        `json:"version"`
	Repository Repository `json:"repository"`
	// Partial is true when paths or flags left something out. Such a snapshot cannot be joined.
	Partial   bool       `json:"partial,omitempty"`
	Layers    []Layer    `json:"layers"`
	Units     []Unit     `json:"units"`
	Resources []Resource `json:"resources"`
	Edges     []Edge     `json:"edges"`
	Links     []Link     `json:"links"`
	Gaps      []Gap      `json:"gaps"`
	Policy    Policy     `json:"policy,omitzero"`
}

// A Repository says where a graph comes from.
type Repository struct {
	Name string `json:"name"`
	// URL is the origin's address, as source.NormalURL spells it, followed by the root's folder in it.
	URL string `json:"url,omitempty"`
}

// A Resource is one node.
type Resource struct {
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Display string `json:"display"`
}

// A Link sums up why one unit, or one layer, stands in a relation to another.
type Link struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Verb  string `json:"verb"`
	Count int    `json:"count"`
}

// Of returns the snapshot of a graph, without links.
func Of(g *graph.Graph, repository Repository) *Snapshot {
	return &Snapshot{
		Version: version, Repository: repository, Links: []Link{},
		Layers: lists.Map(g.Layers(), func(l graph.Layer) Layer { return Layer(l) }),
		Units:  lists.Map(g.Units(), unitOf),
		Resources: lists.Map(g.Resources(), func(r *graph.Resource) Resource {
			return Resource{r.Key().ID(), r.Key().Kind, r.Key().Name.String(), r.String()}
		}),
		Edges: lists.Map(g.Edges(), func(edge *graph.Edge) Edge { return edgeOf(g, edge) }),
		Gaps:  lists.Map(g.Gaps(), gapOf),
	}
}

// A Layer is one group of units.
type Layer struct {
	Name     string `json:"name"`
	Declared bool   `json:"declared"`
}

// A Gap also has the fields of a report's gap.
type Gap struct {
	Path      string         `json:"path"`
	Line      int            `json:"line"`
	Reason    string         `json:"reason"`
	At        graph.Location `json:"at"`
	Cause     string         `json:"cause"`
	Source    string         `json:"source,omitempty"`
	Fix       string         `json:"fix,omitempty"`
	Unit      string         `json:"unit,omitempty"`
	Address   string         `json:"address,omitempty"`
	ValueOnly bool           `json:"valueOnly,omitempty"`
}

func gapOf(g graph.Gap) Gap {
	return Gap{g.At.Path, g.At.Line, g.Reason(), g.At, g.Cause, g.Source, g.Fix, g.Unit, g.Address, g.ValueOnly}
}

func (g Gap) model() graph.Gap {
	return graph.Gap{
		At: g.At, Cause: g.Cause, Source: g.Source, Fix: g.Fix, Unit: g.Unit, Address: g.Address,
		ValueOnly: g.ValueOnly,
	}
}

// RepositoryAt names the root in a folder after its origin, so that every checkout gives the same
// name, or else after the folder.
func RepositoryAt(dir string) Repository {
	origin, _ := source.Git(dir, "config", "--get", "remote.origin.url")
	url := source.NormalURL(string(origin))
	if len(origin) == 0 || strings.HasPrefix(url, "/") || strings.HasPrefix(url, ".") {
		return Repository{Name: filepath.Base(dir)}
	}
	folder, _ := source.Git(dir, "rev-parse", "--show-prefix")
	url = path.Join(url, strings.TrimSpace(string(folder)))
	return Repository{Name: path.Base(url), URL: url}
}
