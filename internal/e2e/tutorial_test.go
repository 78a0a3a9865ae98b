package e2e

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "write the tutorial's output into its page")

// tutorialStep matches some commands and the output below them.
var tutorialStep = regexp.MustCompile("(?s)```sh\n(.*?)```\n\n```text\n(.*?)```")

// The tutorial's commands run in one shell, as a reader's do. -update writes their output into the page.
func TestTutorialPrintsWhatItShows(t *testing.T) {
	t.Parallel()
	const mark = "== next step ==\n"
	name := inProject(t, "docs/tutorial.md")
	page, err := os.ReadFile(name)
	check(t, err)
	var script string
	steps := tutorialStep.FindAllStringSubmatch(string(page), -1)
	for _, step := range steps {
		script += step[1] + "echo '" + strings.TrimSpace(mark) + "'\n"
	}
	shell := exec.Command("sh", "-c", script)
	shell.Dir = t.TempDir()
	shell.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + shell.Dir}, gitEnvironment...)
	printed, err := shell.CombinedOutput()
	check(t, err)
	outputs := strings.Split(string(printed), mark)
	if len(steps) == 0 || len(outputs) != len(steps)+1 {
		t.Fatalf("%d steps printed:\n%s", len(steps), printed)
	}
	got := string(page)
	for i, step := range steps {
		got = strings.Replace(got, step[0], "```sh\n"+step[1]+"```\n\n```text\n"+outputs[i]+"```", 1)
	}
	if *update {
		check(t, os.WriteFile(name, []byte(got), 0o644))
	} else if diff := cmp.Diff(string(page), got); diff != "" {
		t.Errorf("docs/tutorial.md is out of date; run make docs (-page +printed):\n%s", diff)
	}
}
