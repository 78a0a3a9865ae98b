package cases

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ownlint/ownlint/internal/wildcard"
)

func TestCases(t *testing.T) {
	top := filepath.Join("..", "..", "..", "testdata", "cases")
	names, err := filepath.Glob(filepath.Join(top, "*", "*.txtar"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases under %s: %v", top, err)
	}
	for _, name := range names {
		t.Run(filepath.Base(filepath.Dir(name))+"/"+strings.TrimSuffix(filepath.Base(name), ".txtar"),
			func(t *testing.T) {
				t.Parallel()
				archive, err := txtar.ParseFile(name)
				if err != nil {
					t.Fatal(err)
				}
				runCase(t, archive)
			})
	}
}

type place struct {
	Path string
	Line int
}

type checkOutput struct {
	Findings []struct {
		Rule, Severity, Resource, Message string
		Locations                         []place
	}
	Gaps []struct {
		place
		Reason string
	}
	Summary struct{ Units int }
}

type graphOutput struct {
	Units     []struct{ ID string }
	Resources []struct{ ID, Display string }
	Edges     []struct {
		Unit, Verb, Resource string
		Locations            []place
	}
}

// expectations maps each key of a case's header to its values.
type expectations map[string][]string

var headerLine = regexp.MustCompile(`(?m)^([a-z-]+): *(.*)$`)

func parseHeader(t *testing.T, comment []byte) expectations {
	t.Helper()
	keys := []string{
		"rules", "want", "gap", "edge", "no-edge", "unit", "no-unit", "args", "exit", "says", "never", "remote",
	}
	want := expectations{}
	for _, match := range headerLine.FindAllStringSubmatch(string(comment), -1) {
		if !slices.Contains(keys, match[1]) {
			t.Fatalf("unknown header key %q", match[1])
		}
		want[match[1]] = append(want[match[1]], strings.TrimSpace(match[2]))
	}
	if len(want["want"])+len(want["gap"])+len(want["edge"])+len(want["unit"])+len(want["says"]) == 0 {
		t.Fatal("a tool that reads nothing would pass: add want, gap, edge, unit or says")
	}
	return want
}

func (e expectations) words(key string) []string { return strings.Fields(strings.Join(e[key], " ")) }

func runCase(t *testing.T, archive *txtar.Archive) {
	t.Helper()
	want, r := parseHeader(t, archive.Comment), layOut(t, archive.Files)
	for _, remote := range want["remote"] {
		name, url, _ := strings.Cut(remote, " ")
		r.git("config", "remote."+name+".url", url)
	}
	args := want.words("args")
	if r.hasBase {
		args = append(args, "--base", "HEAD")
	}
	stdout, stderr, status := r.ownlint(append([]string{"check", "--format", "json"}, args...)...)
	if exits := want.words("exit"); len(exits) > 0 && exits[0] != strconv.Itoa(status) ||
		len(exits) == 0 && status > 1 {
		t.Fatalf("exit status %d, want %v\n%s%s", status, exits, stdout, stderr)
	}
	text, _, _ := r.ownlint(append([]string{"check", "--gaps", "--notes"}, args...)...)
	said := stdout + stderr + text
	for _, phrase := range want["says"] {
		if !strings.Contains(said, phrase) {
			t.Errorf("the output does not say %q", phrase)
		}
	}
	if status <= 1 {
		var check checkOutput
		decode(t, stdout, &check)
		checkFindings(t, want, check)
		checkGaps(t, want, check)
		said += checkGraph(t, want, r, check.Summary.Units)
	}
	for _, phrase := range want["never"] {
		if strings.Contains(said, phrase) {
			t.Errorf("the output says %q", phrase)
		}
	}
	if t.Failed() {
		t.Log("\n" + text + stderr)
	}
}

func decode(t *testing.T, text string, into any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
}

func covers(locations []place, wanted ...string) bool {
	return !slices.ContainsFunc(wanted, func(want string) bool {
		return !slices.ContainsFunc(locations, func(at place) bool {
			return want == at.Path || want == fmt.Sprintf("%s:%d", at.Path, at.Line)
		})
	})
}

// checkFindings pairs the wants off with every error, and with the warnings of the judged rules.
func checkFindings(t *testing.T, want expectations, check checkOutput) {
	t.Helper()
	paired := make([]bool, len(check.Findings))
	judged := want.words("rules")
wants:
	for _, line := range want["want"] {
		words := strings.Fields(line)
		if len(words) < 3 {
			t.Fatalf("want: %s: expected RULE SEVERITY RESOURCE [PLACE...]", line)
		}
		judged = append(judged, words[0])
		for i, f := range check.Findings {
			if !paired[i] && f.Rule == words[0] && f.Severity == words[1] && wildcard.Match(words[2], f.Resource) &&
				covers(f.Locations, words[3:]...) {
				paired[i] = true
				continue wants
			}
		}
		t.Errorf("missed: %s", line)
	}
	for i, f := range check.Findings {
		if !paired[i] && (f.Severity == "error" || f.Severity == "warning" && slices.Contains(judged, f.Rule)) {
			t.Errorf("unwanted: %s %s: %s", f.Rule, f.Severity, f.Message)
		}
	}
}

// checkGaps demands that every gap is expected, and every expected gap is there.
func checkGaps(t *testing.T, want expectations, check checkOutput) {
	t.Helper()
	expected := make([]bool, len(check.Gaps))
	for _, line := range want["gap"] {
		at, phrase, _ := strings.Cut(line, " ")
		found := false
		for i, gap := range check.Gaps {
			if covers([]place{gap.place}, at) && strings.Contains(gap.Reason, phrase) {
				found, expected[i] = true, true
			}
		}
		if !found {
			t.Errorf("no gap: %s", line)
		}
	}
	for i, gap := range check.Gaps {
		if !expected[i] {
			t.Errorf("unwanted gap: %s:%d %s", gap.Path, gap.Line, gap.Reason)
		}
	}
}

func checkGraph(t *testing.T, want expectations, r *repo, units int) string {
	t.Helper()
	stdout, stderr, status := r.ownlint(append([]string{"graph", "--format", "json"},
		loadArguments(want.words("args"))...)...)
	var g graphOutput
	// A change may delete the last unit, and then there is nothing to draw.
	if units > 0 {
		if status != 0 {
			t.Fatalf("graph exits with %d: %s", status, stderr)
		}
		decode(t, stdout, &g)
	}
	if units > 0 && len(g.Units) == 0 {
		t.Errorf("graph has no units, and check counts %d", units)
	}
	for key, wanted := range map[string]bool{"edge": true, "no-edge": false, "unit": true, "no-unit": false} {
		for _, line := range want[key] {
			if has := g.hasEdge(line) || g.hasUnit(line); has != wanted {
				t.Errorf("not true: %s: %s\nthe graph has:\n%s", key, line, g)
			}
		}
	}
	return stdout + stderr
}

// loadArguments keeps the paths, and the flags that graph shares with check.
func loadArguments(args []string) (kept []string) {
	for i := 0; i < len(args); i++ {
		switch args[i] {
		case "--config", "--plan", "--with":
			kept = append(kept, args[i], args[i+1])
			i++
		case "--enable", "--disable", "--fail-on", "--baseline":
			i++
		default:
			if !strings.HasPrefix(args[i], "--") {
				kept = append(kept, args[i])
			}
		}
	}
	return kept
}

func (g graphOutput) hasUnit(pattern string) bool {
	return slices.ContainsFunc(g.Units, func(unit struct{ ID string }) bool { return wildcard.Match(pattern, unit.ID) })
}

func (g graphOutput) hasEdge(line string) bool {
	words := strings.Fields(line)
	if len(words) < 2 {
		return false
	}
	for _, resource := range g.Resources {
		if !wildcard.Match(words[1], resource.Display) && !wildcard.Match(words[1], resource.ID) {
			continue
		}
		for _, edge := range g.Edges {
			if edge.Resource == resource.ID && edge.Verb == words[0] && covers(edge.Locations, words[2:]...) {
				return true
			}
		}
	}
	return false
}

func (g graphOutput) String() string {
	var text strings.Builder
	for _, edge := range g.Edges {
		fmt.Fprintf(&text, "  %s | %s %s %v\n", edge.Unit, edge.Verb, edge.Resource, edge.Locations)
	}
	return text.String()
}
