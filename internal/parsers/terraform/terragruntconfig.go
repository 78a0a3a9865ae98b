package terraform

import (
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// A terragruntConfig is one Terragrunt file, as one unit sees it. It is the scope of its expressions.
type terragruntConfig struct {
	*files
	unit *terragruntUnit
	file string
	// dir is the folder that get_terragrunt_dir gives: the including file's, for an included one.
	dir    string
	body   *hclsyntax.Body
	broken bool
	env    *lang.Env
	memos  map[string]*lang.Memo

	includes []*terragruntConfig
	// includer is nil but for an included file, which label and strategy describe.
	includer        *terragruntConfig
	label, strategy string
}

func (u *terragruntUnit) newConfig(file, dir string) *terragruntConfig {
	// Terraform's own functions start from the file that calls them, even when it is included.
	c := &terragruntConfig{
		files: &files{ev: u.ev, dirs: []string{path.Dir(file)}}, unit: u, file: file, dir: dir,
		memos: map[string]*lang.Memo{},
	}
	read := load.Get(u.ev.Reader, config.AssignmentFile(file))
	c.body, c.env = read.Body, u.ev.run.Env(c)
	if read.Gap != nil {
		u.ev.gap(*read.Gap)
		c.body, c.broken = &hclsyntax.Body{}, true
	}
	return c
}

func (c *terragruntConfig) blocks(blockType string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(c.body.Blocks), func(b *hclsyntax.Block) bool { return b.Type != blockType })
}

func labelOf(block *hclsyntax.Block) string {
	if len(block.Labels) == 0 {
		return ""
	}
	return block.Labels[0]
}

// withIncludes reads the included files, and returns those that merge, and then the file itself.
// As in Terragrunt, an included file includes no others.
func (c *terragruntConfig) withIncludes() []*terragruntConfig {
	for _, block := range c.blocks("include") {
		settings := c.env.Body(block.Body)
		name, known := settings.Field("path").Text()
		file, ok := inTree(c.dir, name)
		if at := lang.Place(block.TypeRange); !known || !ok || !c.ev.IsFile(file) {
			c.ev.gap(graph.Gap{At: at, Cause: "included Terragrunt file was not found"})
			c.broken = true
			continue
		}
		included := c.unit.newConfig(file, c.dir)
		included.includer, included.label = c, labelOf(block)
		included.strategy, _ = settings.Field("merge_strategy").Text()
		c.includes = append(c.includes, included)
	}
	return c.merging()
}

func (c *terragruntConfig) merging() []*terragruntConfig {
	merging := slices.DeleteFunc(slices.Clone(c.includes), func(included *terragruntConfig) bool {
		return included.strategy == "no_merge"
	})
	return append(merging, c)
}

func (c *terragruntConfig) once(name string, at graph.Location, compute func() *lang.Value) *lang.Value {
	if c.memos[name] == nil {
		c.memos[name] = &lang.Memo{}
	}
	return c.ev.run.Once(c.memos[name], at, func() string { return c.ev.origin(c.file + " " + name) }, compute)
}

func (c *terragruntConfig) placeOf(name string) graph.Location {
	if block := config.Nested(c.body, name); block != nil {
		return lang.Place(block.TypeRange)
	}
	if attribute := c.body.Attributes[name]; attribute != nil {
		return lang.Place(attribute.NameRange)
	}
	return graph.File(c.file)
}

// setting returns a top-level attribute or block, or one setting in it. It is null when it is not set.
func (c *terragruntConfig) setting(name string, keys ...string) *lang.Value {
	block := config.Nested(c.body, name)
	if len(keys) > 0 && block != nil {
		return c.once(name+"."+keys[0], c.placeOf(name), func() *lang.Value {
			return orNull(c.env.Setting(block.Body, keys[0]))
		})
	}
	return c.once(name, c.placeOf(name), func() *lang.Value {
		if block != nil {
			return c.env.Body(block.Body)
		}
		return orNull(c.env.Setting(c.body, name))
	}).Field(keys...)
}

func orNull(v *lang.Value) *lang.Value {
	if v == nil {
		return lang.Null
	}
	return v
}

// mergedInputs lays the file's inputs over those of its includes. A file that is unread may set any.
func (c *terragruntConfig) mergedInputs() *lang.Value {
	return c.once("merged inputs", c.placeOf("inputs"), func() *lang.Value {
		inputs := c.ownInputs()
		for _, included := range slices.Backward(c.merging()) {
			if included != c {
				inputs = lang.Merge(included.ownInputs(), inputs, included.strategy == "deep")
			}
		}
		return inputs
	})
}

func (c *terragruntConfig) ownInputs() *lang.Value {
	inputs := lang.Map(nil)
	if c.broken {
		inputs = inputs.Opened()
	}
	// One input that cannot be evaluated must not hide the others.
	if attribute := c.body.Attributes["inputs"]; attribute != nil {
		return lang.Merge(inputs, c.once("inputs", c.placeOf("inputs"), func() *lang.Value {
			return c.env.Leniently(attribute.Expr)
		}), false)
	}
	return inputs
}

