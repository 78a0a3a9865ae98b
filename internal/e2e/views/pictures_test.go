package views

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/prose"
)

// terragruntPlatform has some units in each of four environments. They read, wait for, mutate and rival each
// other at random, mostly upstream.
func terragruntPlatform(t *testing.T, layers, units int) *repos {
	t.Helper()
	r, random := &repos{T: t, dir: t.TempDir()}, rand.New(rand.NewPCG(uint64(layers), uint64(units)))
	config := "layers:\n"
	for i := range layers {
		config += fmt.Sprintf("  - {name: layer-%d, paths: [live/*/layer-%[1]d/**]}\n", i)
	}
	config += "units:\n"
	name := func(i int) string { return fmt.Sprint(strings.Repeat("billing-", i%5), "unit-", i) }
	folder := func(i int) string { return fmt.Sprintf("layer-%d/%s", i*layers/units, name(i)) }
	other := func(i int) int {
		if i == 0 || random.IntN(8) == 0 {
			return (i + 1 + random.IntN(units-1)) % units
		}
		return random.IntN(i)
	}
	environments := []string{"dev", "qa", "staging", "prod"}
	for i := range units {
		module := fmt.Sprintf(`variable "env" {}
output "id" { value = "id" }
resource "aws_iam_role" "own" { name = "%s-${var.env}" }
resource "aws_s3_bucket" "own" { bucket = "%[1]s-${var.env}" }
`, name(i))
		switch random.IntN(4) {
		case 0:
			module += fmt.Sprintf(`resource "aws_s3_bucket" "rival" { bucket = "%s-${var.env}" }`, name(other(i)))
		case 1:
			module += fmt.Sprintf(`resource "aws_iam_role_policy_attachment" "grant" {
  role       = "%s-${var.env}"
  policy_arn = "arn:aws:iam::aws:policy/%d"
}`, name(other(i)), i)
		}
		r.write("modules/"+name(i)+"/main.tf", module+"\n")
		read, awaited := folder(other(i)), folder(other(i))
		for _, environment := range environments {
			r.write("live/"+environment+"/"+folder(i)+"/terragrunt.hcl", fmt.Sprintf(`
terraform { source = "../../../../modules/%s" }
dependency "read" { config_path = "../../%s" }
dependencies { paths = ["../../%s"] }
inputs = { env = %q, id = dependency.read.outputs.id }
`, name(i), read, awaited, environment))
		}
	}
	for i, environment := range environments {
		config += fmt.Sprintf("  - {path: live/%s/**, environment: %[1]s, account: \"%012d\"}\n", environment, i+1)
	}
	r.write(".ownlint.yaml", config)
	return r
}

func TestPicturesMarkOnlyWhatCheckReports(t *testing.T) {
	const red = "#c81e1e"
	r := terragruntPlatform(t, 3, 9)
	expect := func(marked bool, note string, args ...string) {
		t.Helper()
		for _, format := range []string{"dot", "mermaid"} {
			text := r.output(".", append([]string{"graph", "--level", "layer", "--format", format}, args...)...)
			if strings.Contains(text, red) != marked || !strings.Contains(text, note) {
				t.Errorf("%v: want red to be %t, and %q, in\n%s", args, marked, note, text)
			}
		}
	}
	expect(true, "Red marks a finding")
	expect(false, "Findings are not shown", "--no-findings")
	r.output(".", "baseline")
	expect(false, "findings in the baseline")
}

func TestViewsCountAsCheckDoes(t *testing.T) {
	r := layOut(t, "versions.txtar")
	var report struct {
		Gaps, Findings []any
		Summary        struct{ Units, Resources int }
	}
	r.decode(&report, "core", "check", "--format", "json")
	counts := prose.Count(report.Summary.Units, "unit") + ", " + prose.Count(report.Summary.Resources, "resource")
	gaps := prose.Count(len(report.Gaps), "gap") + " may hide more"
	var page struct {
		Summary        string
		Gaps, Findings []any
	}
	_, embedded, _ := strings.Cut(r.output("core", "graph", "--format", "html"), `type="application/json">`)
	r.must(json.NewDecoder(strings.NewReader(embedded)).Decode(&page))
	if page.Summary != counts || len(page.Gaps) != len(report.Gaps) || len(page.Findings) != len(report.Findings) {
		t.Errorf("the page has %s, %d gaps and %d findings, and check %s, %d and %d", page.Summary, len(page.Gaps),
			len(page.Findings), counts, len(report.Gaps), len(report.Findings))
	}
	for line, wants := range map[string][]string{
		"graph": {counts, gaps}, "graph --format markdown": {counts, gaps}, "units": {counts},
		"who --stateful": {gaps},
	} {
		text := r.output("core", strings.Fields(line)...)
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q:\n%.3000s", line, want, text)
			}
		}
	}
}

func TestFluxEntryPointIsKubectlOnlyInJSON(t *testing.T) {
	r := layOut(t, "versions.txtar")
	for _, line := range []string{"graph", "graph --level layer", "graph --format markdown", "units", "who *"} {
		if text := r.output("shop", strings.Fields(line)...); strings.Contains(text, "kubectl") ||
			!strings.Contains(strings.ToLower(text), "flux") {
			t.Errorf("%s gives\n%s", line, text)
		}
	}
	text := r.output("shop", "units", "--format", "json")
	if !strings.Contains(text, `"id": "kubectl:clusters/prod"`) || !strings.Contains(text, `"engine": "kubectl"`) {
		t.Errorf("the JSON has changed:\n%s", text)
	}
}
