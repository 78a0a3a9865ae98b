package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/graphtest"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/view"
)

func arrowsOf(p *view.Picture) []string {
	var arrows []string
	for _, a := range p.Arrows {
		kinds := lists.Map(a.Kinds(), func(kind view.Kind) string { return string(kind) })
		arrows = append(arrows, strings.TrimSpace(fmt.Sprint(a.From.Title, " ", strings.Join(kinds, ","), " ",
			a.To.Title, " ", strings.Join(slices.Sorted(slices.Values(a.Faults.Names())), ","))))
	}
	slices.Sort(arrows)
	return arrows
}

func TestArrowsAtEachLevel(t *testing.T) {
	for _, test := range []struct {
		name     string
		services int
		filter   view.Filter
		level    view.Level
		want     []string
	}{
		{"few units stay apart", 1, view.Filter{}, view.UnitLevel, []string{
			"apps/billing conflicts infra/storage multi-owner",
			"apps/billing mutates infra/prod/network reverse-mutation",
			"clusters/main deploys service-0", "service-0 reads infra/prod/network",
		}},
		{"copies and crowds fold", 500, view.Filter{}, view.UnitLevel, []string{
			"apps/billing conflicts infra/storage multi-owner", "apps/billing mutates infra/*/network reverse-mutation",
			"clusters/main deploys services/*", "services/* reads infra/*/network",
		}},
		{"layers", 3, view.Filter{}, view.LayerLevel, []string{
			"control-plane deploys runtime", "runtime mutates,reads,conflicts substrate multi-owner,reverse-mutation",
		}},
		{"around a resource", 3, view.Filter{Focus: "ledger", Depth: 1}, view.ResourceLevel, []string{
			"apps/billing owns ledger multi-owner", "infra/storage owns ledger multi-owner",
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := arrowsOf(graphtest.Platform(test.services).Select(t, test.filter).Picture(test.level, false))
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFoldingFitsAScreenAndLosesNoUnit(t *testing.T) {
	b := graphtest.Platform(300)
	layers := []string{"substrate", "control-plane", "product-api", "runtime", ""}
	for i := range 900 {
		unit := b.Unit([]string{"terraform", "helm", "argocd"}[i%3], layers[i%5],
			fmt.Sprintf("team-%d/area-%d/unit-%d", i%7, i%11, i))
		b.Edge(unit, graph.Owns, "aws_sqs_queue", fmt.Sprint(i))
		b.Edge(unit, graph.Reads, "aws_sqs_queue", fmt.Sprint(i*i%900))
	}
	selection := b.Select(t, view.Filter{})
	picture := selection.Picture(view.UnitLevel, false)
	rows, units := 0, 0
	for _, band := range picture.Bands {
		rows += (len(band.Nodes) + view.Columns - 1) / view.Columns
		for _, node := range band.Nodes {
			units += node.Count
		}
	}
	if rows > view.Rows || len(picture.Arrows) > 2*view.Rows*view.Columns || units != len(selection.Shown) {
		t.Errorf("%d rows and %d arrows hold %d of %d units", rows, len(picture.Arrows), units, len(selection.Shown))
	}
	if notes := strings.Join(picture.Notes, "\n"); !strings.Contains(notes, "like units folded into") {
		t.Errorf("the notes do not say what is folded: %s", notes)
	}
	if nodes := len(selection.Picture(view.ResourceLevel, false).Nodes()); nodes > 100 {
		t.Errorf("the resource level has %d nodes", nodes)
	}
	if nodes := len(selection.Picture(view.UnitLevel, true).Nodes()); nodes != units {
		t.Errorf("unfolded, %d units have %d nodes", units, nodes)
	}
}

func TestSelect(t *testing.T) {
	atlas := graphtest.Platform(1).Atlas()
	for _, test := range []struct {
		filter view.Filter
		want   string
	}{
		{view.Filter{Focus: "infra/storage"}, "infra/storage"},
		{view.Filter{Focus: "infra/storage", Depth: 1}, "apps/billing infra/storage"},
		{view.Filter{Focus: "infra/storage", Depth: 2}, "apps/billing infra/prod/network infra/storage"},
		{view.Filter{Focus: "infra"}, "infra/dev/network infra/prod/network infra/storage"},
		{view.Filter{Layers: []string{"substrate"}, Environments: []string{"Production"}}, "infra/prod/network"},
		{view.Filter{Within: func(path string) bool { return strings.HasPrefix(path, "apps") }}, "apps/billing"},
		{
			view.Filter{Focus: "ledgr"},
			`nothing to show: no unit or resource is called "ledgr"; did you mean aws_s3_bucket/ledger?`,
		},
		{
			view.Filter{Layers: []string{"runtim"}},
			`nothing to show: no unit is in layer "runtim"; did you mean "runtime"?`,
		},
		{
			view.Filter{Layers: []string{"runtime"}, Environments: []string{"dev"}},
			"nothing to show: of the 2 selected units in layer runtime, none is in environment dev",
		},
		{
			view.Filter{Within: func(string) bool { return false }},
			"nothing to show: none of the 6 units lies under the given paths",
		},
	} {
		var got []string
		if selection, err := atlas.Select(test.filter); err != nil {
			got = append(got, err.Error())
		} else {
			for _, unit := range selection.Shown {
				got = append(got, unit.Path)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != test.want {
			t.Errorf("%+v gives %q, want %q", test.filter, got, test.want)
		}
	}
}

func TestArrowsThatAreLeftOutAreCounted(t *testing.T) {
	b := &graphtest.Builder{}
	var earlier []graph.Dependency
	for i := range 10 {
		unit := b.Unit("flux", "runtime", fmt.Sprint("step-", i))
		unit.Needs, earlier = earlier, append(slices.Clip(earlier), graph.Dependency{Unit: unit.ID})
	}
	picture := b.Select(t, view.Filter{}).Picture(view.UnitLevel, false)
	if len(picture.Arrows) > 0 || len(picture.Notes) != 1 ||
		!strings.HasPrefix(picture.Notes[0], "Left out: 45 arrows of “waits for”") {
		t.Errorf("%d arrows, with the notes %q", len(picture.Arrows), picture.Notes)
	}
}

func TestWaitingYieldsToStrongerArrows(t *testing.T) {
	b := &graphtest.Builder{}
	root, reader, waiter := b.Unit("flux", "runtime", "root"), b.Unit("flux", "runtime", "reader"),
		b.Unit("flux", "runtime", "waiter")
	waiter.Parent = root.ID
	reader.Needs = []graph.Dependency{{Unit: root.ID}, {Unit: root.ID, Outputs: []string{"id"}}}
	waiter.Needs = []graph.Dependency{{Unit: root.ID}, {Unit: reader.ID}}
	want := []string{"reader reads root", "root deploys waiter", "waiter follows reader"}
	if diff := cmp.Diff(want, arrowsOf(b.Select(t, view.Filter{}).Picture(view.UnitLevel, false))); diff != "" {
		t.Error(diff)
	}
}

func TestNodesNameTheirDataStores(t *testing.T) {
	b := &graphtest.Builder{}
	unit := b.Unit("terraform", "substrate", "infra")
	for i := range 100 {
		b.Edge(unit, graph.Owns, "aws_route", fmt.Sprint(i))
	}
	for _, name := range []string{"logs", "assets"} {
		b.Edge(unit, graph.Owns, "aws_s3_bucket", name).Stateful = true
	}
	b.Edge(unit, graph.Owns, "aws_db_instance", "orders").Stateful = true
	node := b.Select(t, view.Filter{}).Picture(view.LayerLevel, false).Nodes()[0]
	want := [][]string{{"aws_s3_bucket ×2", "aws_db_instance/orders"}, {"aws_route"}}
	if diff := cmp.Diff(want, [][]string{node.Stores, node.Holds}); diff != "" {
		t.Error(diff)
	}
}
