package report

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
)

const (
	hostileName = "a%0A\r\n::error::b\x1b[2J\x00 <img src=x> [c](1) `d` @all #1 https://e.example ]]> \u202e"
	hostilePath = "dir, one/ü:%#?\n.tf"
)

func findingAbout(name, path string) analyzers.Finding {
	party := func(line int) analyzers.Party {
		return analyzers.Party{
			Unit: &graph.Unit{ID: name, Engine: "terraform", Name: name}, Note: "owns " + name,
			Chain: []graph.Location{{Path: path, Line: line, Column: 1}},
		}
	}
	return analyzers.Finding{
		Rule: "multi-owner", Severity: analyzers.Error, Resource: name, Message: name + " has two owners",
		Why: "because of " + name, Fix: analyzers.Do("rename " + name),
		Fingerprint: "f" + name, Parties: []analyzers.Party{party(1), party(2)},
	}
}

func hostileReport() *Report {
	return &Report{
		Findings: []analyzers.Finding{findingAbout(hostileName, hostilePath)},
		Gaps:     []graph.Gap{{At: graph.File(hostilePath), Cause: "not read", Source: hostileName}},
	}
}

func testOptions() Options {
	return Options{
		Gaps: true, Rules: analyzers.All(), InRepository: func(path string) string { return "top/" + path },
		Unit: func(string) *graph.Unit { return nil },
		Read: func(string, bool) []byte { return []byte("resource \"a\" \"b\" {\n  password = \"hunter2\"\n") },
	}
}

