package terraform

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/remote"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// A callee is the module that one instance of a call runs, or else the reason why it is unread.
type callee struct {
	module *module
	gap    graph.Gap
}

func (c *callee) outputs(call *instance) *lang.Value {
	if c.module != nil {
		return c.module.outputs().Named(call.origin())
	}
	return lang.Lazy(lang.Object{Get: func(string) *lang.Value { return nil }, Open: true}).Named(call.origin())
}

// sourceOf returns a call's source, which OpenTofu lets depend on variables. It is "" when unknown.
func (m *module) sourceOf(call *config.Block) string {
	text, _ := m.once(memoName{call.Address, " source"}, call.At, func() *lang.Value {
		return optional(m.env, call.Argument("source"))
	}).Text()
	return text
}

// version returns a call's version constraint.
func (in *instance) version() string {
	return load.VersionIn(optional(in.module.env, in.block.Argument("version")).Export(""))
}

func (in *instance) called() *callee {
	if in.callee == nil {
		in.callee = &callee{}
		m, address := in.module, in.module.sourceOf(in.block)
		dir, found := in.locate(address)
		gap := in.refusal(dir)
		if gap == nil {
			gap = m.ev.absence(source.NewRef(graph.Module, address, in.version()), dir, found)
		}
		if gap == nil {
			gap = in.misfit(address, dir)
		}
		if gap == nil {
			in.callee.module = newModule(m.ev, dir, load.Get(m.ev.Reader, config.Folder(dir)), in)
		} else {
			gap.At, gap.Address = in.block.At, m.prefix+in.block.Address
			in.callee.gap = *gap
		}
	}
	return in.callee
}

func (in *instance) locate(address string) (string, bool) {
	m := in.module
	if !isLocalSource(address) {
		if dir, ok := in.installed(address); ok {
			return dir, true
		}
	}
	return locateModule(m.ev.Reader, m.dir, address, in.version())
}

// refusal returns the gap for a call that is not followed because of a cycle or a limit.
func (in *instance) refusal(dir string) *graph.Gap {
	ev, depth := in.module.ev, 0
	target := ev.Real(dir)
	for above := range in.module.lineage {
		depth++
		if dir != "" && above.realDir == target {
			return &graph.Gap{Cause: "modules call each other in a cycle", Source: dir}
		}
	}
	switch {
	case depth > limits.ModuleDepth:
		return &graph.Gap{Cause: fmt.Sprintf("modules nest deeper than the limit of %d", limits.ModuleDepth)}
	case ev.instances > limits.TerraformInstances:
		return &graph.Gap{Cause: tooManyInstances}
	default:
		return nil
	}
}

// absence returns the gap for a source that gives no configuration, or nil.
func (ev *evaluator) absence(ref graph.Ref, dir string, found bool) *graph.Gap {
	switch {
	case ref.URL == "":
		return &graph.Gap{Cause: "module source is unknown"}
	case !found:
		gap := load.RemoteGap(graph.Location{}, "remote module", ref)
		gap.Fix += ", or pass a plan with --plan"
		return &gap
	case !load.Get(ev.Reader, hasConfiguration(dir)):
		return &graph.Gap{Cause: "module folder holds no configuration that can be read", Source: dir}
	default:
		return nil
	}
}

// callSettings are the arguments of a call that set no variable.
var callSettings = []string{"source", "version", "count", "for_each", "providers", "depends_on"}

// misfit returns the gap for a call that pins a revision, and sets a variable that the module on disk
// does not have. That module is another revision, and what it declares says nothing about this call.
func (in *instance) misfit(address, dir string) *graph.Gap {
	if _, query, _ := strings.Cut(address, "?"); !strings.Contains(query, "ref=") || graph.IsFetched(dir) {
		return nil
	}
	onDisk := load.Get(in.module.ev.Reader, config.Folder(dir))
	for name := range in.block.Body.Attributes {
		if onDisk.Variables[name] == nil && !onDisk.Partial && !slices.Contains(callSettings, name) {
			return &graph.Gap{
				Cause:  "module on disk is another revision, which lacks a variable that the call sets",
				Source: source.PrintableURL(address),
				Fix:    "run `ownlint fetch`, or pass a plan with --plan",
			}
		}
	}
	return nil
}

