package crossplane

import (
	"path"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// deployWorkspace deploys the Terraform root that a provider-terraform Workspace runs.
func deployWorkspace(ctx *load.Context, object load.Object) {
	policy, at := policyOf(object.Body, false), object.Edge.At()
	if policy.observes || ctx.Unit.Template {
		return
	}
	metadata, settings := object.Body.Get("metadata"), object.Body.Get("spec", "forProvider")
	job := terraform.Embedded{
		Variables: workspaceVariables(settings), Deletion: policy.deletion(false, at),
		Workspace: metadata.Get("annotations", externalName).Or(metadata.Get("name")).
			Term(ctx.Unit.ID, "workspace of "+object.Edge.Address),
	}
	head := object.Child("terraform")
	module := settings.Get("module")
	ref := graph.Ref{Kind: graph.Module}
	if !strings.ContainsAny(module.Text(), " \n") { // anything else is code, which may hold a secret
		ref = source.NewRef(graph.Module, module.Text(), "")
	}
	if settings.Get("source").Text() == "Inline" && module.Raw() != "" {
		job.Inline, job.InlineAt = module.Raw(), inlinePlace(ctx, at, module.Raw())
	} else if folder, found := ctx.Resolve(ref); found {
		job.Dir = path.Join(folder, settings.Get("entrypoint").Text())
		head.Path = job.Dir
	} else {
		gap := load.RemoteGap(at, "remote module", ref)
		gap.Address = object.Edge.Address
		ctx.Gap(gap)
		return
	}
	ctx.Deploy(load.Spec{UnitInfo: head, Job: job})
}

// inlinePlace returns where a block of text starts, looking down from the object that holds it.
func inlinePlace(ctx *load.Context, at graph.Location, block string) graph.Location {
	file, _ := ctx.Read(at.Path)
	first, number := strings.TrimSpace(lineOf(block, 1)), 0
	for line := range strings.Lines(string(file)) {
		number++
		if number > at.Line && first != "" && strings.TrimSpace(line) == first {
			return graph.Location{Path: at.Path, Line: number, Column: 1 + strings.Index(line, first)}
		}
	}
	return at
}

// workspaceVariables is open when files or the environment of the cluster may set more.
func workspaceVariables(settings *value.Value) *value.Value {
	variables := value.NewMap()
	if settings.Get("varFiles").IsSet() || settings.Get("env").IsSet() || settings.Get("vars").IsOpen() {
		variables = variables.Opened()
	}
	variables = variables.Merge(settings.Get("varmap").Or(nil))
	for _, variable := range settings.Get("vars").Items() {
		if key := variable.Get("key").Text(); key != "" {
			variables = variables.With(variable.Get("value").Or(value.NewString("")), key)
		}
	}
	return variables
}
