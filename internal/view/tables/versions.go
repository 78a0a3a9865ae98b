package tables

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/view"
)

type artifactItem struct {
	// Kind is "chart", "module" or "package".
	Kind   string `json:"kind"`
	Source string `json:"source"`
	// Version is as it is named. Resolved is what was fetched for a range or a branch.
	Version  string         `json:"version"`
	Resolved string         `json:"resolved,omitempty"`
	At       graph.Location `json:"at"`
}

func describeArtifact(p graph.Artifact) artifactItem {
	kind := p.Kind
	if kind == graph.BicepModule {
		kind = graph.Module
	}
	return artifactItem{string(kind), p.Address(), p.Version, p.Resolved(), p.At}
}

func (p artifactItem) shownVersion() string {
	version := cmp.Or(p.Version, "not pinned")
	if version == graph.UnknownVersion {
		version = "unknown"
	}
	if p.Resolved != "" {
		return p.Resolved + " (" + version + ")"
	}
	return version
}

func artifactFacts(unit *graph.Unit) []fact {
	return lists.Map(unit.Artifacts, func(p graph.Artifact) fact {
		item := describeArtifact(p)
		return fact{Fact: item.Kind, Value: item.shownVersion(), Reason: item.Source, At: item.At}
	})
}

// A use is one artifact in one unit.
type use struct {
	artifactItem
	unit *graph.Unit
}

// sourceKey is equal for the spellings of one address, such as a repository over HTTPS and over SSH.
func (u use) sourceKey() string {
	return u.Kind + " " + source.NormalURL(strings.TrimPrefix(u.Source, "git::"))
}

// VersionsText lists each chart and module with the units that run each of its versions. Those with several
// versions come first.
func VersionsText(w io.Writer, s *view.Selection) error {
	var uses []use
	for _, unit := range s.Shown {
		for _, p := range unit.Artifacts {
			uses = append(uses, use{describeArtifact(p), unit})
		}
	}
	slices.SortStableFunc(uses, func(a, b use) int {
		return cmp.Or(cmp.Compare(a.sourceKey(), b.sourceKey()), compareVersions(b.shownVersion(), a.shownVersion()))
	})
	var mixed, uniform [][][]use
	for _, ofSource := range lists.Group(uses, use.sourceKey) {
		if versions := lists.Group(ofSource, use.shownVersion); len(versions) > 1 {
			mixed = append(mixed, versions)
		} else {
			uniform = append(uniform, versions)
		}
	}
	out := bufio.NewWriter(w)
	for _, versions := range slices.Concat(mixed, uniform) {
		fmt.Fprintln(out, report.Printable(versions[0][0].Kind+" "+versions[0][0].Source))
		for _, alike := range versions {
			fmt.Fprintln(out, report.Printable(fmt.Sprintf("  %-20s %s", alike[0].shownVersion(), whereRun(alike))))
		}
	}
	fmt.Fprintf(out, "%s of charts and modules in %s; %s with several versions.\n",
		prose.Count(len(mixed)+len(uniform), "source"), prose.Count(len(s.Shown), "unit"), prose.Number(len(mixed)))
	return out.Flush()
}

// compareVersions puts 1.10 after 1.9, and what is no version number before both.
func compareVersions(a, b string) int {
	parse := func(text string) *semver.Version {
		first, _, _ := strings.Cut(text, " (")
		if version, err := semver.NewVersion(first); err == nil {
			return version
		}
		return &semver.Version{}
	}
	return cmp.Or(parse(a).Compare(parse(b)), cmp.Compare(a, b))
}

// whereRun names the first few units, each with the variants, clusters or environments that run the version.
func whereRun(uses []use) string {
	const maxUnits, maxCopies = 3, 6
	return prose.List(lists.Map(lists.Group(uses, func(u use) string { return u.unit.Name }),
		func(copies []use) string {
			places := view.Tally{}
			for _, each := range copies {
				places.Add(cmp.Or(copyOf(each.unit), each.unit.Environment.Value), 1)
			}
			if len(places) == 0 {
				return copies[0].unit.Name
			}
			return copies[0].unit.Name + " (" + prose.List(slices.Sorted(maps.Keys(places)), maxCopies) + ")"
		}), maxUnits)
}
