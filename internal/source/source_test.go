package source

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/internal/limits"
)

// layOut writes files. A content that begins with -> makes a link.
func layOut(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(name), 0o755)
		if target, link := strings.CutPrefix(content, "-> "); link {
			err = errors.Join(err, os.Symlink(target, name))
		} else {
			err = errors.Join(err, os.WriteFile(name, []byte(content), 0o644))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func open(dir string) *Tree {
	tree, _ := Open([]Mount{{Path: ".", Dir: dir}})
	return tree
}

func TestDecode(t *testing.T) {
	for _, saved := range []string{
		"aé\nb\n", "aé\r\nb\r\n", "aé\rb\r", "aé\r\nb\n", "\xef\xbb\xbfaé\nb\n",
		"\xff\xfea\x00\xe9\x00\r\x00\n\x00b\x00\n\x00", "\xfe\xff\x00a\x00\xe9\x00\n\x00b\x00\n",
	} {
		if got := string(Decode([]byte(saved))); got != "aé\nb\n" {
			t.Errorf("%q gives %q", saved, got)
		}
	}
	if got := string(Decode([]byte("# caf\xe9\nb\n"))); got != "# caf\ufffd\nb\n" {
		t.Errorf("a Windows-1252 byte gives %q", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00\n\x00"))
	f.Add([]byte("a\r\nb\xe9"))
	f.Fuzz(func(t *testing.T, data []byte) {
		original := bytes.Clone(data)
		decoded := Decode(data)
		if !bytes.Equal(data, original) {
			t.Error("the input was changed")
		}
		wide := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
		if !wide && bytes.Contains(data, []byte("\n")) &&
			bytes.Count(decoded, []byte("\n")) != bytes.Count(data, []byte("\n")) {
			t.Errorf("%q has other lines than %q", decoded, data)
		}
	})
}

func TestNothingLeadsOutOfTheRoot(t *testing.T) {
	files := map[string]string{
		"secret": "x", "root/dir/file": "x", "root/inside": "-> dir", "root/up": "-> ../secret", "root/loop": "-> loop",
		"root/dangling": "-> nowhere",
		"root/hop0":     "x", "root/huge": "",
	}
	for i := range limits.SymlinkHops {
		files["root/hop"+strconv.Itoa(i+1)] = "-> hop" + strconv.Itoa(i)
	}
	dir := layOut(t, files)
	root := filepath.Join(dir, "root")
	if err := errors.Join(os.Symlink(filepath.Join(dir, "secret"), filepath.Join(root, "absolute")),
		os.Truncate(filepath.Join(root, "huge"), limits.FileBytes+1)); err != nil {
		t.Fatal(err)
	}
	tree := open(root)
	for name, want := range map[string]error{
		"inside/file": nil, "dir/../dir/file": nil, "hop39": nil, "hop40": errLinkLoop, "loop": errLinkLoop,
		"dangling": fs.ErrNotExist, "dir": errFolder,
		"up": ErrOutside, "absolute": ErrOutside, "../secret": ErrOutside, filepath.Join(dir, "secret"): ErrOutside,
		"huge": ErrTooLarge,
	} {
		if _, err := tree.Read(name); !errors.Is(err, want) {
			t.Errorf("reading %s: %v, want %v", name, err, want)
		}
	}
}

func TestIgnoreFilesMeanTheSameWithoutGit(t *testing.T) {
	files := map[string]string{
		".gitignore":     "# comment\r\n*.log\r\n!keep.log\r\n/top\r\nbuild/\r\na/b\r\ndeep/**/x\r\nall/**\r\n!all/but\r\n{x,y}\r\n\\#hash\r\nspace  \r\n[mn]?\r\n!build/back\r\n",
		"sub/.gitignore": "!again.log\n/local\n",
	}
	for _, name := range strings.Fields(
		`x.log keep.log top sub/top build/x build/back sub/build a/b sub/a/b deep/x deep/1/2/x deep/y all/x all/but
		{x,y} x #hash space m1 m12 sub/again.log again.log sub/local sub/more/local`) {
		files[name] = ""
	}
	dir := layOut(t, files)
	without := open(dir).Files()
	if _, err := Git(dir, "init"); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(open(dir).Files(), without); diff != "" || len(without) == len(files) {
		t.Errorf("%d of %d files (-git +without):\n%s", len(without), len(files), diff)
	}
}

func FuzzIgnoreRules(f *testing.F) {
	f.Add("*.log\n!/a/**/b\n[x-/\n\\", "b")
	f.Fuzz(func(t *testing.T, text, name string) {
		if strings.Contains(name, "/") || strings.Trim(name, ".") == "" {
			t.Skip()
		}
		rules := IgnoreRules{}.With(".", text)
		rules.ignore("a", Entry{Name: name})
		if rules.With("a", "!*").ignore("a", Entry{Name: name}) {
			t.Error("a later rule does not win")
		}
	})
}

func TestEverySpellingOfARemoteIsFound(t *testing.T) {
	remotes := Remotes{{URL: NormalURL("git@git.example.com:Acme/platform.git"), Path: "here"}}
	for url, want := range map[string]string{
		"https://git.example.com/acme/platform":                          "here",
		"ssh://git@git.example.com:22/acme/platform.git":                 "here",
		"git::https://u:p@git.example.com/acme/platform.git//Mod?ref=v1": "here/Mod",
		"https://git.example.com/acme/platform-two":                      "",
	} {
		if got, _ := remotes.Locate(url); got != want {
			t.Errorf("%s is at %q, want %q", url, got, want)
		}
	}
}

func TestPrintableURL(t *testing.T) {
	for url, want := range map[string]string{
		"git@example.com:a/b.git":                  "git@example.com:a/b.git",
		"git::https://u:p@example.com/a?sshkey=k":  "git::https://example.com/a",
		"https://u:p@ss@example.com/a":             "https://example.com/a",
		"https://key:ab/cd+e@example.com/a":        "https://example.com/a",
		"https://u:p?ss@example.com/a":             "https://example.com/a",
		"HTTPS://u:p@example.com/a#token":          "HTTPS://example.com/a",
		"oci://example.com:5000/chart@sha256:0123": "oci://example.com:5000/chart@sha256:0123",
		"example.com/a/b@v1":                       "example.com/a/b@v1",
	} {
		if got := PrintableURL(url); got != want {
			t.Errorf("%s prints as %s, want %s", url, got, want)
		}
	}
}

func FuzzURL(f *testing.F) {
	f.Add("p@s/s?", "/a.git//b?ref=c")
	f.Fuzz(func(t *testing.T, password, rest string) {
		const mark = "hunter2"
		url := "https://user:" + mark + password + "@example.com/" + rest
		if printed := PrintableURL(url); strings.Contains(printed, mark) && !strings.Contains(password+rest, mark) {
			t.Errorf("%q prints as %q", url, printed)
		}
		Remotes{{URL: NormalURL(rest), Path: "."}}.Locate(password)
	})
}

func TestFilesWithinLeavesOutNamesThatOnlyBeginAlike(t *testing.T) {
	sorted := []string{"app-old/a", "app.yaml", "app/a", "app/b/c", "app0/a", "apps/a"}
	for name, want := range map[string][]string{
		"app": {"app/a", "app/b/c"}, "app/b": {"app/b/c"}, "app.yaml": {"app.yaml"}, ".": sorted, "ap": nil, "": nil,
	} {
		if got := FilesWithin(name, sorted); !slices.Equal(got, want) {
			t.Errorf("FilesWithin(%q) = %v, want %v", name, got, want)
		}
	}
}
