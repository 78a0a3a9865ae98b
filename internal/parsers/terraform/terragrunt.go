package terraform

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/backend"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

const terragruntFile = "terragrunt.hcl"

// A terragruntUnit is a terragrunt.hcl with the files that it includes.
type terragruntUnit struct {
	ev  *evaluator
	own *terragruntConfig
	// merged lists the files whose settings count, the weakest first.
	merged []*terragruntConfig
	// read holds the results of read_terragrunt_config by file, and depth counts those under way.
	read  map[string]*terragruntConfig
	depth int
	// unread is the gap for a source that gives no configuration, or nil.
	unread *graph.Gap
}

func newTerragruntUnit(ev *evaluator) *terragruntUnit {
	u := &terragruntUnit{ev: ev, read: map[string]*terragruntConfig{}}
	u.own = u.newConfig(path.Join(ev.home, terragruntFile), ev.home)
	u.merged = u.own.withIncludes()
	return u
}

// findTerragrunt returns the units among the folders with a terragrunt.hcl, and the folders that they run.
func findTerragrunt(r *load.Reader, dirs []string) (roots []*root, used []string) {
	type finding struct {
		root     *root
		runs     string
		includes []string
		isUnit   bool
	}
	findings := load.Map(r, dirs, func(r *load.Reader, dir string) finding {
		at := graph.File(path.Join(dir, terragruntFile))
		found := finding{
			root: &root{Info: load.UnitInfo{Engine: engineName, Name: dir, Path: dir, At: at}, Terragrunt: true},
		}
		ev := evaluatorOf(r, found.root)
		ev.isolated, ev.home = true, dir
		u := newTerragruntUnit(ev)
		address, stated := u.source()
		found.runs, _ = u.locate(address)
		found.isUnit = stated || u.own.broken || len(u.own.includes) > 0 || len(config.Files(r, dir)) > 0
		for _, included := range u.own.includes {
			found.includes = append(found.includes, included.file)
		}
		return found
	})
	included := map[string]bool{}
	for _, found := range findings {
		for _, file := range found.includes {
			included[file] = true
		}
	}
	for _, found := range findings {
		if head := found.root.Info; found.isUnit && !included[head.At.Path] {
			roots, used = append(roots, found.root), append(used, head.Path, found.runs)
		}
	}
	return roots, used
}

// strongest returns the setting of the strongest file that has it, or null, and its place.
func (u *terragruntUnit) strongest(name string, keys ...string) (*lang.Value, graph.Location) {
	for _, c := range slices.Backward(u.merged) {
		if v := c.setting(name, keys...); !v.IsNull() {
			return v, c.placeOf(name)
		}
	}
	return lang.Null, graph.File(u.own.file)
}

// source returns terraform.source, which is "" when it is unknown, and whether any file states it.
func (u *terragruntUnit) source() (address string, stated bool) {
	v, _ := u.strongest("terraform", "source")
	address = addressIn(v)
	// A source that switches between a release and the checkout leads to one folder either way.
	if yes, no, switches := v.Arms(); switches {
		dirYes, foundYes := u.locate(addressIn(yes))
		if dirNo, foundNo := u.locate(addressIn(no)); foundYes && foundNo && dirYes == dirNo {
			address = absolute(dirYes)
		}
	}
	return address, !v.IsNull()
}

func addressIn(v *lang.Value) string {
	address, _ := v.Draft()
	// An unknown revision does not matter: whichever it is, the tree at hand is what is read.
	if location, _, _ := strings.Cut(address, "?"); value.HasStandIn(location) {
		return ""
	}
	return address
}

func (u *terragruntUnit) locate(address string) (string, bool) {
	location, _, _ := strings.Cut(strings.TrimPrefix(address, "git::"), "?")
	if strings.HasPrefix(location, treeTop) {
		return inTree("", location)
	}
	if dir := path.Join(u.ev.home, location); location != "" && !strings.Contains(location, ":") && u.ev.IsDir(dir) {
		return dir, true
	}
	return locateModule(u.ev.Reader, u.ev.home, address, "")
}

