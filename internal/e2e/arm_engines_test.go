//go:build engines

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestEngineBicepCompilesToTheSameGraph(t *testing.T) {
	sample := bicepSample(t)
	r := layOut(t, sample)
	check(t, os.Mkdir(filepath.Join(r.dir, "built"), 0o755))
	launcher, err := exec.LookPath("bicep")
	check(t, err)
	// The package from conda-forge expects an activated environment, and an older .NET than it comes with.
	prefix := filepath.Dir(filepath.Dir(launcher))
	environment := []string{
		"CONDA_PREFIX=" + prefix, "DOTNET_ROOT=" + filepath.Join(prefix, "lib", "dotnet"), "DOTNET_ROLL_FORWARD=Major",
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "HOME=" + t.TempDir(),
	}
	r.must(environment, "bicep", "build", "azure/main.bicep", "--outfile", "built/main.json")
	r.must(environment, "bicep", "build-params", "azure/main.bicepparam", "--outfile", "built/main.parameters.json")
	check(t, os.RemoveAll(filepath.Join(r.dir, "azure")))
	checkOwns(t, r, sample["owns.txt"])
}
