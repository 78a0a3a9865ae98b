//go:build engines

package tofu

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
)

// run runs a program in a folder, with none of the user's settings, and returns its output.
func run(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = dir, &stderr
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1", "TF_CLI_ARGS=-no-color", "TF_INPUT=0",
	}
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, &stderr)
	}
	return output
}

// realPlan returns what tofu would do to the root in a folder.
func realPlan(t *testing.T, dir string) []*tfjson.ResourceChange {
	t.Helper()
	run(t, dir, "tofu", "get")
	run(t, dir, "tofu", "plan", "-out=saved")
	var plan tfjson.Plan
	if err := json.Unmarshal(run(t, dir, "tofu", "show", "-json", "saved"), &plan); err != nil {
		t.Fatal(err)
	}
	return plan.ResourceChanges
}

// nameIn returns a probe's name in one side of a change.
func nameIn(side any) string {
	attributes, _ := side.(map[string]any)
	name, _ := attributes["triggers_replace"].(string)
	return name
}

func realProbes(t *testing.T, f files) map[string]string {
	t.Helper()
	names := map[string]string{}
	for _, change := range realPlan(t, f.write(t, t.TempDir())) {
		names[change.Address] = nameIn(change.Change.After)
	}
	return names
}
