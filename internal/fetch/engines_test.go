//go:build engines

package fetch

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func (r *rig) run(program string, args ...string) {
	r.t.Helper()
	command := exec.Command(program, args...)
	command.Dir = r.env["HOME"]
	command.Env = append([]string{"HOME=" + r.env["HOME"], "PATH=" + os.Getenv("PATH")}, r.Env...)
	if output, err := command.CombinedOutput(); err != nil {
		r.t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

func TestModuleVersionsMatchTofu(t *testing.T) {
	r := newRig(t)
	r.Module("acme/db/aws", versions...)
	var calls string
	var constraints []string
	for constraint := range moduleChoices {
		calls += fmt.Sprintf("module \"m%d\" {\nsource = %q\nversion = %q\n}\n", len(constraints), r.Host+"/acme/db/aws", constraint)
		constraints = append(constraints, constraint)
	}
	r.writeHome("main.tf", strings.ReplaceAll(calls, `version = ""`, ""))
	r.run("tofu", "get")
	for i, constraint := range constraints {
		theirs, _ := os.ReadFile(filepath.Join(r.env["HOME"], fmt.Sprintf(".terraform/modules/m%d/main.tf", i)))
		if ours := r.get(module(r.Host+"/acme/db/aws", constraint), "main.tf"); ours != string(theirs) {
			t.Errorf("%q: got %q, and tofu %q", constraint, ours, theirs)
		}
	}
}

func TestChartVersionsMatchHelm(t *testing.T) {
	r := newRig(t)
	r.Chart("db", nil, versions...)
	r.run("helm", "repo", "add", "acme", r.URL+"/charts")
	for constraint, version := range chartChoices {
		dir := fmt.Sprintf("%x", constraint)
		r.writeHome(dir+"/Chart.yaml", fmt.Sprintf("apiVersion: v2\nname: a\nversion: 1.0.0\n"+
			"dependencies: [{name: db, version: %q, repository: %q}]", constraint, r.URL+"/charts"))
		r.run("helm", "dependency", "build", "--skip-refresh", dir)
		if _, err := os.Stat(filepath.Join(r.env["HOME"], dir, "charts", "db-"+version+".tgz")); err != nil {
			t.Errorf("%q: Helm does not take %s", constraint, version)
		}
		r.want(chart(r.URL+"/charts", constraint), "Chart.yaml", "version: "+version)
	}
}
