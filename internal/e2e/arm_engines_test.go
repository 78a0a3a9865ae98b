//go:build engines

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEngineBicepCompilesToTheSameGraph(t *testing.T) {
	sample := bicepSample(t)
	r := layOut(t, sample)
	check(t, os.Mkdir(filepath.Join(r.dir, "built"), 0o755))
	// The package from conda-forge was built for an older .NET than it comes with.
	environment := []string{"DOTNET_ROLL_FORWARD=Major", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1"}
	r.must(environment, "bicep", "build", "azure/main.bicep", "--outfile", "built/main.json")
	r.must(environment, "bicep", "build-params", "azure/main.bicepparam", "--outfile", "built/main.parameters.json")
	check(t, os.RemoveAll(filepath.Join(r.dir, "azure")))
	checkOwns(t, r, sample["owns.txt"])
}
