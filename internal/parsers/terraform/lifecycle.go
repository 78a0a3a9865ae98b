package terraform

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

var (
	bothTriggers = []graph.Trigger{graph.Removal, graph.Replacement}
	allTriggers  = []graph.Trigger{graph.Removal, graph.Replacement, graph.Cascade}
)

// baseDeletion returns the ways and guards that every resource of the unit has.
func (ev *evaluator) baseDeletion() graph.Deletion {
	deletion := graph.Deletion{
		Paths: catalog.Deletion(engineName).Paths, Guards: slices.Clip(ev.deletion.Guards), LetGo: ev.deletion.LetGo,
	}
	for _, way := range ev.deletion.Paths {
		if !slices.Contains(bothTriggers, way.On) {
			deletion.Paths = append(slices.Clip(deletion.Paths), way)
		}
	}
	return deletion
}

func (in *instance) deletion() graph.Deletion {
	deletion := in.module.ev.baseDeletion()
	deletion.Formerly, deletion.PerhapsFormerly = in.formerAddresses()
	in.module.ev.run.Keep(deletion.Formerly, in.block.At)
	in.module.ev.run.Keep(deletion.PerhapsFormerly, in.block.At)
	deletion.MoveTo = in.firstAddress()
	if guard, holds := in.lifecycleGuard("destroy", false); holds {
		guard.Name = "lifecycle.destroy = false"
		deletion.Guards = append(deletion.Guards, guard)
	}
	if guard, holds := in.lifecycleGuard("prevent_destroy", true); holds {
		guard.Refuses, guard.Fragile = true, true
		deletion.Guards = append(deletion.Guards, guard)
	}
	return deletion
}

func (in *instance) lifecycleGuard(name string, closed bool) (graph.Guard, bool) {
	expr := in.block.Argument("lifecycle", name)
	if expr == nil {
		return graph.Guard{}, false
	}
	setting := in.env.Eval(expr)
	truth, known := setting.Bool()
	guard := graph.Guard{Name: name, Stops: allTriggers, FromCode: true, Unknown: !known, At: lang.Place(expr.Range())}
	return guard, !setting.IsNull() && (!known || truth == closed)
}

var mapKey = regexp.MustCompile(`\["([^"]*)"\]`)

// ignoredChanges spells ignore_changes with dots and without indexes.
func (in *instance) ignoredChanges() []string {
	expr := in.block.Argument("lifecycle", "ignore_changes")
	if expr == nil {
		return nil
	}
	list, ok := expr.(*hclsyntax.TupleConsExpr)
	if !ok {
		return []string{"*"}
	}
	var ignored []string
	for _, item := range list.Exprs {
		name := config.Address(item, nil)
		if strings.Contains(name, "[") {
			name = mapKey.ReplaceAllString(address.Position.ReplaceAllString(name, ""), ".$1")
		}
		if config.Literal(item) == "*" {
			name = "*"
		}
		ignored = append(ignored, name)
	}
	return ignored
}

// An adoption is what an import block says about one instance.
type adoption struct {
	// The import has either an id or the attributes of an identity.
	id, identity *value.Value
	at           graph.Location
}

func (in *instance) adoption() *adoption {
	root := in.module.ev.root
	if in.block.Mode != config.Managed || len(root.config.Imports) == 0 {
		return nil
	}
	if root.imports == nil {
		root.imports = map[string]*adoption{}
		for _, block := range root.config.Imports {
			root.readImport(block)
		}
	}
	return root.imports[in.address]
}

// imported returns an attribute of the resource's identity where only its import knows it.
func (in *instance) imported(name string, written *value.Value) *value.Value {
	if len(in.module.ev.root.config.Imports) == 0 || written.Text() != "" ||
		!slices.Contains(in.facts().Parts, name) {
		return written
	}
	if adopted := in.adoption(); adopted != nil {
		return knownOrNil(adopted.identity.Get(name)).Or(written)
	}
	return written
}

func knownOrNil(v *value.Value) *value.Value {
	if v.Text() == "" {
		return nil
	}
	return v
}

func (m *module) readImport(block *config.Block) {
	envs := []*lang.Env{m.env}
	if forEach := block.Argument("for_each"); forEach != nil {
		envs = nil
		for _, element := range m.env.Eval(forEach).Elements() {
			envs = append(envs, m.env.With("each", element.Pair()))
		}
	}
	for _, env := range envs {
		to := config.Address(block.Argument("to"), func(key hclsyntax.Expression) string {
			return config.Index(env.Eval(key))
		})
		if !strings.Contains(to, address.AnyKey) {
			argument := func(name string) *value.Value {
				return optional(env, block.Argument(name)).Export(m.ev.origin("import " + to)).Or(nil)
			}
			identity := argument("identity")
			m.imports[to] = &adoption{
				id: argument("id").Or(knownOrNil(identity.Get("id"))), identity: identity, at: block.At,
			}
		}
	}
}

func (d *declarer) declareRemovals(m *module) {
	for _, block := range m.config.Removals {
		from := config.Address(block.Argument("from"), nil)
		forget := graph.Forget{Address: m.prefix + from, At: block.At}
		setting := optional(m.env, block.Argument("lifecycle", "destroy"))
		switch destroys, known := setting.Bool(); {
		case from == "", destroys, setting.IsNull() && m.ev.engineFlavour() == hashiCorp:
			continue
		case setting.IsNull() && m.ev.engineFlavour() == eitherFlavour:
			forget.Doubt = graph.BareRemoved
		case !setting.IsNull() && !known:
			forget.Doubt = graph.UnknownDestroy
		}
		d.ctx.Unit.Forgets = append(d.ctx.Unit.Forgets, forget)
	}
}
