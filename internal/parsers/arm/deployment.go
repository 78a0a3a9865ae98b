package arm

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/arm/eval"
	"github.com/ownlint/ownlint/internal/parsers/arm/pipeline"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/rules"
)

// A deployment is the job for one unit. Its name is its template.
type deployment struct {
	load.UnitInfo
	ParameterFiles []string
	Commands       []use
}

// Load implements load.Job.
func (d *deployment) Load(ctx *load.Context) {
	request := eval.Request{
		Unit: ctx.Unit.ID, Template: d.Name, ParameterFiles: d.ParameterFiles, Overrides: d.overrides(ctx),
		Env: ctx.Settings.Env,
		Subscription: cmp.Or(ctx.Settings.Account, d.agreed(ctx, "account", func(_ use, c pipeline.Command) string {
			return c.Subscription
		})),
		Group: d.group(ctx),
	}
	if load.HasExtension(d.Name, ".bicepparam") {
		request.Template = usedTemplate(ctx, d.Name)
	}
	if request.Template == "" {
		return
	}
	if !d.knowsInputs(ctx) {
		request.Suits = func(fallback string) bool { return convention.DefaultSuits(fallback, d.Variant) }
	}
	own := newDeclarer(ctx, request)
	own.mode, own.modeAt = d.mode(ctx)
	ctx.Unit.Target.Account = own.account(own.Target)
	own.declareAll(d.presumption(ctx, own))
	for _, module := range own.Modules {
		ctx.Runs(module)
	}
	for _, gap := range own.Gaps {
		ctx.Gap(gap)
	}
}

// usedTemplate returns the template of a parameter file that discovery could give to none. It is "" after a gap.
func usedTemplate(ctx *load.Context, file string) string {
	parsed := eval.Parse(ctx.Reader, file)
	if parsed.Gap != nil {
		ctx.Gap(*parsed.Gap)
		return ""
	}
	if !eval.IsRemote(parsed.Template.Using) {
		ctx.Gap(load.ReadGap(graph.File(file), eval.LocalPath(file, parsed.Template.Using), fs.ErrNotExist))
		return ""
	}
	template, gap := eval.LocateRemote(ctx.Reader, graph.File(file), parsed.Template.Using)
	if template == "" {
		ctx.Gap(gap)
	}
	return template
}

// overrides returns what outranks the parameter files. What the commands do not all say alike is unknown.
func (d *deployment) overrides(ctx *load.Context) map[string]*value.Value {
	overrides := map[string]*value.Value{}
	for _, u := range d.Commands {
		for name, text := range u.command(ctx.Reader).Overrides {
			overrides[name] = value.NewString(text)
			if strings.Contains(text, pipeline.Unknown) || !lists.All(d.Commands, func(other use) bool {
				stated, states := other.command(ctx.Reader).Overrides[name]
				return other.Sure && !other.Shared && states && stated == text
			}) {
				overrides[name] = value.NewUnknown("")
			}
		}
	}
	for name, text := range ctx.Settings.Vars {
		overrides[strings.ToLower(name)] = value.NewString(text)
	}
	return overrides
}

func (d *deployment) group(ctx *load.Context) string {
	if group := ctx.Settings.ResourceGroup; group != "" {
		ctx.Evidence("resource group", graph.Literal(group), "declared in "+rules.ConfigName, graph.Location{})
		return group
	}
	return d.agreed(ctx, "resource group", func(u use, _ pipeline.Command) string { return u.Group })
}

// agreed returns a part of the scope that all commands state alike, or "".
func (d *deployment) agreed(ctx *load.Context, part string, of func(use, pipeline.Command) string) (text string) {
	for i, u := range d.Commands {
		stated := of(u, u.command(ctx.Reader))
		if !u.Sure || u.Shared || stated == "" || strings.Contains(stated, pipeline.Unknown) ||
			i > 0 && !strings.EqualFold(stated, text) {
			return ""
		}
		text = stated
	}
	if text != "" {
		ctx.Evidence(part, graph.Literal(text), commandReason, d.Commands[0].at(ctx.Reader))
	}
	return text
}

const commandReason = "the command that deploys it"

func (u use) at(r *load.Reader) graph.Location {
	return graph.Location{Path: u.File, Line: u.command(r).Line, Column: 1}
}

// mode returns the configured mode, or else the harshest of the commands, with that command's place.
func (d *deployment) mode(ctx *load.Context) (pipeline.Mode, graph.Location) {
	mode, reason, at := pipeline.Incremental, "no command says otherwise", graph.Location{}
	for _, u := range d.Commands {
		stated := u.command(ctx.Reader).Mode
		if u.Sure && (at.IsZero() || pipeline.Harsher(mode, stated) != mode) {
			mode, reason, at = stated, commandReason, u.at(ctx.Reader)
		}
	}
	if declared := ctx.Settings.DeploymentMode; declared != "" {
		mode, reason, at = pipeline.Mode(declared), "declared in "+rules.ConfigName, graph.Location{}
	}
	ctx.Evidence("mode", graph.Literal(string(mode)), reason, at)
	return mode, at
}

// knowsInputs reports whether the configuration or a command says all that the template is given.
func (d *deployment) knowsInputs(ctx *load.Context) bool {
	return len(ctx.Settings.Vars)+len(ctx.Settings.VarFiles) > 0 || slices.ContainsFunc(d.Commands, func(u use) bool {
		command := u.command(ctx.Reader)
		return u.Sure && len(command.ParameterFiles)+len(command.Template) > 0 &&
			(len(d.ParameterFiles) > 0 || len(command.ParameterFiles) == 0)
	})
}

// presumption returns the test for a resource whose identity or existence rests on a default that a command which was
// not read may override.
func (d *deployment) presumption(ctx *load.Context, own *declarer) func(*eval.Instance, graph.Key) bool {
	if d.knowsInputs(ctx) {
		return func(*eval.Instance, graph.Key) bool { return false }
	}
	certain := sync.OnceValue(func() map[string]outcome {
		request := own.Request
		request.WithoutDefaults = true
		return newDeclarer(ctx, request).outcomes()
	})
	return func(in *eval.Instance, key graph.Key) bool {
		if !own.UsedDefault {
			return false
		}
		maybe, _ := in.Doubt()
		return certain()[in.Address] != outcome{key, maybe}
	}
}
