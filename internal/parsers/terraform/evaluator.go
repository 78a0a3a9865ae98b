package terraform

import (
	"cmp"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/rules"
)

// An evaluator computes the values of one unit, and adds nothing to the graph. It serves one goroutine.
type evaluator struct {
	*load.Reader
	id string
	// at is the unit's place, and target the account and region that it is given.
	at     graph.Location
	target graph.Scope
	// clusterOf returns the term for a cloud cluster. made is true when the unit creates it.
	clusterOf func(key graph.Key, made bool) graph.Term
	// seen collects what evaluation comes across. A declarer hands it to the graph.
	seen sightings
	// keepsSyntax is true when other evaluators will read the root's folder too.
	keepsSyntax bool
	settings    rules.Settings
	run         *lang.Run
	files       *files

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

	instances int
	// owners holds the resources that have been identified, and suppliers the units that have handed one over.
	owners    map[graph.Key]*instance
	suppliers map[graph.Key]string
	handovers map[handover]bool
	// requiredAt is the reference that is being traced, if it has nothing to fall back on.
	requiredAt graph.Location
	// comparing counts the comparisons of providers that are under way.
	comparing int
	// isolated is true for an evaluator that reads no other unit, since it builds the index of them.
	isolated bool
}

// An inputSource returns the value that it gives a variable, or nil.
type inputSource func(name string) *lang.Value

// sightings are the facts that turn up while values are computed.
type sightings struct {
	gaps  map[graph.Gap]int // to the order in which they were met
	needs []graph.Dependency
	// reads holds the edges to what other units hand over.
	reads        []graph.Edge
	uses         []load.Source
	evidence     []graph.Evidence
	sameClusters [][2]graph.Term
}

func newEvaluator(r *load.Reader, id string, settings rules.Settings) *evaluator {
	ev := &evaluator{
		Reader: r, id: id, settings: settings, plan: &refinement{}, clusterOf: clusterByName,
		target: graph.Scope{Account: cloud.Stated(settings.Account), Region: cloud.Stated(settings.Region)},
		owners: map[graph.Key]*instance{}, suppliers: map[graph.Key]string{}, handovers: map[handover]bool{},
		seen: sightings{gaps: map[graph.Gap]int{}},
	}
	ev.run = lang.NewRun(ev.gap)
	return ev
}

// evaluatorOf returns an evaluator for a root that another unit, or an index, asks about.
func evaluatorOf(r *load.Reader, j *root) *evaluator {
	ev := newEvaluator(r, j.Info.ID(), r.SettingsFor(j.Info))
	ev.at, ev.keepsSyntax = j.Info.At, true
	return ev
}

func (ev *evaluator) gap(gap graph.Gap) {
	if _, met := ev.seen.gaps[gap]; !met && (ev.comparing == 0 || gap.Code != graph.Cycle) {
		ev.seen.gaps[gap] = len(ev.seen.gaps)
	}
}

func (ev *evaluator) sameCluster(a, b graph.Term) {
	ev.seen.sameClusters = append(ev.seen.sameClusters, [2]graph.Term{a, b})
}

// origin names a value of this unit.
func (ev *evaluator) origin(what string) string { return ev.id + " " + what }

// open prepares a root for evaluation.
func (ev *evaluator) open(j *root) {
	ev.place(j)
	switch {
	case j.Terragrunt:
		ev.openTerragrunt()
	case j.PlanOnly:
		ev.start(ev.home, &config.Module{Partial: true})
	case j.HasSiblings || ev.keepsSyntax:
		ev.start(ev.home, load.Get(ev.Reader, config.Folder(ev.home)))
	default:
		// Not through the query: keeping the syntax of thousands of roots would take gigabytes.
		ev.start(ev.home, config.Folder(ev.home).Answer(ev.Reader))
	}
	if j.HasSiblings && j.Variant.hasOnlyBackend() && len(ev.settings.VarFiles) == 0 {
		ev.inputs = append(ev.inputs, ev.overriddenDefaults(j.Variant))
	}
	if !j.Terragrunt {
		ev.addStatedEnvironment()
		ev.addVarFiles(automaticVarFiles(ev.Reader, ev.home)...)
	}
	ev.addVarFiles(j.Variant.VarFiles...)
	ev.addStated(j.Variant.Vars, "")
	for _, file := range ev.settings.VarFiles {
		ev.addVarFiles(path.Join(ev.home, file))
	}
	ev.addStated(ev.settings.Vars, "")
}

func (ev *evaluator) place(j *root) {
	ev.home = j.Info.Path
	switch {
	case ev.settings.Workspace != "":
		ev.workspace = graph.Literal(ev.settings.Workspace)
	case cmp.Or(ev.settings.Env["TF_WORKSPACE"], j.Variant.Workspace) != "":
		ev.workspace = graph.Literal(cmp.Or(ev.settings.Env["TF_WORKSPACE"], j.Variant.Workspace))
	case j.Info.Variant != "" || j.UsesWorkspace:
		ev.workspace = graph.Symbol(ev.origin("workspace"))
	}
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
	read := load.Get(ev.Reader, config.VarFile(name))
	for _, gap := range read.Gaps {
		gap.ValueOnly = true
		if !ev.IsFile(name) {
			gap.At = ev.at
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

func (ev *evaluator) addStatedEnvironment() { ev.addStated(ev.settings.Env, "TF_VAR_") }

// addStated takes variables from the configuration. As on the command line, the text of a list or map is HCL.
func (ev *evaluator) addStated(texts map[string]string, prefix string) {
	ev.inputs = append(ev.inputs, func(name string) *lang.Value {
		text, stated := texts[prefix+name]
		if !stated {
			return nil
		}
		if wanted := ev.root.config.Variables[name].Constraint; wanted.IsCollectionType() || wanted.IsObjectType() ||
			wanted.IsTupleType() {
			return ev.root.env.Eval(config.Constant(text))
		}
		return lang.String(text)
	})
}
