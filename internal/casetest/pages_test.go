package casetest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/analyzers"
)

var update = flag.Bool("update", false, "write the rule pages under docs/rules")

var example = regexp.MustCompile("(?s)\n## (Bad|Good)\n.*?```txtar\n(.*?)```")

func TestPageExamples(t *testing.T) {
	for _, analyzer := range analyzers.All() {
		examples := example.FindAllStringSubmatch(analyzer.Page(), -1)
		if len(examples) != 2 || !strings.Contains(analyzer.Page(), "\n## Why\n") || !strings.Contains(analyzer.Page(), "\n## Fix\n") {
			t.Errorf("the page of %s needs the sections Why, Bad, Good and Fix", analyzer.Name)
		}
		for _, match := range examples {
			t.Run(analyzer.Name+"/"+match[1], func(t *testing.T) {
				t.Parallel()
				if found := reports(t, analyzer.Name, match[2]); found != (match[1] == "Bad") {
					t.Errorf("the rule reports the example: %t", found)
				}
			})
		}
	}
}

func reports(t *testing.T, rule, archive string) bool {
	t.Helper()
	r := layOut(t, txtar.Parse([]byte(archive)).Files)
	args := []string{"check", "--format", "json", "--enable", rule}
	if r.hasBase {
		args = append(args, "--base", "HEAD")
	}
	stdout, stderr, status := r.ownlint(args...)
	if status > 1 {
		t.Fatal(stderr)
	}
	var check checkOutput
	decode(t, stdout, &check)
	for _, finding := range check.Findings {
		if finding.Rule == rule && finding.Severity != "note" {
			return true
		}
	}
	return false
}

func TestRuleDocsAreCurrent(t *testing.T) {
	index := "# Rules\n\n`ownlint explain RULE` shows the same pages. They are generated from `analyzers/pages` by `make docs`.\n" +
		"In the examples, a line such as `-- infra/main.tf --` begins a file, and `before/` and `after/` are the two sides of a change.\n\n" +
		"One fault gives one finding. Where several rules fit, the first of these that is enabled reports it: `multi-owner`,\n" +
		"`reverse-mutation` across declared layers, `layer-scope`, `field-conflict`, `reverse-mutation` across inferred layers.\n" +
		"For a change, the order is `unsafe-move`, `destructive-change`, `guard-removed`.\n\n" +
		"| Rule | Group | Reports |\n|---|---|---|\n"
	files := map[string]string{}
	for _, analyzer := range analyzers.All() {
		group := analyzer.Group
		if analyzer.OffByDefault {
			group += " (off)"
		}
		index += fmt.Sprintf("| [%s](%[1]s.md) | %s | %s |\n", analyzer.Name, group, analyzer.Summary())
		files[analyzer.Name+".md"] = analyzer.Page()
	}
	files["README.md"] = index
	for name, want := range files {
		file := filepath.Join("..", "..", "docs", "rules", name)
		if *update {
			if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(file); string(got) != want {
			t.Errorf("docs/rules/%s is out of date; run make docs", name)
		}
	}
}
