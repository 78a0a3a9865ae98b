package workspace

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

// A Base is the roots as they were where the current branch left another revision.
type Base struct {
	// Tree is nil until the base is loaded, so that the work tree need not wait for git to list it.
	Tree *source.Tree
	list func() error
	// Commit is the merge base in the first root. It is empty before a repository's first commit.
	Commit string
	// commits holds that of each root.
	commits map[string]string
	// loaded is the graph under config, which a session keeps.
	config *rules.Config
	loaded atomic.Pointer[Loaded]
}

// Close ends the processes that read the base.
func (b *Base) Close() {
	if b.Tree != nil {
		b.Tree.Close()
	}
}

// OpenBase finds the merge base of a revision and HEAD. It changes neither work tree nor index. Close
// the base after use.
func (w *Workspace) OpenBase(revision string) (*Base, error) {
	w.inputs.Comparing = true
	if w.bases == nil {
		return w.openBase(revision)
	}
	if kept, ok := w.bases.Load(revision); ok {
		return kept.(*Base), nil
	}
	base, err := w.openBase(revision)
	if err == nil {
		w.bases.Store(revision, base)
	}
	return base, err
}

func (w *Workspace) openBase(revision string) (*Base, error) {
	commits := map[string]string{}
	base := &Base{commits: commits, config: w.Config}
	for i, mount := range w.Mounts {
		if mount.Library {
			continue
		}
		commit, err := mergeBase(mount.Dir, revision)
		if err != nil {
			if mount.Path != "." {
				err = fmt.Errorf("%s: %w", mount.Path, err)
			}
			return nil, fmt.Errorf("--base %s: %w", revision, err)
		}
		commits[mount.Path] = commit
		if i == 0 {
			base.Commit = commit
		}
	}
	base.list = sync.OnceValue(func() (err error) {
		base.Tree, err = w.Tree.AtRevision(commits)
		return err
	})
	return base, nil
}

func mergeBase(dir, revision string) (string, error) {
	git := func(args ...string) (string, error) {
		output, err := source.Git(dir, args...)
		return strings.TrimSpace(string(output)), err
	}
	if commit, err := git("merge-base", "--end-of-options", revision, "HEAD"); err == nil {
		return commit, nil
	}
	shallow, err := git("rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", fmt.Errorf("comparing revisions needs a git repository: %w", err)
	}
	_, headErr := git("rev-parse", "--verify", "HEAD")
	commit, revisionErr := git("rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	switch {
	case headErr != nil && revision == "HEAD":
		return "", nil
	case headErr != nil && revisionErr == nil:
		return commit, nil
	case shallow == "true":
		return "", fmt.Errorf("this clone is shallow and lacks the merge base; run `git fetch --unshallow origin %s`, "+
			"or check out with fetch-depth: 0 on GitHub or GIT_DEPTH: 0 on GitLab", branchToFetch(revision))
	case revisionErr == nil:
		return "", fmt.Errorf("%s and HEAD have no commit in common", revision)
	}
	if _, err := git("rev-parse", "--verify", "--end-of-options", "origin/"+revision); err == nil {
		return "", fmt.Errorf("unknown revision; did you mean origin/%s?", revision)
	}
	return "", fmt.Errorf("unknown revision; if it is a branch, run `git fetch origin %s`", branchToFetch(revision))
}

// branchToFetch returns a refspec that makes a revision's name resolve afterwards.
func branchToFetch(revision string) string {
	if branch, remote := strings.CutPrefix(revision, "origin/"); remote {
		return branch + ":refs/remotes/origin/" + branch
	}
	if strings.ContainsAny(revision, "~^@") || strings.Trim(revision, "0123456789abcdef") == "" || revision == "HEAD" {
		return "HEAD"
	}
	return revision + ":" + revision
}
