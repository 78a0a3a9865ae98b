package lint

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/atomicfile"
	"github.com/ownlint/ownlint/internal/fix"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/workspace"
)

// A Fix is the edits that cure one finding, or the reason why there are none.
type Fix = fix.Fix

// Fixes returns the fixes for some of the result's findings, each tried on an overlay. It is empty once ctx is done.
func (r *Result) Fixes(ctx context.Context, findings []analyzers.Finding) []Fix {
	plan, _ := r.planFixes(ctx, findings) // only ctx can make it fail
	return plan.Fixes
}

func (r *Result) planFixes(ctx context.Context, findings []analyzers.Finding) (fix.Plan, error) {
	wanted := map[string]bool{}
	for _, finding := range findings {
		wanted[finding.Fingerprint] = true
	}
	var faults []analyzers.Fault
	for _, ofOne := range analyzers.ByFinding(r.Faults) {
		if wanted[analyzers.Merge(ofOne)[0].Fingerprint] {
			faults = append(faults, ofOne...)
		}
	}
	return fix.Make(ctx, fix.Checked{
		State: r.state(), Tree: r.Workspace.Tree, Try: r.try,
		IsOwn: func(name string) bool { return r.ownPath(name) != "" },
	}, faults)
}

// mayFix is a guess that costs no trial.
func (r *Result) mayFix() bool {
	return slices.ContainsFunc(r.Faults, func(fault analyzers.Fault) bool {
		return fault.Severity > analyzers.Note && len(fault.Repairs()) > 0
	})
}

func (r *Result) state() fix.State { return fix.State{Graph: r.Head.Graph, Faults: r.unfiltered} }

func (r *Result) try(ctx context.Context, files map[string][]byte) (fix.State, error) {
	request := r.overlaid(files)
	request.NewOnly, request.UseBaseline, request.WholeRoot, request.FindingsOnly = false, false, true, true
	trial, err := Run(ctx, request)
	if err != nil {
		return fix.State{}, err
	}
	defer trial.Close()
	return trial.state(), nil
}

// overlaid returns the request with some more files in the place of those on disk. All such requests share a session,
// which starts from the cache as this run leaves it.
func (r *Result) overlaid(files map[string][]byte) Request {
	if r.request.Session == nil {
		r.Workspace.SaveCache()
		r.request.Session = &workspace.Session{}
	}
	request := r.request
	piped, _ := r.Workspace.Tree.ReadRaw(workspace.StdinName) // which need not have been read
	request.Stdin = bytes.NewReader(piped)
	request.Fetch, request.Progress, request.Overlay = nil, nil, map[string][]byte{}
	maps.Copy(request.Overlay, r.request.Overlay)
	for name, data := range files {
		request.Overlay[r.ownPath(name)] = data
	}
	return request
}

// ownPath returns the place on disk of a file in a root. It is "" for one in a submodule or another repository.
func (r *Result) ownPath(name string) string {
	root := r.Workspace.Tree.RootOf(name)
	i := slices.IndexFunc(r.Workspace.Mounts, func(mount source.Mount) bool { return mount.Path == root })
	if i < 0 || r.Workspace.Mounts[i].Library || !source.Within(root, name) || graph.IsFetched(name) {
		return ""
	}
	top, below := r.Workspace.Mounts[i].Dir, source.Relative(root, name)
	for dir := source.Dir(below); dir != "."; dir = source.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(top, filepath.FromSlash(dir), ".git")); err == nil {
			return ""
		}
	}
	return filepath.Join(top, filepath.FromSlash(below))
}

// A Repaired is the work tree as it would be with all fixes made.
type Repaired struct {
	// Result is the check of that tree. Its report holds the fixes, and the reasons for those that are not made.
	*Result
	// Proposed holds the fixes for the findings of the files as they are.
	Proposed []Fix

	origin *Result
	// before and after hold the files that change, nil where there is none.
	before, after map[string][]byte
	moves         []graph.FileMove
}

// maxRounds is more than it takes: a guard can make an exception stale, and removing that makes nothing.
const maxRounds = 4

// Repair makes the fixes for the findings of a severity or above, on an overlay, until none is left. Close the
// outcome after use.
func (r *Result) Repair(ctx context.Context, least analyzers.Severity) (*Repaired, error) {
	repaired := &Repaired{Result: r, origin: r, before: map[string][]byte{}, after: map[string][]byte{}}
	var made []Fix
	for round := 1; ; round++ {
		now := repaired.Result
		plan, err := now.planFixes(ctx, now.AtLeast(least))
		if err != nil {
			return nil, err
		}
		if now == r {
			repaired.Proposed = plan.Fixes
		}
		if len(plan.Files) == 0 || round > maxRounds {
			now.Fixed, now.Report.Fixes = made, plan.Fixes
			return repaired, nil
		}
		made = append(made, lists.Filter(plan.Fixes, func(each Fix) bool { return !each.IsEmpty() })...)
		for name, data := range plan.Files {
			if _, known := repaired.before[name]; !known {
				repaired.before[name] = plan.Saved[name]
			}
			repaired.after[name] = data
		}
		repaired.moves = append(repaired.moves, plan.Moves...)
		if repaired.Result, err = Run(ctx, now.overlaid(plan.Files)); err != nil {
			return nil, err
		}
		if now != r {
			now.Close()
		}
	}
}

// Close leaves open the result that was repaired.
func (r *Repaired) Close() {
	if r.Result != r.origin {
		r.Result.Close()
	}
}

// Diff returns all edits as a unified diff, with paths from the top of the repository.
func (r *Repaired) Diff() string {
	var diff bytes.Buffer
	shown := repositoryPaths(r.Workspace)
	for _, name := range slices.Sorted(maps.Keys(r.before)) {
		to := name
		if i := slices.IndexFunc(r.moves, func(move graph.FileMove) bool { return move.From == name }); i >= 0 {
			to = r.moves[i].To
		}
		if r.before[name] != nil {
			diff.WriteString(fix.Diff(shown(name), shown(to), r.before[name], r.after[to]))
		}
	}
	return diff.String()
}

// Write replaces each file in one step. It writes none if any has changed since it was read. The next run finds the
// edited units in the cache.
func (r *Repaired) Write() error {
	names := slices.Sorted(maps.Keys(r.after))
	for _, name := range names {
		now, err := os.ReadFile(r.ownPath(name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) || !bytes.Equal(now, r.before[name]) {
			return fmt.Errorf("%s has changed since it was checked, so no file was edited; run the command again", name)
		}
	}
	if len(names) > 0 {
		defer r.request.Session.Save()
	}
	// A file that moves is there under its new name before the old one goes.
	var removed []string
	for _, name := range names {
		if r.after[name] == nil {
			removed = append(removed, r.ownPath(name))
			continue
		}
		if err := os.MkdirAll(filepath.Dir(r.ownPath(name)), 0o777); err != nil {
			return err
		}
		if err := atomicfile.Write(r.ownPath(name), r.after[name]); err != nil {
			return err
		}
	}
	return errors.Join(lists.Map(removed, os.Remove)...)
}
