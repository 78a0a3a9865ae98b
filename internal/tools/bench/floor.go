package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"go.yaml.in/yaml/v3"
)

var parsers = map[string]func(name string, text []byte){
	".tf": parseHCL, ".tofu": parseHCL, ".tfvars": parseHCL, ".hcl": parseHCL, ".yaml": parseYAML, ".yml": parseYAML,
}

// floor parses every HCL and YAML file below dir once, on all cores, and keeps nothing.
func floor(dir string) error {
	debug.SetGCPercent(800)
	files := make(chan string, 1024)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for name := range files {
				text, _ := os.ReadFile(name) // a broken link costs no time
				parsers[filepath.Ext(name)](name, text)
			}
		})
	}
	defer workers.Wait()
	defer close(files)
	return filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return filepath.SkipDir
		case !entry.IsDir() && parsers[filepath.Ext(name)] != nil:
			files <- name
		}
		return nil
	})
}

func parseHCL(name string, text []byte) { _, _ = hclsyntax.ParseConfig(text, name, hcl.InitialPos) }

// parseYAML stops at the first error, as it does early in most of Helm's templates.
func parseYAML(_ string, text []byte) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for err := error(nil); err == nil; {
		err = decoder.Decode(&yaml.Node{})
	}
}
