package config_test

import (
	"testing"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

func source(name, text string) config.Source {
	return config.Source{Name: name, At: graph.File(name), Text: []byte(text)}
}

func TestOverridesApplyLastAndMergeLifecycle(t *testing.T) {
	module := config.Build([]config.Source{
		source("a_override.tf.json", `{"resource": {"t": {"n": {"name": "new", "lifecycle": {"destroy": false}}}}}`),
		source("main.tf", "resource \"t\" \"n\" {\n name = \"old\"\n size = 1\n lifecycle {\n "+
			"prevent_destroy = true\n }\n}"),
	})
	block := module.Find("t.n")
	got := [...]string{
		block.At.Path, config.Literal(block.Argument("name")), config.Literal(block.Argument("size")),
		config.Literal(block.Argument("lifecycle", "prevent_destroy")),
		config.Literal(block.Argument("lifecycle", "destroy")),
	}
	if want := [...]string{"main.tf", "new", "1", "true", "false"}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKeysAreSpelledAsTheEnginesDo(t *testing.T) {
	index := config.Index(lang.String(`é "${x}" %{y}`))
	if want := `["é \"$${x}\" %%{y}"]`; index != want {
		t.Errorf("got %s, want %s", index, want)
	}
	if key, ok := config.ParseKey(index[1 : len(index)-1]); !ok || config.Index(key) != index {
		t.Errorf("%s does not parse back", index)
	}
}

func FuzzBuild(f *testing.F) {
	f.Add(
		`{"variable": {"a": {"type": "list(string)"}}, "resource": [{"t": {"n": {"dynamic": {"x": {"content": {}}}}}}]}`)
	f.Add("terraform {\n backend \"s3\" {}\n}\nresource \"t\" {}\nprovider \"p\" {\n alias = 1\n}")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"main.tf", "main.tf.json"} {
			if module := config.Build(
				[]config.Source{source(name, text), source("a_override"+name[4:], text)}); module.Partial &&
				len(module.Gaps) == 0 {
				t.Error("a file was dropped without a gap")
			}
		}
	})
}