// Variable implements lang.Scope.
func (c *terragruntConfig) Variable(name string) *lang.Value {
	switch name {
	case "local":
		return c.locals()
	case "dependency":
		return namespace(c.dependency)
	case "include":
		if len(c.includes) == 1 && c.includes[0].label == "" {
			return c.includes[0].exposed()
		}
		return namespace(func(label string) *lang.Value {
			if i := slices.IndexFunc(c.includes, func(included *terragruntConfig) bool {
				return included.label == label
			}); i >= 0 {
				return c.includes[i].exposed()
			}
			return nil
		})
	default:
		return lang.Unknown(c.ev.origin(name))
	}
}

func (c *terragruntConfig) locals() *lang.Value {
	attributes := hclsyntax.Attributes{}
	for _, block := range c.blocks("locals") {
		maps.Copy(attributes, block.Body.Attributes)
	}
	get := func(name string) *lang.Value {
		attribute := attributes[name]
		if attribute == nil {
			return nil
		}
		return c.once("local."+name, lang.Place(attribute.NameRange), func() *lang.Value {
			return c.env.Eval(attribute.Expr)
		})
	}
	return lang.Lazy(lang.Object{
		Get: get, Names: func() []string { return slices.Sorted(maps.Keys(attributes)) }, Open: c.broken,
	})
}

// exposed returns the file as read_terragrunt_config and an exposed include show it.
func (c *terragruntConfig) exposed() *lang.Value {
	get := func(name string) *lang.Value {
		switch name {
		case "locals":
			return c.locals()
		case "inputs":
			return c.mergedInputs()
		case "dependency":
			return namespace(c.dependency)
		}
		if v := c.setting(name); !v.IsNull() && name != "generate" {
			return v
		}
		return nil
	}
	return lang.Lazy(lang.Object{Get: get, Names: func() []string { return []string{"inputs", "locals"} }, Open: true})
}

// dependency looks in the file, and then in those that it is merged with.
func (c *terragruntConfig) dependency(label string) *lang.Value {
	top := c
	if c.includer != nil {
		top = c.includer
	}
	for _, file := range slices.Backward(append(top.merging(), c)) {
		for _, block := range file.blocks("dependency") {
			if labelOf(block) == label && block.Body.Attributes["config_path"] != nil {
				return file.dependencyIn(block)
			}
		}
	}
	return nil
}

// dependencyIn never gives mock_outputs, which are no values.
func (c *terragruntConfig) dependencyIn(block *hclsyntax.Block) *lang.Value {
	address, at := "dependency."+labelOf(block), lang.Place(block.TypeRange)
	return c.once(address, at, func() *lang.Value {
		outputs := lang.Unknown("")
		if enabled, known := orNull(c.env.Setting(block.Body, "enabled")).Bool(); enabled || !known {
			outputs = c.upstreamAt(orNull(c.env.Setting(block.Body, "config_path")), address, at).outputs()
		}
		return lang.Map(map[string]*lang.Value{"outputs": outputs}).Opened()
	})
}

func (c *terragruntConfig) upstreamAt(configPath *lang.Value, address string, at graph.Location) *upstream {
	ev := c.ev
	u := &upstream{ev: ev, address: address, locations: []graph.Location{at}, origin: ev.origin(address + ".outputs")}
	u.defaults = lang.Null // mock_outputs are none
	if own := c.unit.own.file; at.Path != own {
		u.locations = append(u.locations, graph.File(own))
	}
	name, known := configPath.Text()
	dir, inside := inTree(c.dir, name)
	if path.Ext(dir) == ".hcl" {
		dir = path.Dir(dir)
	}
	id := load.UnitInfo{Engine: engineName, Name: dir}.ID()
	u.find = func(string) (string, bool, bool) {
		found := known && inside && load.Get(ev.Reader, allRoots{}).byID[id] != nil
		if !found {
			ev.gap(graph.Gap{
				At: at, Code: graph.NoUnit, Covers: dir, Cause: "Terragrunt dependency leads to no unit",
				Source: address, ValueOnly: true,
			})
		}
		return id, false, found
	}
	return u
}

// traceDependencies records every unit that the file needs, and every output that it refers to.
func (c *terragruntConfig) traceDependencies() {
	for _, block := range c.blocks("dependency") {
		c.dependency(labelOf(block))
	}
	for _, configPath := range c.setting("dependencies", "paths").Items() {
		c.upstreamAt(configPath, "dependencies", c.placeOf("dependencies")).outputs()
	}
	guarded := config.GuardedIn(c.body)
	for _, reference := range config.ReferencesIn(c.body) {
		if reference.Traversal.RootName() == "dependency" {
			c.ev.trace(c.env, reference, !guarded[reference])
		}
	}
}

// A generation is one file that Terragrunt writes. at is where its contents start.
type generation struct {
	label    string
	settings *lang.Value
	at       graph.Location
}

func (c *terragruntConfig) generations() []generation {
	var all []generation
	for _, block := range c.blocks("generate") {
		label, at := labelOf(block), lang.Place(block.TypeRange)
		settings := c.once("generate."+label, at, func() *lang.Value { return c.env.Body(block.Body) })
		if contents := block.Body.Attributes["contents"]; contents != nil {
			if span := contents.Expr.Range(); span.End.Line > span.Start.Line {
				at.Line = span.Start.Line + 1 // the line after the opening of a heredoc
			}
		}
		all = append(all, generation{label, settings, at})
	}
	if c.body.Attributes["generate"] != nil {
		listed := c.setting("generate")
		for _, label := range listed.Keys() {
			all = append(all, generation{label, listed.Get(label), c.placeOf("generate")})
		}
	}
	return all
}
