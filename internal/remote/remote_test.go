package remote

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/source"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		kind                       graph.RefKind
		written, path, version, is string
	}{
		{
			graph.Module, "acme/db/aws//modules/a", "", "~> 1",
			"module/registry.terraform.io/acme/db/aws@~%3E%201 modules/a",
		},
		{graph.Module, "tfr:///acme/db/aws?version=1.0.0", "", "", "module/registry.terraform.io/acme/db/aws@1.0.0 ."},
		{graph.Module, "github.com/acme/db/modules/a?ref=v1", "", "", "git/github.com/acme/db@v1 modules/a"},
		{graph.Module, "git@example.com:acme/db.git//a?ref=fix%2Fx", "", "", "git/example.com/acme/db@fix%2Fx a"},
		{graph.Module, "git::ssh://git@example.com:acme/db.git", "", "", "git/example.com/acme/db@HEAD ."},
		{graph.Module, "git::https://u:p@example.com:8443/db?depth=1&ref=v1", "", "", "git/example.com:8443/db@v1 ."},
		{graph.Module, "https://example.com/db.zip//a", "", "", "archive/example.com/db.zip@ a"},
		{graph.Base, "github.com/acme/app/deploy/base?ref=v1", "", "", "git/github.com/acme/app@v1 deploy/base"},
		{graph.Base, "git@example.com:acme/app/deploy", "", "", "git/example.com/acme/app@HEAD deploy"},
		{graph.Base, "https://example.com/a/b/app.git/deploy", "", "", "git/example.com/a/b/app@HEAD deploy"},
		{graph.Base, "https://example.com/a/b/_git/app/deploy", "", "", "git/example.com/a/b/_git/app@HEAD deploy"},
		{graph.Base, "https://example.com/v1/crds.yaml", "", "", "file/example.com/v1/crds.yaml@ ."},
		{graph.Chart, "https://example.com/charts/", "db", "", "chart/example.com/charts/db@%2A ."},
		{graph.Chart, "example.com:5000/charts", "db", "1.0.0", "oci/example.com:5000/charts/db@1.0.0 ."},
		{graph.Chart, "", "acme/db", "1.0.0", "helm/acme/db@1.0.0 ."},
		{graph.Repository, "oci://example.com/app", "", "", "oci/example.com/app@latest ."},
		{graph.Package, "acme/platform", "", "v1.0.0", "xpkg/xpkg.upbound.io/acme/platform@v1.0.0 ."},

		{graph.Module, "git::file:///etc", "", "", "file:// is refused"},
		{graph.Module, "git::/srv/repository", "", "", "not understood"},
		{graph.Module, "git::ext::sh -c true", "", "", "ext:: is refused"},
		{graph.Module, "git::ssh://-oProxyCommand=true/db", "", "", "not understood"},
		{graph.Module, "s3::https://example.com/db.zip", "", "", "s3:: is refused"},
		{graph.Module, "github.com/acme/db//../x", "", "", "outside the source"},
		{graph.Repository, "git://example.com/app", "", "", "git:// is refused"},
		{graph.Repository, "--upload-pack=true", "", "", "not understood"},
		{graph.Chart, "http://example.com", "db", "", "http:// is refused"},
		{graph.Chart, "https://example.com", "db", "${VERSION}", "unknown"},
		{graph.Chart, "https://example.com", "db", graph.UnknownVersion, "unknown"},
	} {
		ref := source.NewRef(c.kind, c.written, c.version)
		ref.Path = c.path
		address, err := Parse(ref)
		if got := address.Key() + " " + address.Subdir; err == nil && got != c.is ||
			err != nil && !strings.Contains(err.Error(), c.is) {
			t.Errorf("%s %s: got %q, %v; want %q", c.written, c.path, got, err, c.is)
		}
	}
}

func add(t *testing.T, s *Store, name string) {
	_, _, err := s.Add(func(dir string) (string, error) {
		return name, os.WriteFile(filepath.Join(dir, "main.tf"), []byte("0123456789"), 0o600)
	})
	if err != nil {
		t.Error(err)
	}
}

func TestConcurrentRunsAddOneWholeTree(t *testing.T) {
	dir := t.TempDir()
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() { add(t, OpenStore(dir), "a@1") })
	}
	runs.Wait()
	if files, found := OpenStore(dir).Dir("a@1"); !found || SizeOf(files) != 10 ||
		SizeOf(filepath.Join(dir, "tmp")) > 0 {
		t.Errorf("found %t, with %d bytes", found, SizeOf(files))
	}
}

func TestFailedDownloadLeavesNothing(t *testing.T) {
	s := OpenStore(t.TempDir())
	_, _, err := s.Add(func(dir string) (string, error) {
		return "a@1", errors.Join(os.WriteFile(filepath.Join(dir, "half"), []byte("x"), 0o600), errors.New("full"))
	})
	if err == nil || s.Has("a@1") || SizeOf(s.dir) > 0 {
		t.Errorf("error %v, and %d bytes left", err, SizeOf(s.dir))
	}
}

func TestTrimDropsTheOldestAndWhatAKilledRunLeft(t *testing.T) {
	s := OpenStore(t.TempDir())
	age := func(name string, hours time.Duration) {
		if err := os.Chtimes(name, time.Time{}, time.Now().Add(-hours*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	for name, hours := range map[string]time.Duration{"oldest@1": 9, "old@1": 5, "open@1": 0} {
		add(t, s, name)
		age(filepath.Join(s.treeDir(name), "size"), hours)
	}
	oldest := Address{Protocol: Git, URL: "https://example.com/oldest"}
	killed, err := s.TempDir()
	if err := errors.Join(err, s.Record(oldest, Pin{Name: "oldest@1"})); err != nil {
		t.Fatal(err)
	}
	age(killed, 2)
	s = OpenStore(s.dir)
	s.Trim(25)
	_, pinned := s.Lookup(oldest)
	if _, err := os.Stat(killed); err == nil || pinned || !s.Has("old@1") || !s.Has("open@1") {
		t.Errorf("left over: %v; the oldest is still found: %t", err, pinned)
	}
}

// An address becomes a folder's name, so none may lead out of the store.
func FuzzParse(f *testing.F) {
	f.Add("git::https://git.example.com/a/b.git//modules/c?ref=v1", "", "v1")
	f.Add("registry.example.com/a/b/aws", "modules/c", "~> 1.0")
	f.Add("oci://charts.example.com:5000/a", "b", "sha256:0")
	f.Add("git@git.example.com:a/b", "../c", "release/1")
	f.Fuzz(func(t *testing.T, url, subdir, version string) {
		for kind := range syntaxes {
			address, err := Parse(graph.Ref{Kind: kind, URL: url, Path: subdir, Version: version})
			if err != nil {
				continue
			}
			if !fs.ValidPath(strings.ToValidUTF8(address.Key(), "?")) ||
				!fs.ValidPath(strings.ToValidUTF8(address.Subdir, "?")) {
				t.Errorf("%q of kind %v lies at %q and %q", address, kind, address.Key(), address.Subdir)
			}
			_, _ = address.Host(), address.Location()
		}
	})
}