func written(t *testing.T, name string, r *Report, o Options) string {
	t.Helper()
	var out strings.Builder
	format := Formats()[slices.IndexFunc(Formats(), func(f Format) bool { return f.Name == name })]
	if err := format.Write(&out, r, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func decoded[T any](t *testing.T, name string, r *Report, unmarshal func([]byte, any) error) (document T) {
	t.Helper()
	if err := unmarshal([]byte(written(t, name, r, testOptions())), &document); err != nil {
		t.Fatal(err)
	}
	return document
}

func TestNoFormatPassesControlsOrValues(t *testing.T) {
	for _, format := range Formats() {
		if text := written(t, format.Name, hostileReport(), testOptions()); strings.ContainsAny(text, "\x1b\x00\r") ||
			strings.Contains(text, "hunter2") || strings.Contains(text, "\n::error::") {
			t.Errorf("%s:\n%q", format.Name, text)
		}
	}
}

func TestSARIF(t *testing.T) {
	run := decoded[sarifLog](t, "sarif", hostileReport(), json.Unmarshal).Runs[0]
	for _, rule := range run.Tool.Driver.Rules {
		if size := len(rule.FullDescription.Text); size == 0 || size > sarifMaxDescription || rule.Help.Text == "" {
			t.Errorf("rule %s has a description of %d bytes, or no help", rule.ID, size)
		}
	}
	result := run.Results[0]
	place := result.Locations[0].Physical
	if uri, err := url.Parse(place.Artifact.URI); err != nil || uri.Path != "top/"+hostilePath ||
		place.Region != (sarifRegion{1, 1, 1, 19}) {
		t.Errorf("the place is %+v", place)
	}
	for _, related := range result.RelatedLocations {
		if !strings.Contains(result.Message.Text,
			fmt.Sprintf(":%d](%d)", related.Physical.Region.StartLine, related.ID)) {
			t.Errorf("the message does not cite location %d: %s", related.ID, result.Message.Text)
		}
	}
	if len(result.RelatedLocations) != 2 || strings.Contains(result.Message.Text, "[c](1)") ||
		len(run.Invocations[0].Notifications) != 1 {
		t.Errorf("want two related places, no link of the user's, and the gap: %+v", run.Results)
	}
}

func TestGitHub(t *testing.T) {
	lines := strings.Split(written(t, "github", hostileReport(), testOptions()), "\n")
	const want = "::error file=top/dir%2C one/ü%3A%25#?%0A.tf,line=1,col=1,title=ownlint multi-owner::a%250A"
	if len(lines) != 4 || !strings.HasPrefix(lines[0], want) || !strings.HasPrefix(lines[1], "::notice ") {
		t.Errorf("got %q", lines)
	}
}

func TestGitLab(t *testing.T) {
	issues := decoded[[]gitlabIssue](t, "gitlab", hostileReport(), json.Unmarshal)
	if len(issues) != 2 || issues[0].Location.Path != "top/"+hostilePath || issues[0].Severity != "critical" ||
		issues[0].Fingerprint == issues[1].Fingerprint {
		t.Errorf("got %+v", issues)
	}
	if clean := written(t, "gitlab", &Report{}, testOptions()); clean != "[]\n" {
		t.Errorf("a clean run gives %q", clean)
	}
}

func TestJUnit(t *testing.T) {
	suites := decoded[junitSuites](t, "junit", hostileReport(), xml.Unmarshal)
	if want := (junitCounts{Tests: len(analyzers.All()) + 1, Failures: 1, Skipped: 1}); suites.junitCounts != want {
		t.Errorf("counts %+v, want %+v", suites.junitCounts, want)
	}
}

func TestMarkdown(t *testing.T) {
	text := written(t, "markdown", hostileReport(), testOptions())
	for _, active := range []string{" <img", "[c](1)", "@all", "#1 ", "https://"} {
		if strings.Contains(text, active) {
			t.Errorf("%q is live in:\n%s", active, text)
		}
	}
	text = written(t, "markdown", reportOf(1000), testOptions())
	if len(text) > 65_536 || !strings.Contains(text, "more did not fit") {
		t.Errorf("a long report has %d bytes, and ends in %q", len(text), text[len(text)-80:])
	}
}

func reportOf(count int) *Report {
	r := &Report{}
	for i := range count {
		r.Findings = append(r.Findings, findingAbout(fmt.Sprint("name", i%7), "main.tf"))
	}
	return r
}

func TestLongTextShortensWarningsAndNoError(t *testing.T) {
	r, o := reportOf(60), testOptions()
	for i := 3; i < len(r.Findings); i++ {
		r.Findings[i].Severity = analyzers.Warning
	}
	for all, wantFull := range map[bool]int{false: 4, true: 60} {
		o.All = all
		text := written(t, "text", r, o)
		if got := strings.Count(text, "has two owners"); got != 60 || strings.Count(text, "= fix:") != wantFull {
			t.Errorf("with All %t, want 60 findings, %d of them in full:\n%s", all, wantFull, text)
		}
		if lines := strings.Count(text, "\n"); !all && lines > 200 {
			t.Errorf("%d lines", lines)
		}
	}
}

func TestExcerptsShowNoValue(t *testing.T) {
	for line, want := range map[string]string{
		`resource "a" "b" { password = "x" }`:  `resource "a" "b" { …`,
		`  password = "x"`:                     `  password = …`,
		`- kind: Secret`:                       `- kind: Secret`,
		`{kind: Secret, stringData: {key: x}}`: ``,
		`  aGVsbG8gd29ybGQ=`:                   ``,
	} {
		if got, _ := excerptAt(line+"\n", graph.File("f")); got.text != want {
			t.Errorf("%s shows as %q, want %q", line, got.text, want)
		}
	}
}

func FuzzFormats(f *testing.F) {
	f.Add(hostileName, hostilePath, "a: b\n")
	f.Fuzz(func(t *testing.T, name, path, file string) {
		r, o := &Report{Findings: []analyzers.Finding{findingAbout(name, path)}}, testOptions()
		o.Rules, o.Read = o.Rules[:1], func(string, bool) []byte { return []byte(file) }
		for _, format := range Formats() {
			text := written(t, format.Name, r, o)
			if strings.ContainsAny(text, "\x1b\r") || format.Name == "github" && strings.Count(text, "\n") != 2 {
				t.Errorf("%s: %q", format.Name, text)
			}
		}
	})
}
