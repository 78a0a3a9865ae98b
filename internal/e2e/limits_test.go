package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"flag"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/limits"
)

var slow = flag.Bool("slow", false, "also try the limits that take seconds, or much memory, to reach")

// An excess is a repository that goes past one limit.
type excess struct {
	files func() files
	// says is what the report must hold. Where nothing is lost but a name, that name must be unknown.
	says string
	// holds and lacks are patterns for the graph, where a limit is no gap but cuts something short.
	holds []string
	lacks string
	args  []string
	slow  bool
	// prepare makes what files cannot describe.
	prepare func(*repo)
}

// numbered repeats a text. In it, # stands for the count so far and #+ for the next.
func numbered(count int, text string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#+", strconv.Itoa(i+1)), "#", strconv.Itoa(i)))
	}
	return all.String()
}

// numberedFiles adds files whose names and content are numbered.
func numberedFiles(to files, count int, name, text string) files {
	for i := range count {
		number := strings.NewReplacer("#+", strconv.Itoa(i+1), "#", strconv.Itoa(i))
		to[number.Replace(name)] = number.Replace(text)
	}
	return to
}

func one(name, text string) func() files { return func() files { return files{name: text} } }

func growTo(name string, size int64) func(*repo) {
	return func(r *repo) { check(r.t, os.Truncate(filepath.Join(r.dir, name), size)) }
}

// packed makes the chart depend on an archive of files with one content.
func packed(count int, name func(int) string, content string) func(*repo) {
	return func(r *repo) {
		var out bytes.Buffer
		zipper := gzip.NewWriter(&out)
		archive := tar.NewWriter(zipper)
		for i := range count {
			check(r.t, archive.WriteHeader(&tar.Header{
				Name: "chart/" + name(i), Size: int64(len(content)), Mode: 0o644,
			}))
			_, err := io.WriteString(archive, content)
			check(r.t, err)
		}
		check(r.t, archive.Close())
		check(r.t, zipper.Close())
		r.write("chart/charts/chart-1.0.0.tgz", out.String())
	}
}

func TestPastALimitTheRestIsStillChecked(t *testing.T) {
	for name, test := range excesses() {
		t.Run(name, func(t *testing.T) {
			if test.slow && !*slow {
				t.Skip("pass -slow to run it")
			} else if !test.slow {
				t.Parallel()
			}
			r := layOut(t, test.files())
			r.write("rest/main.tf", numbered(2, `resource "aws_s3_bucket" "b#" { bucket = "twice" }`+"\n"))
			if test.prepare != nil {
				test.prepare(r)
			}
			said, status := r.try(append([]string{"check", "--format", "json"}, test.args...)...)
			stops := slices.Contains(test.args, "--with")
			if !regexp.MustCompile(test.says).MatchString(said) ||
				!stops && (status != 1 || !strings.Contains(said, "aws_s3_bucket/twice has two")) {
				t.Errorf("status %d, want %q and the finding beside it:\n%.300s\n…\n%s", status, test.says, said,
					said[max(0, len(said)-700):])
			}
			if test.says == "" {
				test.checkGraph(r)
			}
		})
	}
}

func (e excess) checkGraph(r *repo) {
	drawn := r.run("graph", "--format", "json")
	if len(e.holds) == 0 {
		r.t.Error("the test expects nothing")
	}
	for _, pattern := range e.holds {
		if !regexp.MustCompile(pattern).MatchString(drawn) {
			r.t.Errorf("the graph lacks %s", pattern)
		}
	}
	if e.lacks != "" && regexp.MustCompile(e.lacks).MatchString(drawn) {
		r.t.Errorf("the graph holds %s", e.lacks)
	}
}

// testedElsewhere names the test of each limit that a report does not show.
var testedElsewhere = map[string]string{
	"FetchTime":      "internal/fetch/limits_test.go",
	"DownloadBytes":  "internal/fetch/limits_test.go",
	"SourceBytes":    "internal/fetch/limits_test.go",
	"SourceFiles":    "internal/fetch/limits_test.go",
	"FetchedSources": "internal/fetch/limits_test.go",
	"StoreBytes":     "internal/fetch/limits_test.go",
	"FetchRounds":    "internal/e2e/fetch_test.go",
	"FixTrials":      "internal/fix/trial_test.go",
	"CacheBytes":     "internal/cache/cache_test.go",
	"CacheFileBytes": "internal/cache/size_test.go",
}

func TestEachLimitIsDocumentedAndTested(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(inProject(t, "docs/limits.md"))
	check(t, err)
	code := strings.Join(slices.Collect(maps.Values(readFolder(t, inProject(t, "internal/limits")))), "\n")
	tested := excesses()
	for _, match := range regexp.MustCompile(`(?m)^(?:const |\t)([A-Z]\w+) += `).FindAllStringSubmatch(code, -1) {
		name := match[1]
		if !bytes.Contains(page, []byte("`"+name+"`")) {
			t.Errorf("docs/limits.md does not list %s", name)
		}
		elsewhere, _ := os.ReadFile(inProject(t, testedElsewhere[name]))
		if _, here := tested[name]; !here && !bytes.Contains(elsewhere, []byte("limits."+name)) {
			t.Errorf("%s has no test", name)
		}
	}
}

func excesses() map[string]excess {
	all := map[string]excess{
		"FileBytes": {
			files: one("app/a.yaml", configMap), prepare: growTo("app/a.yaml", limits.FileBytes+1),
			says: "larger than the limit of 64 MiB",
		},
		"SymlinkHops": {files: one("app/main.tf", ""), says: "links form a loop", prepare: func(r *repo) {
			check(r.t, os.Symlink("loop.tf", filepath.Join(r.dir, "app", "loop.tf")))
		}},
		"Nesting": {
			files: one("app/a.yaml", configMap+"data: "+strings.Repeat("[", 500)+strings.Repeat("]", 500)),
			says:  "limit of 200 levels",
		},
		"ExpandedValues": {
			files: one("app/a.yaml", configMap+"a0: &a0 [x]\n"+numbered(40, "a#+: &a#+ [*a#, *a#]\n")),
			says:  "aliases expand past the limit",
		},
		"SnapshotBytes": {
			files: one("other.txt", ""), prepare: growTo("other.txt", limits.SnapshotBytes+1),
			args: []string{"--with", "other.txt"}, says: "larger than the limit of 1 GiB",
		},
		"PolicyCost": {
			files: one(".ownlint.yaml", "version: 1\npolicies: [{name: costly, message: m, assert: '"+
				numbered(9, "[1,2,3,4,5,6,7,8].all(x#, ")+"true)))))))))'}]"),
			says: "costs more than the limit", slow: true,
		},
	}
	for _, more := range []map[string]excess{
		terraformExcesses, deliveryExcesses, crossplaneExcesses, stackExcesses, armExcesses, runaways,
	} {
		maps.Copy(all, more)
	}
	return all
}
