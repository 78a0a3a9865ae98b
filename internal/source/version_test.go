//go:build unix

package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var longAgo = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	output, err := Git(dir, append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(output))
}

// rewrite keeps the file's time, and waits until the clock of the file system has moved on.
func rewrite(t *testing.T, file, text string) {
	t.Helper()
	for before := stampOf(file); stampOf(file).changed == before.changed; {
		if os.WriteFile(file, []byte(text), 0o644) != nil || os.Chtimes(file, longAgo, longAgo) != nil {
			t.Fatal("could not write ", file)
		}
	}
}

// committed runs each of the settings before it commits the files.
func committed(t *testing.T, files map[string]string, settings ...[]string) (dir, commit string) {
	t.Helper()
	dir = layOut(t, files)
	git(t, dir, "init")
	for name, text := range files {
		rewrite(t, filepath.Join(dir, name), text)
	}
	for _, setting := range settings {
		git(t, dir, append([]string{"config"}, setting...)...)
	}
	git(t, dir, "add", "--all")
	git(t, dir, "commit", "--message", "base")
	return dir, git(t, dir, "rev-parse", "HEAD")
}

func bothSides(t *testing.T, dir, commit string) (work, base *Tree) {
	t.Helper()
	work, _ = OpenIndexed([]Mount{{Path: ".", Dir: dir}})
	base, err := work.AtRevision(map[string]string{".": commit})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(base.Close)
	return work, base
}

func TestEditThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	dir, commit := committed(t, map[string]string{"a b/edited": "one", "a b/kept": "one"},
		[]string{"core.trustctime", "false"}) // so that git itself sees no edit
	rewrite(t, filepath.Join(dir, "a b/edited"), "two")
	work, base := bothSides(t, dir, commit)
	kept, known := work.KnownVersion("a b/kept")
	if !known || base.Differs(work, "a b/kept") {
		t.Error("the index does not speak for the file that was left alone")
	}
	if text, _ := base.Read("a b/edited"); string(text) != "one" || !base.Differs(work, "a b/edited") {
		t.Errorf("the base has %q", text)
	}
	if work.Version("a b/edited") == kept || base.Version("a b/edited") != kept {
		t.Errorf("the versions are %q and %q, and were %q", work.Version("a b/edited"), base.Version("a b/edited"),
			kept)
	}
}

func TestFilteredFileIsReadAsItIsCheckedOut(t *testing.T) {
	dir, commit := committed(t, map[string]string{
		".gitattributes": "secret filter=swap\n", "secret": "ab", "plain": "ba",
	},
		[]string{"filter.swap.clean", "tr ab ba"}, []string{"filter.swap.smudge", "tr ab ba"})
	work, base := bothSides(t, dir, commit)
	if work.Version("secret") == work.Version("plain") {
		t.Error("two texts have one version, as they have one blob")
	}
	if text, _ := base.Read("secret"); string(text) != "ab" {
		t.Errorf("the base has %q", text)
	}
}

func TestFileThatChangesDuringARunMakesTheTreeStale(t *testing.T) {
	dir, commit := committed(t, map[string]string{"kept": "one", "edited": "one"})
	work, _ := bothSides(t, dir, commit)
	work.Version("edited")
	rewrite(t, filepath.Join(dir, "edited"), "two")
	for _, name := range []string{"kept", "edited"} {
		if _, _ = work.Read(name); work.IsStale() != (name == "edited") {
			t.Errorf("after reading %s, stale is %t", name, work.IsStale())
		}
	}
}

func TestOverlayLeavesTheTreeAndItsRevisionsAlone(t *testing.T) {
	dir, commit := committed(t, map[string]string{"a/file": "disk", "a/gone": ""})
	disk, _ := bothSides(t, dir, commit)
	over := disk.WithOverlay(map[string][]byte{
		filepath.Join(dir, "a/file"): []byte("typed"), filepath.Join(dir, "b/c/new"): {}, "/elsewhere": {},
		filepath.Join(dir, "a/gone"): nil,
	})
	base, _ := over.AtRevision(map[string]string{".": commit})
	for tree, want := range map[*Tree]string{
		disk: "disk a/file a/gone", over: "typed a/file b/c/new",
		base: "disk a/file a/gone",
	} {
		if text, _ := tree.Read("a/file"); string(text)+" "+strings.Join(tree.Files(), " ") != want {
			t.Errorf("got %s and %q, want %s", text, tree.Files(), want)
		}
	}
	if over.Version("a/file") == disk.Version("a/file") {
		t.Error("the overlay has the version of the file on disk")
	}
}

func FuzzParseIndex(f *testing.F) {
	f.Add("100644 ab 0\ta\x00  ctime: 1:2\n  mtime: 3:4\n  dev: 5\tino: 6\n  uid: 0\tgid: 0\n  size: 7\tflags: 0\n")
	f.Fuzz(func(t *testing.T, listing string) {
		if files, _ := parseIndex(listing); len(files) > strings.Count(listing, "flags: 0\n") {
			t.Errorf("%q gives %d files", listing, len(files))
		}
	})
}
