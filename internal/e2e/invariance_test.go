package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/ownlint/ownlint/internal/report"
)

const seeds = 4

// everything returns what each command prints, in each format.
func (r *repo) everything(args ...string) string {
	r.t.Helper()
	scratch := r.t.TempDir()
	checking := []string{"check", "--gaps", "--notes", "--enable", "governance"}
	for _, format := range report.Formats() {
		checking = append(checking, "--format", format.Name+"="+path.Join(scratch, format.Name))
	}
	all := ""
	for _, command := range [][]string{
		checking, {"units"}, {"who", "*"}, {"graph", "--level", "resource"}, {"graph", "--format", "json"},
		{"graph", "--format", "html"},
		{"graph", "--format", "markdown"},
	} {
		all += r.run(append(command, args...)...)
	}
	written := readFolder(r.t, scratch)
	for _, name := range slices.Sorted(maps.Keys(written)) {
		all += written[name]
	}
	return all
}

func faultyDemo(t *testing.T) files {
	t.Helper()
	return readFolder(t, inProject(t, "testdata/demo/faulty"))
}

func TestWorkersAndTheCacheChangeNoByte(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	r := layOut(t, faultyDemo(t))
	want := r.everything()
	for _, workers := range []int{3, 16} {
		runtime.GOMAXPROCS(workers)
		if diff := cmp.Diff(want, r.everything()); diff != "" {
			t.Errorf("%d workers (-one +many):\n%s", workers, diff)
		}
		r.cache = t.TempDir()
	}
}

// eachSeed edits each file of the demo, and compares what observe sees before and after.
func eachSeed[T any](t *testing.T, observe func(*repo) T, edit func(random *rand.Rand, name, text string) string) {
	t.Helper()
	demo := faultyDemo(t)
	want := observe(layOut(t, demo))
	for seed := range uint64(seeds) {
		random, edited := rand.New(rand.NewPCG(seed, 0)), &repo{t: t, dir: path.Join(t.TempDir(), "platform")}
		for _, name := range shuffled(random, slices.Sorted(maps.Keys(demo))) {
			edited.write(name, edit(random, name, demo[name]))
		}
		if diff := cmp.Diff(want, observe(edited)); diff != "" {
			t.Errorf("seed %d (-before +after):\n%s", seed, diff)
		}
	}
}

func shuffled[T any](random *rand.Rand, list []T) []T {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

func TestEncodingChangesNoByte(t *testing.T) {
	t.Parallel()
	observe := func(r *repo) string {
		// SARIF's fixes are applied as they are, and so have the file's own line ends.
		return r.run("--notes") + r.run("--format", "json") +
			strings.ReplaceAll(r.run("--format", "sarif"), `\r\n`, `\n`)
	}
	eachSeed(t, observe,
		func(random *rand.Rand, _, text string) string {
			if random.IntN(2) == 0 {
				text = strings.TrimSuffix(text, "\n")
			}
			if random.IntN(2) == 0 {
				text = strings.ReplaceAll(text, "\n", "\r\n")
			}
			switch form := random.IntN(4); form {
			case 0:
				return text
			case 1:
				return "\uFEFF" + text
			default:
				wide, err := unicode.UTF16(form == 2, unicode.UseBOM).NewEncoder().String(text)
				check(t, err)
				return wide
			}
		})
}

func TestOrderAndLayoutChangeNoFinding(t *testing.T) {
	t.Parallel()
	eachSeed(t, func(r *repo) outcome { return r.outcome() }, func(random *rand.Rand, name, text string) string {
		switch extension := path.Ext(name); {
		case extension == ".tofu":
			return "# Reordered.\n\n" + strings.Join(shuffled(random,
				strings.SplitAfter(restyleHCL(random, text), "\n}\n")), "\n")
		case extension == ".json":
			var document any
			check(t, json.Unmarshal([]byte(text), &document))
			sorted, err := json.MarshalIndent(document, "", strings.Repeat("\t", random.IntN(3)))
			check(t, err)
			return string(sorted)
		case strings.Contains(text, "{{"):
			return text
		default:
			return restyleYAML(t, random, text)
		}
	})
}

// restyleYAML reorders documents and keys, and changes indentation, quotes and flow style.
func restyleYAML(t *testing.T, random *rand.Rand, text string) string {
	t.Helper()
	var restyle func(*yaml.Node)
	restyle = func(node *yaml.Node) {
		switch node.Kind {
		case yaml.MappingNode:
			node.Content = slices.Concat(shuffled(random, slices.Collect(slices.Chunk(node.Content, 2)))...)
			node.Style = []yaml.Style{0, 0, yaml.FlowStyle}[random.IntN(3)]
		case yaml.ScalarNode:
			if node.Tag == "!!str" && random.IntN(4) == 0 {
				node.Style = yaml.DoubleQuotedStyle
			}
		}
		for _, child := range node.Content {
			restyle(child)
		}
	}
	var out bytes.Buffer
	for _, document := range shuffled(random, strings.Split(text, "\n---\n")) {
		var node yaml.Node
		check(t, yaml.Unmarshal([]byte(document), &node))
		restyle(&node)
		fmt.Fprint(&out, "---\n")
		encoder := yaml.NewEncoder(&out)
		encoder.SetIndent(2 + random.IntN(3))
		check(t, encoder.Encode(&node))
		fmt.Fprint(&out, "---\n# An empty document.\n")
	}
	return out.String()
}

func TestOrderOfPathsChangesNoByte(t *testing.T) {
	t.Parallel()
	r := layOut(t, faultyDemo(t))
	if diff := cmp.Diff(r.run("apps", "infra", "apis"), r.run("apis", "apps", "infra", "apps")); diff != "" {
		t.Error(diff)
	}
}

var (
	hclAssignment  = regexp.MustCompile(`(?m)^( +\w+) *= *`)
	hclSmallBlock  = regexp.MustCompile(`(?m)^( +\w+ \{)\n +(\w+ *= *[^\n{#]+)\n +\}$`)
	hclPlainString = regexp.MustCompile(`(?m)^( +\w+) *= *"([\w./-]+)"$`)
)

// restyleHCL changes spacing, puts small blocks on one line, adds comments, and turns strings into heredocs.
func restyleHCL(random *rand.Rand, text string) string {
	sometimes := func(pattern *regexp.Regexp, forms ...string) {
		text = pattern.ReplaceAllStringFunc(text, func(match string) string {
			if pick := random.IntN(len(forms) + 1); pick < len(forms) {
				return pattern.ReplaceAllString(match, forms[pick])
			}
			return match
		})
	}
	sometimes(hclSmallBlock, "$1$2}")
	text = strings.ReplaceAll(text, "\n  source ", "\n\tsource ") // a source must be a literal
	sometimes(hclPlainString, "$1 = chomp(<<-TEXT\n    $2\n    TEXT\n  )")
	sometimes(hclAssignment, "$1=", "  /* a note\n  */$1   =   ", "  // source = \"../nowhere\"\n$1 = ")
	return "locals {\n  ignored = <<-TEXT\n    /*.log\n  TEXT\n}\n" + text
}
