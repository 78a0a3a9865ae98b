package workspace

import (
	"context"
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/discover"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
)

// A Loaded is a graph with what went into it.
type Loaded struct {
	*graph.Graph
	// Files counts the files that the units of the work tree have read.
	Files int
	// Skipped lists the example and test folders that hold infrastructure code and were not read.
	Skipped []string
	// Places lists the files that units and edges point into, sorted.
	Places func() []string
	// Planned is true when a plan or a preview speaks of some edge.
	Planned bool
	// Digest is equal for equal graphs under one configuration. It is "" where that is not known.
	Digest string
}

// Load builds the graph of the work tree.
func (w *Workspace) Load(ctx context.Context) (Loaded, error) {
	inputs := w.inputs
	inputs.Tree = w.Tree
	session := load.NewSession(ctx, inputs)
	loaded, err := w.build(ctx, session)
	if err != nil {
		return Loaded{}, err
	}
	files := slices.Concat(lists.Map(loaded.Units(), func(unit *graph.Unit) []string { return unit.Files })...)
	loaded.Files = len(lists.Distinct(files))
	for _, dir := range session.SkippedFolders() {
		isDeployed := func(unit *graph.Unit) bool { return source.Within(dir, unit.Path) }
		if w.InFocus(dir) && !slices.ContainsFunc(loaded.Units(), isDeployed) {
			loaded.Skipped = append(loaded.Skipped, dir)
		}
	}
	return loaded, nil
}

// LoadBase builds the graph of the same roots at the base. Plans and piped input describe the work tree,
// so they are left out.
func (w *Workspace) LoadBase(ctx context.Context, base *Base) (Loaded, error) {
	if err := base.list(); err != nil {
		return Loaded{}, err
	}
	lasts := w.bases != nil && w.Config == base.config
	if kept := base.loaded.Load(); kept != nil && lasts {
		return *kept, nil
	}
	inputs := w.inputs
	inputs.Tree, inputs.Plans, inputs.Stdin = base.Tree, nil, ""
	loaded, err := w.build(ctx, load.NewSession(ctx, inputs))
	if err == nil && lasts {
		base.loaded.Store(&loaded)
	}
	return loaded, err
}

func (w *Workspace) build(ctx context.Context, session *load.Session) (Loaded, error) {
	results, err := discover.Run(ctx, session, w.progress)
	if err != nil {
		return Loaded{}, err
	}
	var gaps []graph.Gap
	if !session.OnlyStdin {
		gaps = lists.Filter(session.Gaps(), func(gap graph.Gap) bool { return !w.Config.Excludes(gap.At.Path) })
	}
	failures := w.explainFailures(results)
	for _, result := range results {
		result.Unit.Files = result.Files()
	}
	for _, s := range w.joined {
		joined, unowned := s.Results()
		results, gaps = append(results, joined...), append(gaps, unowned...)
	}
	digest := ""
	if w.inputs.Store != nil && len(w.joined) == 0 {
		digest = load.DigestOf(results, slices.Concat(gaps, failures))
	}
	loaded := Loaded{Digest: digest, Graph: discover.Join(results, w.Config, gaps...)}
	loaded.Places = sync.OnceValue(func() []string { return placesIn(results) })
	loaded.Planned = slices.ContainsFunc(results, func(result *load.Result) bool { return result.Traits.Planned })
	return loaded, nil
}

func placesIn(results []*load.Result) []string {
	var files []string
	for _, result := range results {
		unit := result.Unit
		files = append(files, unit.At.Path)
		for _, at := range unit.Via {
			files = append(files, at.Path)
		}
		if unit.State != nil {
			files = append(files, unit.State.At.Path)
		}
		for _, violation := range unit.Violations {
			files = append(files, violation.At.Path)
		}
		for _, need := range unit.Needs {
			files = append(files, need.At.Path)
		}
		files = append(files, result.Traits.Places...)
	}
	files = slices.DeleteFunc(lists.Distinct(files), func(file string) bool { return file == "" })
	slices.Sort(files)
	return files
}
