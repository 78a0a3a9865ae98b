//go:build engines

package tofu

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"
)

const terragruntModule = `
variable "a" { default = "default" }
variable "b" { default = "default" }
variable "c" { default = "default" }
variable "d" { default = "default" }
variable "tags" { type = map(string) }
resource "terraform_data" "it" {
  for_each         = merge(var.tags, { a = var.a, b = var.b, c = var.c, d = var.d })
  triggers_replace = "${each.key}=${each.value}"
}`

const terragruntRoot = `
locals { site = read_terragrunt_config(find_in_parent_folders("site.hcl")) }
terraform {
  source = "${get_parent_terragrunt_dir()}/../module"
  extra_arguments "vars" {
    commands  = get_terraform_commands_that_need_vars()
    arguments = ["-var=a=included flag"]
  }
}
inputs = { a = "included", b = path_relative_to_include(), tags = { site = local.site.locals.name } }`

func TestEngineTerragruntGivesTheSameInputs(t *testing.T) {
	for name, unit := range map[string]string{
		"includes": `include { path = find_in_parent_folders("root.hcl") }
inputs = { c = basename(get_terragrunt_dir()), d = "input", tags = { own = "yes" } }`,
		"merges deeply": `include "root" {
  path           = find_in_parent_folders("root.hcl")
  merge_strategy = "deep"
  expose         = true
}
inputs = { c = include.root.locals.site.locals.name, tags = { own = "yes" } }`,
		"replaces arguments": `include { path = find_in_parent_folders("root.hcl") }
terraform {
  extra_arguments "vars" {
    commands           = ["plan", "apply"]
    arguments          = ["-var", "c=flag"]
    env_vars           = { TF_VAR_b = "environment", TF_VAR_c = "environment", TF_VAR_d = "environment" }
    optional_var_files = ["${get_terragrunt_dir()}/absent.tfvars"]
  }
}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			all := files{
				"module/main.tf": terragruntModule, "live/root.hcl": terragruntRoot,
				"live/site.hcl":            `locals { name = "north" }`,
				"live/shop/terragrunt.hcl": unit, "live/shop/d.auto.tfvars": `d = "file"`,
			}
			dir := filepath.Join(all.write(t, t.TempDir()), "live", "shop")
			saved := filepath.Join(dir, "saved")
			run(t, dir, "terragrunt", "run", "--", "plan", "-out="+saved)
			var plan tfjson.Plan
			if err := json.Unmarshal(run(t, dir, "terragrunt", "run", "--", "show", "-json", saved),
				&plan); err != nil {
				t.Fatal(err)
			}
			want := map[string]string{}
			for _, change := range plan.ResourceChanges {
				want[change.Address] = nameIn(change.Change.After)
			}
			if diff := cmp.Diff(want, probes(t, all)); diff != "" || len(want) == 0 {
				t.Errorf("(-terragrunt +ownlint):\n%s", diff)
			}
		})
	}
}
