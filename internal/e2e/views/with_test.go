package views

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/ownlint/ownlint/internal/discover"
	"github.com/ownlint/ownlint/internal/snapshot"
)

type place struct {
	Path string
	Line int
}

type checked struct {
	Findings []struct {
		Rule, Severity, Resource string
		Locations                []place
	}
	Gaps    []place
	Summary struct{ Units, Resources int }
}

// check spells a report's findings, with the paths of the local repository as they are among several roots.
func (r *repos) check(repo string, args ...string) (findings []string, report checked) {
	r.Helper()
	r.decode(&report, repo, append([]string{"check", "--format", "json"}, args...)...)
	for _, finding := range report.Findings {
		var places []string
		for _, at := range finding.Locations {
			if !strings.HasPrefix(at.Path, "core/") && !strings.HasPrefix(at.Path, "shop/") {
				at.Path = repo + "/" + at.Path
			}
			places = append(places, fmt.Sprint(at.Path, ":", at.Line))
		}
		slices.Sort(places)
		findings = append(findings, fmt.Sprint(finding.Rule, " ", finding.Severity, " ", finding.Resource, " ", places))
	}
	slices.Sort(findings)
	return findings, report
}

func TestWithAgreesWithAJointLoad(t *testing.T) {
	r := layOut(t, "two.txtar")
	want, joint := r.check(".", "core", "shop")
	for text, wanted := range map[string]bool{
		"multi-owner error aws_s3_bucket/acme-ledger": true, "shared-state": true, "layer-scope error": true,
		"aws_db_instance/orders":                        true,
		"multi-owner error aws_s3_bucket/acme-accepted": false, "unguarded-delete error aws_db_instance/scratch": false,
	} {
		if slices.ContainsFunc(want, func(finding string) bool { return strings.Contains(finding, text) }) != wanted {
			t.Errorf("the joint load should have %q: %t, and has %q", text, wanted, want)
		}
	}
	for local, other := range map[string]string{"core": "shop", "shop": "core"} {
		r.output(other, "graph", "-o", "../"+other+".json")
		got, with := r.check(local, "--with", "../"+other+".json")
		if diff := cmp.Diff(want, got); diff != "" || with.Summary != joint.Summary {
			t.Errorf("%s with %s counts %v, the joint load %v\n%s", local, other, with.Summary, joint.Summary, diff)
		}
	}
	if got, _ := r.check("core", "--with", "..", "--with", "../shop.json"); !slices.Equal(got, want) {
		t.Errorf("a repository's own snapshot, or a repeated one, changes the findings to %q", got)
	}
}

func TestWithLeavesGapsWhereAUnitNeedsTheOtherRepository(t *testing.T) {
	r := layOut(t, "dependent.txtar")
	if _, joint := r.check(".", "core", "shop"); len(joint.Gaps) > 0 {
		t.Errorf("the joint load has the gaps %v", joint.Gaps)
	}
	for local, other := range map[string]string{"core": "shop", "shop": "core"} {
		r.output(other, "graph", "-o", "../other.json")
		_, with := r.check(local, "--with", "../other.json")
		var files []string
		for _, gap := range with.Gaps {
			files = append(files, strings.TrimPrefix(gap.Path, "shop/"))
		}
		if !slices.Equal(files, []string{"argo/web.yaml", "infra/main.tf"}) {
			t.Errorf("%s with %s has gaps in %q", local, other, files)
		}
	}
}

func TestVersionOneStaysReadable(t *testing.T) {
	file, err := filepath.Abs("../../snapshot/testdata/version-1.json")
	r := layOut(t, "two.txtar")
	r.must(err)
	got, _ := r.check("shop", "--with", file)
	if want := "multi-owner error aws_s3_bucket/acme-ledger [core/infra/main.tf:15 shop/infra/main.tf:11]"; !slices.Contains(got, want) {
		t.Errorf("no %s in %q", want, got)
	}
}

func TestSnapshotsFollowTheSchema(t *testing.T) {
	r := layOut(t, "two.txtar")
	schema, err := jsonschema.NewCompiler().Compile("../../../docs/schemas/graph.schema.json")
	r.must(err)
	r.must(os.CopyFS(filepath.Join(r.dir, "demo"), os.DirFS("../../../testdata/demo/faulty")))
	for _, args := range [][]string{
		{"core"}, {"core", "shop"}, {"demo"}, {"demo", "--level", "layer"}, {"demo", "--focus", "orders"},
	} {
		var document any
		r.decode(&document, ".", append([]string{"graph", "--format", "json"}, args...)...)
		if err := schema.Validate(document); err != nil {
			t.Errorf("%v: %v", args, err)
		}
	}
}

func TestWithRefuses(t *testing.T) {
	r := layOut(t, "two.txtar")
	for text, want := range map[string]string{
		"hunter2\n":                                                      "line 1 is not valid JSON",
		`{"version": 2, "units": "other"}`:                               "it has version 2",
		r.output("core", "check", "--format", "json"):                    "it is not a snapshot",
		r.output("core", "graph", "--format", "json", "infra"):           "it holds only part of a graph",
		`{"version": 1, "units": [], "edges": [{"unit": "terraform:"}]}`: "edges[0] needs a listed unit",
	} {
		r.write("bad.json", text)
		if _, stderr, status := r.run("shop", "--with", "../bad.json"); status != 2 ||
			!strings.Contains(stderr, "--with ../bad.json: "+want) {
			t.Errorf("status %d and %q, want 2 and %q", status, stderr, want)
		}
	}
}

// Each field of the stored snapshot is read, and is written again as it was.
func TestStoredSnapshotOpensWhole(t *testing.T) {
	r := layOut(t, "two.txtar")
	file, err := filepath.Abs("../../../testdata/stored/snapshot-v1.json")
	r.must(err)
	text, err := os.ReadFile(file)
	r.must(err)
	stored, err := snapshot.Parse(text)
	r.must(err)
	results, gaps := stored.Results()
	written, err := json.Marshal(snapshot.Of(discover.Join(results, stored.Policy.Config(), gaps...),
		snapshot.Repository{}))
	r.must(err)
	var before, after struct{ Units, Resources, Edges, Gaps any }
	r.must(errors.Join(json.Unmarshal(text, &before), json.Unmarshal(written, &after)))
	if diff := cmp.Diff(before, after); diff != "" {
		t.Errorf("(-stored +written):\n%s", diff)
	}
	if _, stderr, status := r.run("shop", "--with", file); status > 1 {
		t.Error(stderr)
	}
}
