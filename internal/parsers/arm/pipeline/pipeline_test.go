package pipeline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ownlint/ownlint/internal/value"
)

func describe(text string) string {
	var body *value.Value
	if documents, _ := value.ParseYAML([]byte(text)); len(documents) > 0 {
		body = documents[0]
	}
	var all []string
	for _, c := range commandsIn(text, body) {
		all = append(all, fmt.Sprintln(c.Line, c.Mode, c.Template, c.Group, c.ParameterFiles, c.Overrides))
	}
	return strings.ReplaceAll(strings.TrimSpace(strings.Join(all, "")), Unknown, "?")
}

func TestCommands(t *testing.T) {
	for _, c := range [][2]string{
		{
			"G=shop\nout=$(az deployment group create -g \"$G\" \\\n -f=a.bicep -p @p.json a=1 b=\"x $Y\" " +
				"--mode complete)",
			"2 complete a.bicep shop [p.json] map[a:1 b:x ?]",
		},
		{
			"G=a\nG=b\naz stack group create -g ${G} -f a.bicep --aou deleteAll; ls -f x",
			"3 delete-all a.bicep ? [] map[]",
		},
		{
			"G=a\nfor G in $ALL; do az stack sub create -g $G -f a.bicep; done",
			"2 detach-all a.bicep ? [] map[]",
		},
		{
			"az deployment group create -f a.bicep -p '{\"a\": {\"value\": 1}}' --mode $MODE",
			"1 incremental a.bicep  [] map[a:?]",
		},
		{
			"run: >\n  az deployment group create\n  -g ${{ vars.G }}\n  -p a=1\n  b=2\nnext: c",
			"2 incremental  ? [] map[a:1 b:2]",
		},
		{
			"Set-AzResourceGroupDeploymentStack -Name s -TemplateFile a.json `\n -ActionOnUnmanage " +
				"DeleteResources -on $true",
			"1 delete-resources a.json  [] map[on:true]",
		},

		{"# az deployment group create -f a.bicep --mode Complete", ""},
		{"echo run az deployment group create -f a.bicep", ""},
		{"az deployment group what-if -f a.bicep --mode Complete", ""},
		{"az deployment group create -f a.bicep --mode Complete -w", ""},
		{"- uses: azure/bicep-deploy@v2\n  with: {operation: validate}", ""},

		{`env: {DIR: unseen}
steps:
  - uses: azure/bicep-deploy@v2
    with:
      type: deploymentStack
      template-file: a.bicep
      parameters: '{"a": 1}'
      action-on-unmanage-resourcegroups: delete
      action-on-unmanage-resources: delete`, "3 delete-all a.bicep  [] map[a:?]"},
		{`variables:
  - name: group
    value: shop
steps:
  - task: AzureResourceManagerTemplateDeployment@3
    inputs:
      resourceGroupName: $(group)
      csmFile: $(Build.SourcesDirectory)/a.json
      overrideParameters: -a "x y" -b $(b)
      deploymentMode: Complete`, "5 complete ?/a.json shop [] map[a:x y b:?]"},
	} {
		text, want := c[0], c[1]
		if got := describe(text); got != want {
			t.Errorf("%s\ngives %q\nwant  %q", text, got, want)
		}
	}
}

func FuzzCommands(f *testing.F) {
	f.Add("A=$A$A\naz deployment group create -f \"$A \\\n -p a=$(b) '{' \nNew-AzDeployment -a")
	f.Fuzz(func(_ *testing.T, text string) { describe(text) })
}