// declareArtifact records the version of a remote module that the user's own code calls.
func (d *declarer) declareArtifact(in *instance) {
	address, at := in.module.sourceOf(in.block), in.block.At
	if isLocalSource(strings.ReplaceAll(address, `\`, "/")) || graph.IsFetched(at.Path) {
		return
	}
	called := graph.Artifact{Ref: source.NewRef(graph.Module, address, in.version()), At: at}
	if module := in.called().module; module != nil {
		called.Dir = module.dir
	}
	d.ctx.Runs(called)
}

type hasConfiguration string

func (dir hasConfiguration) Answer(r *load.Reader) bool { return len(config.Files(r, string(dir))) > 0 }

// An installation is one entry of the manifest that init writes.
type installation struct{ Key, Source, Version, Dir string }

func (i installation) fits(address, constraint string) bool {
	if constraint != "" && constraint != graph.UnknownVersion && i.Version != "" {
		_, fits := remote.NewestModule(constraint, []string{i.Version})
		return fits
	}
	return source.NewRef(graph.Module, i.Source, "").Version == source.NewRef(graph.Module, address, "").Version
}

// installations asks for the modules that init has installed for the root in a folder.
type installations string

func (dir installations) Answer(r *load.Reader) []installation {
	var manifest struct{ Modules []installation }
	text, err := r.Read(path.Join(string(dir), ".terraform/modules/modules.json"))
	if err != nil || json.Unmarshal(text, &manifest) != nil {
		return nil // each call is then a gap that asks for init
	}
	return manifest.Modules
}

// installed returns the folder that init filled for the call, unless its source or version has changed since.
func (in *instance) installed(address string) (string, bool) {
	ev := in.module.ev
	entries := load.Get(ev.Reader, installations(ev.home))
	if len(entries) == 0 {
		return "", false
	}
	key := in.block.Name
	for above := range in.module.lineage {
		if above.call != nil {
			key = above.call.block.Name + "." + key
		}
	}
	i := slices.IndexFunc(entries, func(entry installation) bool {
		return entry.Key == key && strings.HasSuffix(source.NormalURL(entry.Source), source.NormalURL(address))
	})
	if i < 0 || !entries[i].fits(address, in.version()) {
		return "", false
	}
	dir := path.Join(ev.home, strings.ReplaceAll(entries[i].Dir, `\`, "/"))
	return dir, ev.IsDir(dir)
}

// suggestsStore leaves a source's host or owner aside, which says nothing of the module.
func suggestsStore(address string) bool {
	name := source.NormalURL(address)
	if _, rest, ok := strings.Cut(name, "/"); ok {
		name = rest
	}
	return convention.SuggestsStore(name)
}

// opaqueEdge completes the edge that stands for whatever unread code declares.
func (ev *evaluator) opaqueEdge(edge graph.Edge, address string) graph.Edge {
	edge.Key = graph.Key{Kind: "module", Name: graph.Symbol(ev.origin(edge.Address))}
	edge.Verb = graph.Owns
	edge.Opaque = true
	edge.Source, edge.Stateful = source.PrintableURL(address), suggestsStore(address)
	return edge
}

// declareAddOns adds the add-ons that the call of a well-known, unread cluster module asks for.
func (d *declarer) declareAddOns(in *instance, call *graph.Edge) {
	address := strings.TrimPrefix(strings.TrimPrefix(call.Source, "registry.terraform.io/"), "registry.opentofu.org/")
	types := catalog.InCluster().AddOns
	for _, kind := range slices.Sorted(maps.Keys(types)) {
		facts := types[kind]
		module := facts.Modules[address]
		for _, input := range module.Inputs {
			for name := range in.Attribute(input).Fields() {
				if _, known := facts.Known[name]; known {
					cluster := value.FromTerm(in.clusterMade(module.Outputs))
					addOn := value.NewMap().With(value.NewString(name), facts.Name).With(cluster, facts.Cluster)
					d.ctx.Declared(load.Resource{
						Type: kind, Attribute: cloud.Snake{Value: addOn}.Attribute, Edge: call,
					})
				}
			}
		}
	}
}

// clusterMade returns the cluster that some outputs of an unread module all stand for.
func (in *instance) clusterMade(outputs []string) graph.Term {
	ev := in.module.ev
	cluster := cloud.Stated(ev.settings.Cluster)
	for _, output := range outputs {
		term := in.value().Field(output).Export(in.origin()+"."+output).Term(ev.id, output)
		cluster = cluster.Or(term)
		ev.sameCluster(cluster, term)
	}
	return cluster
}
