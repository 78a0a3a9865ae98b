package terraform

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

func TestOnlyAnAddressOrAnOutputOutdatesTheReadersOfState(t *testing.T) {
	dir, config := t.TempDir(), &rules.Config{}
	digestOf := func(text string) string {
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		tree, err := source.Open([]source.Mount{{Path: ".", Dir: dir}})
		if err != nil {
			t.Fatal(err)
		}
		inputs := load.Inputs{Tree: tree, Config: config, Catalog: catalog.New(config.Catalog), Roots: []string{"."}}
		return digestOfStates(load.NewSession(t.Context(), inputs).NewReader())
	}
	const root = "terraform {\n  backend \"s3\" {\n    bucket = \"state\"\n    key = \"network\"\n  }\n}\n"
	before := digestOf(root)
	for text, outdates := range map[string]bool{
		"# moved down\n\n" + root:                    false,
		root + "resource \"aws_vpc\" \"main\" {}\n":  false,
		strings.Replace(root, "network", "other", 1): true,
		root + "output \"id\" {\n  value = 1\n}\n":   true,
	} {
		if got := digestOf(text) != before; got != outdates {
			t.Errorf("%q: outdates is %v", text, got)
		}
	}
}
