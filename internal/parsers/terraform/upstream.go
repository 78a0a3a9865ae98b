package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/backend"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// outputsOf asks for the outputs of the unit with an ID, as a map.
type outputsOf string

func (id outputsOf) Answer(r *load.Reader) *lang.Value {
	_, outputs := evaluateOutputs(r, string(id))
	return outputs
}

func evaluateOutputs(r *load.Reader, unit string) (*evaluator, *lang.Value) {
	j := load.Get(r, allRoots{}).byID[unit]
	ev := evaluatorOf(r, j)
	ev.plan = ev.readPlans(j)
	ev.open(j)
	return ev, ev.root.outputs().Named(ev.origin("outputs")).Frozen()
}

// An upstream is another unit as one data source or Terragrunt dependency sees it.
type upstream struct {
	ev        *evaluator
	address   string
	locations []graph.Location
	// find returns the unit that holds an output, which may be "" for any.
	find func(output string) (unit string, assumed, ok bool)
	// origin names the outputs when no unit is found.
	origin string
	// defaults holds what stands in for the outputs that the unit lacks.
	defaults *lang.Value
}

// A handover is one resource of another unit that a reader has been given.
type handover struct {
	address string
	key     graph.Key
}

func (u *upstream) outputs() *lang.Value {
	u.resolve("")
	return lang.Lazy(lang.Object{Get: u.output, Names: u.outputNames, Open: true}).Named(u.origin)
}

// resolve returns all outputs of the unit that holds one, or nil, and records the need.
func (u *upstream) resolve(output string) *lang.Value {
	ev := u.ev
	if ev.isolated {
		return nil
	}
	unit, assumed, ok := u.find(output)
	if !ok || unit == ev.id {
		return nil
	}
	if assumed && output != "" {
		ev.run.Assume()
	}
	u.need(graph.Dependency{Unit: unit, Assumed: assumed, At: u.locations[0]}, output)
	if output == "" {
		return nil
	}
	outputs, ok := load.Ask(ev.Reader, outputsOf(unit))
	if !ok {
		return nil
	}
	return outputs
}

func (u *upstream) need(need graph.Dependency, output string) {
	needs := &u.ev.seen.needs
	i := slices.IndexFunc(*needs, func(other graph.Dependency) bool {
		return other.Unit == need.Unit && other.At == need.At
	})
	if i < 0 {
		i, *needs = len(*needs), append(*needs, need)
	}
	if at := u.ev.requiredAt; output != "" && !at.IsZero() && !u.ev.run.Trying() && u.defaults.Field(output).IsNull() {
		(*needs)[i].Required = lists.AppendNew((*needs)[i].Required, graph.OutputRead{Name: output, At: at})
	}
	outputs := &(*needs)[i].Outputs
	if at, listed := slices.BinarySearch(*outputs, output); !listed && output != "" {
		*outputs = slices.Insert(*outputs, at, output)
	}
}

func (u *upstream) outputNames() []string {
	if u.ev.isolated {
		return nil
	}
	if unit, _, ok := u.find(""); ok && unit != u.ev.id {
		if outputs, ok := load.Ask(u.ev.Reader, outputsOf(unit)); ok {
			return outputs.Keys()
		}
	}
	return nil
}

func (u *upstream) output(name string) *lang.Value {
	outputs := u.resolve(name)
	if outputs == nil || !outputs.IsOpen() && !slices.Contains(outputs.Keys(), name) {
		return nil
	}
	v := outputs.Get(name)
	unit, assumed, _ := u.find(name)
	for _, key := range v.Sources() {
		u.ev.suppliers[key] = unit
		if given := (handover{u.address, key}); !u.ev.handovers[given] {
			u.ev.handovers[given] = true
			u.ev.seen.reads = append(u.ev.seen.reads, graph.Edge{
				Key: key, Verb: graph.Reads, Address: u.address, Locations: u.locations, Maybe: assumed,
				Classes: u.ev.Catalog().Type(key.Kind).Classes,
			})
		}
	}
	return v
}

// stateOutputs returns the outputs that a data source reads.
func (in *instance) stateOutputs() *lang.Value {
	return in.once(memoName{"", " state"}, func() *lang.Value {
		ev, read := in.module.ev, in.stateRead()
		u := &upstream{
			ev: ev, address: in.address, locations: in.module.chain(in.block.At), origin: in.origin() + ".outputs",
		}
		u.defaults = orNull(in.setting("defaults"))
		if state := read.State(); state.Address.IsLiteral() && state.Workspace.IsLiteral() {
			u.origin = "outputs of " + state.Address.Text + " in " + state.Workspace.Text // the same for every reader
		}
		type match struct {
			unit        string
			assumed, ok bool
		}
		matches := map[string]match{}
		u.find = func(output string) (string, bool, bool) {
			m, asked := matches[output]
			if !asked {
				m.unit, m.assumed, m.ok = load.Get(ev.Reader, stateIndex{}).Find(read, output)
				matches[output] = m
			}
			if !m.ok && output != "" {
				ev.gap(graph.Gap{
					At: in.block.At, Cause: "the root that writes this state is not in the graph",
					Fix: "give its repository as one more path", ValueOnly: true,
				})
			}
			return m.unit, m.assumed, m.ok
		}
		return u.outputs()
	})
}

