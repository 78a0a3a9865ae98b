//go:build engines

package tofu

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/ownlint/ownlint/internal/cli"
)

func TestEngineRefactorsDestroyWhatIsPredicted(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			l := newLayout(seed)
			before := l.files()
			repository, applied := before.asRepository(t, t.TempDir()), before.write(t, t.TempDir())
			run(t, repository, "git", "init", "-q")
			run(t, repository, "git", "add", "-A")
			run(t, repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm",
				"base")
			run(t, applied, "tofu", "get")
			run(t, applied, "tofu", "apply", "-auto-approve")

			l.refactor()
			after := l.files()
			defer func() {
				if t.Failed() {
					t.Logf("before:\n%v\nafter:\n%v", before, after)
				}
			}()
			compare := func() (destroyed []string, fix string) {
				destroyed = realDestroys(t, after.write(t, applied))
				predicted, fix := predictedDestroys(t, after.write(t, repository))
				if !slices.Equal(predicted, destroyed) {
					t.Fatalf("ownlint predicts %v, and tofu destroys %v", predicted, destroyed)
				}
				compareActions(t, applied, repository)
				return destroyed, fix
			}
			destroyed, fix := compare()
			if t.Logf("destroys %v", destroyed); len(destroyed) == 0 || l.dropsInstance {
				return
			}
			// A block that asks for the destroy gives way to the one that the fix holds.
			for name, text := range after {
				after[name] = askedDestroy.ReplaceAllString(text, "")
			}
			checkFixOption(t, after, repository, applied)
			after["fix.tf"] = fix
			if left, _ := compare(); len(left) > 0 {
				t.Errorf("with the fix pasted, tofu still destroys %v", left)
			}
		})
	}
}

// checkFixOption lets --fix edit the repository. The plan must then destroy only what the refactor drops on purpose.
func checkFixOption(t *testing.T, after files, repository, applied string) {
	t.Helper()
	var stdout bytes.Buffer
	process := cli.Process{
		Dir: after.write(t, repository), Stdout: &stdout, Stderr: &stdout, Getenv: func(string) string { return "" },
	}
	process.Run([]string{"check", "--base", "HEAD", "--fix", "--disable", "unguarded-delete", "--format", "json"})
	var left struct {
		Findings []struct{ Rule, NotFixed string }
	}
	if err := json.Unmarshal(stdout.Bytes(), &left); err != nil {
		t.Fatalf("%v\n%s", err, &stdout)
	}
	for _, finding := range left.Findings {
		if finding.Rule == "unsafe-move" {
			t.Errorf("--fix leaves a move, because %s", finding.NotFixed)
		}
	}
	fixed := files{}
	for name := range after {
		text, err := os.ReadFile(filepath.Join(repository, name))
		if err != nil {
			t.Fatal(err)
		}
		fixed[name] = string(text)
	}
	dropped, _ := predictedDestroys(t, repository)
	if destroyed := realDestroys(t, fixed.write(t, applied)); !slices.Equal(destroyed, dropped) {
		t.Errorf("after --fix, tofu destroys %v, and the refactor drops %v:\n%v", destroyed, dropped, fixed)
	}
}

func realDestroys(t *testing.T, dir string) []string {
	t.Helper()
	var names []string
	for _, change := range realPlan(t, dir) {
		if slices.Contains(change.Change.Actions, tfjson.ActionDelete) {
			names = append(names, nameIn(change.Change.Before))
		}
	}
	slices.Sort(names)
	return names
}

var (
	statement    = regexp.MustCompile("`((?:moved|removed) \\{[^`]*)`")
	askedDestroy = regexp.MustCompile(`removed \{[^}]*destroy = true\s*\}\s*\}`)
)

// predictedDestroys also returns the blocks in the findings' fixes, as they are written.
func predictedDestroys(t *testing.T, dir string) (names []string, fix string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	process := cli.Process{
		Dir: dir, Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr,
		Getenv: func(string) string { return "" },
	}
	process.Run([]string{"check", "--base", "HEAD", "--format", "json"})
	var report struct {
		Findings []struct {
			Rule, Resource, Fix string
			Also                []string
		}
	}
	if err := json.Unmarshal(stdout.Bytes(), &report); err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	for _, finding := range report.Findings {
		if finding.Rule != "destructive-change" && finding.Rule != "unsafe-move" {
			continue
		}
		for _, resource := range append(finding.Also, finding.Resource) {
			names = append(names, strings.TrimPrefix(resource, "terraform_data/"))
		}
		for _, match := range statement.FindAllStringSubmatch(finding.Fix, -1) {
			fix += match[1] + "\n"
		}
	}
	slices.Sort(names)
	return names, fix
}

// compareActions holds ownlint diff to the plan. A replacement counts as a delete and a create, since a new name at an
// old address is either.
func compareActions(t *testing.T, applied, repository string) {
	t.Helper()
	var want, got []string
	for _, change := range realPlan(t, applied) {
		for _, action := range change.Change.Actions {
			name := map[tfjson.Action]string{
				tfjson.ActionCreate: "create", tfjson.ActionDelete: "delete", tfjson.ActionForget: "abandon",
			}
			if action == tfjson.ActionNoop && change.PreviousAddress != "" {
				want = append(want, "move "+change.Address)
			} else if name[action] != "" {
				want = append(want, name[action])
			}
		}
	}
	var stdout bytes.Buffer
	process := cli.Process{Dir: repository, Stdout: &stdout, Stderr: &stdout, Getenv: func(string) string { return "" }}
	process.Run([]string{"diff", "--format", "json"})
	var diff struct {
		Changes []struct{ Action, Address string }
	}
	if err := json.Unmarshal(stdout.Bytes(), &diff); err != nil {
		t.Fatalf("%v\n%s", err, &stdout)
	}
	for _, change := range diff.Changes {
		switch change.Action {
		case "replace":
			got = append(got, "create", "delete")
		case "move":
			got = append(got, "move "+change.Address)
		default:
			got = append(got, change.Action)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("diff gives %v, and the plan %v", got, want)
	}
}
