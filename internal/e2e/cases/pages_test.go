package cases

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/internal/lists"
)

var update = flag.Bool("update", false, "write the rule pages under docs/rules")

var example = regexp.MustCompile("(?s)\n## (Bad|Good)\n.*?```txtar\n(.*?)```")

func TestPageExamples(t *testing.T) {
	for _, analyzer := range analyzers.All() {
		examples := example.FindAllStringSubmatch(analyzer.Page(), -1)
		if len(examples) != 2 || !strings.Contains(analyzer.Page(), "\n## Why\n") ||
			!strings.Contains(analyzer.Page(), "\n## Fix\n") {
			t.Errorf("the page of %s needs the sections Why, Bad, Good and Fix", analyzer.Name)
		}
		if _, rest, _ := strings.Cut(analyzer.Page(), "\n## "); !strings.HasPrefix(rest, "Bad\n") {
			t.Errorf("the page of %s must begin with its example", analyzer.Name)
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
	index := "# Rules\n\n`ownlint explain RULE` shows the same pages. They are generated from `analyzers/pages` by " +
		"`make docs`.\n" +
		"In the examples, a line such as `-- infra/main.tf --` begins a file, and `before/` and `after/` are the " +
		"two sides of a change.\n\n" +
		"One fault gives one finding. Where several rules fit, the first of these that is enabled reports it: " +
		"`multi-owner`,\n" +
		"`reverse-mutation` across declared layers, `layer-scope`, `field-conflict`, `reverse-mutation` across " +
		"inferred layers.\n" +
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
	files["README.md"], files["../downgrades.md"] = index, downgradesPage()
	files["../architecture.md"] = withExamples(t, readProjectFile(t, "docs/architecture.md"))
	for name, want := range files {
		file := filepath.Join("..", "..", "..", "docs", "rules", name)
		if *update {
			if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(file); string(got) != want {
			t.Errorf("%s is out of date; run make docs", path.Join("docs/rules", name))
		}
	}
}

func downgradesPage() string {
	page := `# Downgrades

Some findings are true and matter little, or rest on doubtful ground. These are all the reasons for which ownlint
lowers one. The finding gives the reason, and its JSON has the name as ` + "`downgrade`" + `.

A guess has only a name for its evidence. It never lowers a finding in production, declared or inferred, and
` + "`guesses: false` in the [configuration](configuration.md) turns all guesses off." + `

| Name | Rules | Lowers | Guess | Because | Example |
|---|---|---|---|---|---|
`
	for _, row := range analyzers.Downgrades {
		page += fmt.Sprintf("| `%s` | `%s` | %s to %s | %s | %s | %s |\n", row.Name, strings.Join(row.Rules, "`, `"),
			row.From, row.To, map[bool]string{true: "yes"}[row.Guess], row.Because, row.Example)
	}
	return page + "\nThis page is generated from `analyzers/downgrades.go` by `make docs`.\n"
}

func readProjectFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "..", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var (
	quotedCode = regexp.MustCompile("(?s)(<!-- (\\S+\\.go) -->\n```go\n).*?```")
	// unquoted matches what a page leaves out of a file: its head, and the function that runs it.
	unquoted = regexp.MustCompile(`(?s)\Apackage \w+\n\n(import (\(.*?\)|"\w+")\n\n)?|\nfunc Example.*`)
)

// withExamples fills each block of Go from the file that the comment above it names.
func withExamples(t *testing.T, page string) string {
	t.Helper()
	return quotedCode.ReplaceAllStringFunc(page, func(block string) string {
		match := quotedCode.FindStringSubmatch(block)
		return match[1] + unquoted.ReplaceAllString(readProjectFile(t, match[2]), "") + "```"
	})
}

var engineExample = regexp.MustCompile("(?s)\\A# [^\n]+\n\n```txtar\n(.*?)```\n\nHere the unit `(.+?)` owns `(.+?)`")

func TestEnginePagesBeginWithATrueExample(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join("..", "..", "..", "docs", "engines", "*.md"))
	for _, page := range lists.Map(pages, filepath.Base) {
		match := engineExample.FindStringSubmatch(readProjectFile(t, "docs/engines/"+page))
		if match == nil {
			t.Errorf("%s begins with no example", page)
			continue
		}
		stdout, stderr, _ := layOut(t, txtar.Parse([]byte(match[1])).Files).ownlint("who", match[3])
		if !strings.Contains(stdout, " "+match[2]+" ") {
			t.Errorf("%s: %s does not own %s:\n%s%s", page, match[2], match[3], stdout, stderr)
		}
	}
}