func (in *instance) stateRead() backend.Config {
	ev := in.module.ev
	if in.block.Argument("backend") == nil {
		settings := value.NewMap()
		for _, name := range []string{"organization", "workspace"} {
			settings = settings.With(in.Attribute(name), name)
		}
		return backend.TFEOutputs(ev.id, settings)
	}
	read := backend.Config{
		Type: in.Attribute("backend").Text(), Settings: in.Attribute("config"), Unit: ev.id, Dir: ev.home,
		At: in.block.At,
	}
	if workspace := in.Attribute("workspace"); workspace != nil {
		read.Workspace = workspace.Term(ev.id, in.address+" workspace")
	}
	return read
}

// traceHandovers evaluates every reference to another root's outputs, so that the graph shows all that
// is handed over, and not only what some name happens to need.
func (m *module) traceHandovers() {
	if !slices.ContainsFunc(m.config.Blocks, func(b *config.Block) bool {
		return b.Mode == config.Data && stateAttributes(b.Type) != nil
	}) {
		return
	}
	guarded := m.guardedReferences()
	for _, reference := range m.config.References() {
		if m.leadsToState(reference.Traversal, true) {
			m.ev.trace(m.env, reference, guarded != nil && !guarded[reference])
		}
	}
}

// guardedReferences also has those of the blocks that may have no instance. It is nil where nothing asks which
// outputs are required.
func (m *module) guardedReferences() map[*hclsyntax.ScopeTraversalExpr]bool {
	if !m.ev.Comparing() || m.call != nil && m.call.maybe {
		return nil
	}
	guarded := config.GuardedIn(m.config.Syntax()...)
	for _, block := range m.config.Blocks {
		if !slices.ContainsFunc(m.expand(block).instances, func(in *instance) bool { return !in.maybe }) {
			for _, reference := range config.ReferencesIn(block.Body) {
				guarded[reference] = true
			}
		}
	}
	return guarded
}

// trace evaluates a reference for the outputs that it reads. One that is required fails without them.
func (ev *evaluator) trace(env *lang.Env, reference *hclsyntax.ScopeTraversalExpr, required bool) {
	if required {
		ev.requiredAt = lang.Place(reference.SrcRange)
	}
	env.Eval(reference)
	ev.requiredAt = graph.Location{}
}

func (m *module) leadsToState(reference hcl.Traversal, throughLocal bool) bool {
	if len(reference) < 3 {
		return false
	}
	second, _ := reference[1].(hcl.TraverseAttr)
	if local := m.config.Locals[second.Name]; local != nil && reference.RootName() == "local" && throughLocal {
		alias, ok := local.Expr.(*hclsyntax.ScopeTraversalExpr)
		return ok && m.leadsToState(alias.Traversal, false)
	}
	return reference.RootName() == "data" && stateAttributes(second.Name) != nil
}

// stateAttributes returns the attributes in which a data source holds another root's outputs.
func stateAttributes(dataType string) []string { return catalog.OfTerraform().ReadState[dataType] }

// ownersName returns the name of a resource that a data source finds by a reference, as its owner
// writes it. It returns nil for any other attribute, and when the owner is not known.
func (in *instance) ownersName(key graph.Key, attribute string) *lang.Value {
	ev, facts := in.module.ev, in.cloudResource().Type
	if in.block.Mode != config.Data || attribute != facts.Name && attribute != facts.FoundBy {
		return nil
	}
	// A name that the lookup states is not asked for, so the key came from a reference, which has been followed.
	if unit := ev.suppliers[key]; unit != "" {
		written, _ := load.Ask(ev.Reader, writtenBy{unit, key, attribute})
		return written
	}
	return ev.written(key, attribute)
}

func (ev *evaluator) written(key graph.Key, attribute string) *lang.Value {
	if owner := ev.owners[key]; owner != nil {
		if v := owner.written(attribute); v != nil {
			return v.Frozen()
		}
	}
	return nil
}

// writtenBy asks for an argument of a resource that a unit's outputs hand over. The answer may be nil.
type writtenBy struct {
	unit      string
	key       graph.Key
	attribute string
}

func (q writtenBy) Answer(r *load.Reader) *lang.Value {
	ev, _ := evaluateOutputs(r, q.unit)
	return ev.written(q.key, q.attribute)
}
