package who

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
)

// A StoreList holds every resource that is owned and holds data. Those that an ordinary change can delete come first.
type StoreList struct {
	Version   int        `json:"version"`
	Resources []Resource `json:"resources"`
	// Unread lists the modules and releases that were not read, and whose name or values suggest data.
	Unread []Resource `json:"unread"`
	// Gaps counts the places that could not be read, any of which may hide more.
	Gaps int `json:"gaps"`
}

// Stores lists the data stores that have an owner for which within holds.
func Stores(g *graph.Graph, faults []analyzers.Fault, within func(path string) bool) *StoreList {
	a := newAsker(g, faults)
	list := &StoreList{Version: version, Resources: []Resource{}, Unread: []Resource{}}
	var closed []Resource
	for _, r := range g.Resources() {
		owners := lists.Filter(r.Edges, func(edge *graph.Edge) bool {
			return edge.Verb == graph.Owns && (edge.Stateful || edge.Unseen == graph.VolumeInValues) &&
				concerns(g, edge, within)
		})
		if len(owners) == 0 {
			continue
		}
		switch store := a.describe(r, a.index.Declarations(r)); {
		case !store.Stateful:
			list.Unread = append(list.Unread, store)
		case store.isDeletable():
			list.Resources = append(list.Resources, store)
		default:
			closed = append(closed, store)
		}
	}
	list.Resources = append(list.Resources, closed...)
	list.Gaps = len(report.DistinctGaps(lists.Filter(g.Gaps(), func(gap graph.Gap) bool {
		unit := g.Unit(gap.Unit)
		return within(gap.At.Path) || unit != nil && within(unit.Path)
	})))
	return list
}

func (r Resource) isDeletable() bool {
	return slices.ContainsFunc(r.Owners, func(d Declaration) bool { return d.DeletedBy != "" })
}

// WriteText writes each store's owners and guards, under a heading that says whether it can be deleted.
func (l *StoreList) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	deletable := lists.Filter(l.Resources, Resource.isDeletable)
	writeStores(out, "An ordinary change can delete", deletable)
	writeStores(out, "No ordinary change deletes", l.Resources[len(deletable):])
	writeStores(out, "Not read, and likely to hold data", l.Unread)
	summary := prose.Count(len(l.Resources), "data store")
	if len(l.Resources) > 0 {
		summary += ", of which an ordinary change can delete " + prose.Number(len(deletable))
	}
	if l.Gaps > 0 {
		summary += ". " + prose.Count(l.Gaps, "gap") + " may hide more (ownlint check --gaps)"
	}
	fmt.Fprintln(out, summary+".")
	return out.Flush()
}

func writeStores(out io.Writer, heading string, stores []Resource) {
	if len(stores) == 0 {
		return
	}
	fmt.Fprintf(out, "%s (%s):\n", heading, prose.Number(len(stores)))
	for _, store := range stores {
		fmt.Fprintln(out, " ", report.Printable(store.Resource+aside(slices.Clone(store.Scope))))
		for _, owner := range store.Owners {
			for _, line := range owner.storeLines(store.Stateful) {
				fmt.Fprintln(out, "   ", report.Printable(line))
			}
		}
	}
	fmt.Fprintln(out)
}

func (d Declaration) storeLines(read bool) []string {
	at := graph.FirstOwn(d.Locations, d.Locations[0])
	owner := d.unit.String()
	if d.Environment != d.unit.Variant {
		owner += aside([]string{d.Environment})
	}
	lines := []string{"owned by " + owner + ", at " + at.String()}
	switch {
	case len(d.Guards) > 0:
		lines = append(lines, "guarded by "+strings.Join(d.Guards, ", "))
	case read && d.DeletedBy == "":
		lines = append(lines, "no guard of its own")
	}
	if read && d.DeletedBy != "" {
		lines = append(lines, "open: "+d.DeletedBy)
	}
	return lines
}
