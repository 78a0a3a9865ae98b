//go:build unix

package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestIndexListsACommitAsItsTreesDo(t *testing.T) {
	dir, first := committed(t, map[string]string{
		"top": "1", "sub/edited": "1", "sub/gone": "1", "sub/becomes a folder": "1", "sub/deep/kept": "1",
		"sub/disputed": "1", "sub/flagged": "1", "sub/forgotten": "1",
	})
	if err := os.Symlink("edited", filepath.Join(dir, "sub/link")); err != nil {
		t.Fatal(err)
	}
	git(t, dir, "add", "sub/link")
	git(t, dir, "update-index", "--add", "--cacheinfo", "160000,"+first+",sub/module")
	git(t, dir, "commit", "--message", "second")
	second, blob := git(t, dir, "rev-parse", "HEAD"), git(t, dir, "rev-parse", "HEAD:sub/link")
	stages := gitCommand(dir, "update-index", "--index-info")
	stages.Stdin = strings.NewReader(strings.Join([]string{
		"100755 " + blob + "\tsub/edited", "100644 " + blob + "\tsub/becomes a folder/file",
		"160000 " + second + "\tsub/module", "0 " + blob + "\tsub/gone", "0 " + blob + "\tsub/forgotten",
		"0 " + blob + "\tsub/disputed", "100644 " + blob + " 2\tsub/disputed", "100644 " + blob + " 3\tsub/disputed", "",
	}, "\n"))
	if output, err := stages.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	git(t, dir, "add", "--intent-to-add", "sub/forgotten")
	git(t, dir, "update-index", "--skip-worktree", "sub/flagged")
	git(t, dir, "config", "diff.ignoreSubmodules", "all")
	byName := func(a, b listed) int { return strings.Compare(a.name, b.name) }
	for _, root := range []string{dir, filepath.Join(dir, "sub")} {
		for _, commit := range []string{first, second} {
			disk := newDiskStore(root)
			disk.useIndex()
			got, err := disk.listCommit(commit)
			want, _ := listCommit(root, commit)
			slices.SortFunc(got, byName)
			slices.SortFunc(want, byName)
			if err != nil || disk.index().all == nil || len(want) < 7 || !slices.Equal(got, want) {
				t.Errorf("in %s: %v\ngot  %v\nwant %v", root, err, got, want)
			}
		}
	}
}
