//go:build engines

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestEngineNeovim runs the set-up of docs/editors.md, and then a user's session, in a real Neovim.
func TestEngineNeovim(t *testing.T) {
	page, err := os.ReadFile(inProject(t, "docs/editors.md"))
	check(t, err)
	_, setup, _ := strings.Cut(string(page), "```lua\n")
	setup, _, _ = strings.Cut(setup, "```")
	home := t.TempDir()
	check(t, os.WriteFile(filepath.Join(home, "init.lua"), []byte(setup), 0o644))

	r := layOut(t, readArchive(t, "neovim.txtar"))
	r.commitAll()
	var environment []string
	for _, kind := range []string{"CACHE", "CONFIG", "DATA", "STATE"} {
		environment = append(environment, "XDG_"+kind+"_HOME="+home)
	}
	output := r.must(environment, "nvim", "--headless", "-u", filepath.Join(home, "init.lua"), "-i", "NONE",
		"-l", inProject(t, "internal/e2e/testdata/neovim.lua"))
	if !strings.HasSuffix(output, "all steps passed") {
		t.Errorf("Neovim printed:\n%s", output)
	}
}