func (ev *evaluator) openTerragrunt() {
	u := newTerragruntUnit(ev)
	ev.terragrunt, ev.via = u, []graph.Location{graph.File(u.own.file)}
	dir, names := ev.home, config.Files(ev.Reader, ev.home)
	if address, stated := u.source(); stated {
		found, ok := u.locate(address)
		u.unread = ev.absence(source.NewRef(graph.Module, address, ""), found, ok)
		if u.unread == nil && found != ev.home {
			dir, names = found, slices.Concat(config.Files(ev.Reader, found), names)
		}
	}
	parsed := config.Build(u.withGenerated(config.Read(ev.Reader, names...)))
	parsed.Partial = parsed.Partial || u.unread != nil ||
		slices.ContainsFunc(u.merged, func(c *terragruntConfig) bool { return c.broken })
	ev.start(dir, parsed)
	ev.addInputs(u.inputs)
	ev.addStatedEnvironment()
	extra := u.extraArguments()
	for _, block := range extra {
		ev.addEnvironment(block.Field("env_vars"))
	}
	ev.addVarFiles(automaticVarFiles(ev.Reader, dir)...)
	if dir != ev.home {
		ev.addVarFiles(automaticVarFiles(ev.Reader, ev.home)...)
	}
	for _, block := range extra {
		ev.addArguments(block)
	}
}

func (u *terragruntUnit) inputs() *lang.Value { return u.own.mergedInputs() }

// withGenerated adds the generated files. A later file of one name replaces an earlier one.
func (u *terragruntUnit) withGenerated(sources []config.Source) []config.Source {
	var all []config.Source
	generated := map[string]generation{}
	var order []string
	for _, c := range u.merged {
		for _, g := range c.generations() {
			if _, seen := generated[g.label]; !seen {
				order = append(order, g.label)
			}
			generated[g.label] = g
		}
	}
	add := func(file config.Source, replaces bool) {
		if i := slices.IndexFunc(all, func(s config.Source) bool { return s.Name == file.Name }); i < 0 {
			all = append(all, file)
		} else if replaces {
			all[i] = file
		}
	}
	for _, file := range sources {
		add(file, true)
	}
	for _, label := range order {
		g := generated[label]
		name, _ := g.settings.Field("path").Text()
		if disabled, _ := g.settings.Field("disable").Bool(); disabled || !config.IsFile(name) {
			continue
		}
		file := config.Source{Name: name, At: g.at}
		unknown := graph.Gap{
			At: g.at, Cause: "content of a generated file is unknown", Source: name,
			ValueOnly: convention.HoldsOnlySettings(name),
		}
		if text, ok := g.settings.Field("contents").Draft(); ok {
			var omits bool
			file.Text, omits = config.WithoutUnknownBlocks(text)
			if omits {
				unknown.Cause, file.Omitted = "content of a generated file is partly unknown", &unknown
			}
		} else {
			file.Gap = &unknown
		}
		ifExists, _ := g.settings.Field("if_exists").Text()
		add(file, ifExists != "skip")
	}
	return all
}

// completeBackend lays remote_state over the backend block.
func (u *terragruntUnit) completeBackend(state *backend.Config) {
	remote, at := u.strongest("remote_state")
	if remote.IsNull() {
		return
	}
	state.Type, _ = remote.Field("backend").Text()
	state.Settings = state.Settings.Merge(remote.Field("config").Export(u.ev.origin("remote_state")).Or(nil))
	state.Encrypted = state.Encrypted || !remote.Field("encryption").IsNull()
	if at.Path == u.own.file {
		state.At = at
	}
	if state.Type == "" {
		u.ev.root.config.Partial = true
	}
}

// declareTerragrunt adds what the unit's own files say: its dependencies, and a stand-in for an unread source.
func (d *declarer) declareTerragrunt(u *terragruntUnit) {
	ev := u.ev
	for _, c := range u.merged {
		c.traceDependencies()
	}
	address, _ := u.source()
	if dir, mapped := ev.Mapped(address); mapped {
		d.useModule(ev.Real(dir)) // it is no root, although another revision of it may have been read
	}
	_, at := u.strongest("terraform", "source")
	if !strings.HasPrefix(address, treeTop) && u.unread != nil {
		d.checkPinned(address, false, "", at)
	}
	// A bare modules/vpc is a folder too.
	if !strings.HasPrefix(address, treeTop) && !isLocalSource(address) && !ev.IsDir(path.Join(ev.home, address)) {
		dir, _ := u.locate(address)
		d.ctx.Runs(graph.Artifact{Ref: source.NewRef(graph.Module, address, ""), Dir: dir, At: at})
	}
	if u.unread != nil && !ev.plan.complete {
		gap := *u.unread
		gap.At = at
		d.unread = append(d.unread, unreadCall{gap, u.inputs})
		edge := graph.Edge{Address: "terraform.source", Locations: []graph.Location{at}, Deletion: ev.baseDeletion()}
		if at.Path != u.own.file {
			edge.Locations = append(edge.Locations, ev.via...)
		}
		d.ctx.Edge(ev.opaqueEdge(edge, address))
	}
}
