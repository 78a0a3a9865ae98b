package terraform

import (
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/rules"
)

// An evaluator computes the values of one unit. It serves one goroutine.
type evaluator struct {
	*load.Reader
	// ctx is nil when only values are wanted, as when another unit reads the outputs.
	ctx      *load.Context
	id       string
	settings rules.Settings
	run      *lang.Run
	files    *files

	// home is the folder in which the engine is run. The root module may lie elsewhere.
	home string
	root *module
	// inputs lists the sources of the root's variables, the weakest first.
	inputs    []inputSource
	workspace graph.Term
	// via ends the chain of every edge.
	via []graph.Location
	// deletion holds what the engine that runs the root adds to every resource.
	deletion   graph.Deletion
	terragrunt *terragruntUnit
	plan       *refinement
	flavour    *flavour

	instances    int
	placeholders []string
	providerUses map[string]*providerUse
	// owners holds the resources that have been identified, and suppliers the units that have handed one over.
	owners    map[graph.Key]*instance
	suppliers map[graph.Key]string
	handovers map[handover]bool
	// comparing counts the comparisons of providers that are under way.
	comparing int
	// believer is set for an evaluator that follows no assumption, and is the one that does.
	believer *evaluator
	// assumes is true once an assumption is made.
	assumes bool
	// isolated is true for an evaluator that reads no other unit, since it builds the index of them.
	isolated bool
	sceptic  func() *evaluator
}

// An inputSource returns the value that it gives a variable, or nil.
type inputSource func(name string) *lang.Value

func newEvaluator(r *load.Reader, id string, settings rules.Settings) *evaluator {
	ev := &evaluator{
		Reader: r, id: id, settings: settings, plan: &refinement{}, providerUses: map[string]*providerUse{},
		owners: map[graph.Key]*instance{}, suppliers: map[graph.Key]string{}, handovers: map[handover]bool{},
	}
	ev.run = lang.NewRun(ev.gap)
	return ev
}

// evaluatorOf returns an evaluator that gives a root's values and reports nothing.
func evaluatorOf(r *load.Reader, j *root) *evaluator {
	return newEvaluator(r, j.Info.ID(), r.SettingsFor(j.Info))
}

func (ev *evaluator) gap(gap graph.Gap) {
	if ev.ctx != nil && (ev.comparing == 0 || gap.Cause != lang.CycleCause) {
		ev.ctx.Gap(gap)
	}
}

// origin names a value of this unit.
func (ev *evaluator) origin(what string) string { return ev.id + " " + what }

// open prepares a root for evaluation.
func (ev *evaluator) open(j *root) {
	ev.sceptic = onceSceptical(ev, j)
	ev.plan = ev.readPlans(j.Plans)
	switch ev.place(j); {
	case j.Terragrunt:
		ev.openTerragrunt()
	case j.PlanOnly:
		ev.start(ev.home, &config.Module{Partial: true})
	case j.Shared || ev.ctx == nil:
		ev.start(ev.home, ask(ev.Reader, config.Folder(ev.home)))
	default:
		// Not through the query: keeping the syntax of thousands of roots would take gigabytes.
		ev.start(ev.home, config.Folder(ev.home).Answer(ev.Reader))
	}
	if j.Shared && j.Variant.hasOnlyBackend() && len(ev.settings.VarFiles) == 0 {
		ev.inputs = append(ev.inputs, ev.overriddenDefaults(j.Variant))
	}
	if !j.Terragrunt {
		ev.addVarFiles(automaticVarFiles(ev.Reader, ev.home)...)
	}
	ev.addVarFiles(j.Variant.VarFiles...)
	for _, file := range ev.settings.VarFiles {
		ev.addVarFiles(path.Join(ev.home, file))
	}
}

func (ev *evaluator) place(j *root) {
	switch ev.home = j.Info.Path; {
	case ev.settings.Workspace != "":
		ev.workspace = graph.Literal(ev.settings.Workspace)
	case j.Info.Variant != "" || j.UsesWorkspace:
		ev.workspace = graph.Symbol(ev.origin("workspace"))
	}
}

// ask is for the queries that read only files, and so are in no cycle.
func ask[A any](r *load.Reader, query load.Query[A]) A {
	if answer, ok := load.Ask(r, query); ok {
		return answer
	}
	return query.Answer(r)
}

func (ev *evaluator) start(dir string, parsed *config.Module) {
	ev.files = &files{ev: ev, dirs: slices.Compact([]string{dir, ev.home})}
	ev.root = newModule(ev, dir, parsed, nil)
}

func (ev *evaluator) addVarFiles(names ...string) {
	for _, name := range names {
		body := ev.assignments(name)
		ev.inputs = append(ev.inputs, func(variable string) *lang.Value {
			switch {
			case body == nil:
				return lang.Unknown("")
			case body.Attributes[variable] == nil:
				return nil
			default:
				return ev.root.env.Eval(body.Attributes[variable].Expr)
			}
		})
	}
}

// assignments returns the content of a file of variables or settings, or nil after reporting a gap.
func (ev *evaluator) assignments(name string) *hclsyntax.Body {
	read := ask(ev.Reader, config.AssignmentFile(name))
	if read.Gap != nil {
		gap := *read.Gap
		if gap.ValueOnly = true; ev.ctx != nil && !ev.IsFile(name) {
			gap.At = ev.ctx.Unit.At
		}
		ev.gap(gap)
	}
	return read.Body
}

// addInputs takes variables from a map. One that an open map lacks is unknown.
func (ev *evaluator) addInputs(variables func() *lang.Value) {
	ev.inputs = append(ev.inputs, func(name string) *lang.Value {
		if v := variables().Field(name); !v.IsNull() {
			return v
		}
		return nil
	})
}

func (ev *evaluator) input(name string) *lang.Value {
	for _, given := range slices.Backward(ev.inputs) {
		if v := given(name); v != nil {
			return v
		}
	}
	return nil
}
