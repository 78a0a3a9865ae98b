package terraform

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// A module is one instance of a module, and the scope of its expressions.
type module struct {
	*files
	config *config.Module
	// realDir is dir with its symbolic links followed.
	dir, realDir string
	// call is nil for the root. prefix is its address and a dot.
	call   *instance
	prefix string
	env    *lang.Env

	memos      map[memoName]*lang.Memo
	namespaces map[string]*lang.Value
	expansions map[*config.Block]*expansion
	providers  map[string]*provider
	imports    map[string]*adoption
	moves      *moveSet
	// implied is nil until it is asked for.
	implied []move
}

func newModule(ev *evaluator, dir string, parsed *config.Module, call *instance) *module {
	m := &module{
		files: ev.files, config: parsed, dir: dir, realDir: ev.Real(dir), call: call,
		memos: map[memoName]*lang.Memo{}, namespaces: map[string]*lang.Value{},
		expansions: map[*config.Block]*expansion{}, providers: map[string]*provider{},
	}
	if call != nil {
		m.prefix = call.address + "."
	}
	m.env, m.moves = ev.run.Env(m), readMoves(m)
	return m
}

// lineage yields the module, then the one that calls it, and so on up.
func (m *module) lineage(yield func(*module) bool) {
	for yield(m) && m.call != nil {
		m = m.call.module
	}
}

// chain returns a place in the module, and the calls that lead to it.
func (m *module) chain(at graph.Location) []graph.Location {
	chain := []graph.Location{at}
	for above := range m.lineage {
		if above.call != nil {
			chain = append(chain, above.call.block.At)
		}
	}
	return append(chain, m.ev.via...)
}

// A memoName is a name such as "var." and "region". The halves are only joined for a value that is unknown.
type memoName struct{ start, end string }

func (m *module) once(name memoName, at graph.Location, compute func() *lang.Value) *lang.Value {
	memo := m.memos[name]
	if memo == nil {
		memo = &lang.Memo{}
		m.memos[name] = memo
	}
	return m.ev.run.Once(memo, at, func() string { return m.ev.origin(m.prefix + name.start + name.end) }, compute)
}

// namespace returns a name such as var or local. What is missing from it may be in an unread file.
func namespace(get func(name string) *lang.Value) *lang.Value {
	return lang.Lazy(lang.Object{Get: get, Open: true})
}

// Variable implements lang.Scope.
func (m *module) Variable(name string) *lang.Value {
	v := m.namespaces[name]
	if v == nil {
		v = m.newNamespace(name)
		m.namespaces[name] = v
	}
	return v
}

func (m *module) newNamespace(name string) *lang.Value {
	switch name {
	case "var":
		return namespace(m.variable)
	case "local":
		return namespace(m.local)
	case "path":
		return namespace(m.path)
	case "terraform", "tofu":
		return namespace(m.engineSetting)
	case "ephemeral":
		return lang.Secret()
	case "data":
		return namespace(func(dataType string) *lang.Value { return m.blocksUnder("data." + dataType) })
	case "resource":
		return namespace(m.blocksUnder)
	default:
		return m.blocksUnder(name)
	}
}

// Special implements lang.Scope.
func (m *module) Special(call lang.Call) *lang.Value { return m.absolutePath(call) }

func (m *module) blocksUnder(prefix string) *lang.Value {
	return namespace(func(name string) *lang.Value {
		if block := m.config.Find(prefix + "." + name); block != nil {
			return m.expand(block).value()
		}
		return lang.Unknown(m.ev.origin(m.prefix + prefix + "." + name))
	})
}

func (m *module) local(name string) *lang.Value {
	attribute := m.config.Locals[name]
	if attribute == nil {
		return lang.Unknown(m.ev.origin(m.prefix + "local." + name))
	}
	return m.once(memoName{"local.", name}, lang.Place(attribute.NameRange), func() *lang.Value {
		return m.env.Eval(attribute.Expr)
	})
}

func (m *module) variable(name string) *lang.Value {
	declared := m.config.Variables[name]
	if declared == nil {
		return lang.Unknown(m.ev.origin(m.prefix + "var." + name))
	}
	return m.once(memoName{"var.", name}, declared.At, func() *lang.Value {
		v := m.given(name)
		fallback := declared.Argument("default")
		if fallback != nil && (v == nil || v.IsNull() && config.Literal(declared.Argument("nullable")) == "false") {
			v = m.env.Eval(fallback)
		}
		if v == nil {
			v = lang.Unknown("")
			if m.call == nil && !isSensitive(declared.Block) {
				m.ev.run.Lack(name)
			}
		}
		if isSensitive(declared.Block) {
			return v.Concealed()
		}
		return m.ev.run.Convert(v, declared.Constraint, declared.Defaults, declared.At)
	})
}

func isSensitive(block *config.Block) bool {
	return config.Literal(block.Argument("sensitive")) == "true" ||
		config.Literal(block.Argument("ephemeral")) == "true"
}

// given returns the value that the caller passes for a variable, or nil.
func (m *module) given(name string) *lang.Value {
	if m.call == nil {
		return m.ev.input(name)
	}
	if expr := m.call.block.Argument(name); expr != nil {
		return m.call.env.Eval(expr)
	}
	return nil
}

func (m *module) output(name string) *lang.Value {
	block := m.config.Outputs[name]
	if block == nil || block.Argument("value") == nil {
		return nil
	}
	return m.once(memoName{"output.", name}, block.At, func() *lang.Value {
		v := m.env.Eval(block.Argument("value"))
		if isSensitive(block) {
			return v.Concealed()
		}
		return v
	})
}

func (m *module) outputs() *lang.Value {
	names := func() []string { return slices.Sorted(maps.Keys(m.config.Outputs)) }
	return lang.Lazy(lang.Object{Get: m.output, Names: names, Open: m.config.Partial})
}

func (m *module) path(name string) *lang.Value {
	switch name {
	case "module":
		return lang.String(relativePath(m.ev.root.dir, m.dir))
	case "root":
		return lang.String(".")
	case "cwd":
		return lang.String(absolute(m.ev.root.dir))
	default:
		return nil
	}
}

func relativePath(from, to string) string {
	relative, err := filepath.Rel(filepath.FromSlash(from), filepath.FromSlash(to))
	if err != nil {
		return absolute(to)
	}
	return filepath.ToSlash(relative)
}

func (m *module) engineSetting(name string) *lang.Value {
	if name != "workspace" && name != "env" {
		return nil
	}
	if backend := m.ev.root.config.Backend; backend != nil && backend.Type == "cloud" {
		if named := config.Literal(backend.Argument("workspaces", "name")); named != "" {
			return lang.String(named)
		}
	}
	return fromTerm(m.ev.workspace.Or(graph.Symbol(m.ev.origin("workspace"))))
}

// fromTerm returns a part of an identity as a string.
func fromTerm(term graph.Term) *lang.Value { return lang.Import(value.FromTerm(term)).Filled() }

// optional evaluates an expression that may be nil, which gives null.
func optional(env *lang.Env, expr hclsyntax.Expression) *lang.Value {
	if expr == nil {
		return lang.Null
	}
	return env.Eval(expr)
}
