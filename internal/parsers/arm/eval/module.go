package eval

import (
	"path"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// called returns what a module deploys. It is nil for a resource, and for a module that cannot be read.
func (in *Instance) called() *deployment {
	if in.Module == nil || in.opened {
		return in.module
	}
	in.opened = true
	file, template, gap := in.open()
	if template == nil {
		if in.isOn() {
			gap.Address = in.Address
			in.home.gap(gap)
		}
		return nil
	}
	d := in.home.newDeployment(file, template)
	d.caller, d.target = in, in.placement()
	if template.TargetScope == syntax.Subscription {
		d.target = ID{Subscription: d.target.Subscription}
	}
	d.given = func(param *syntax.Param) *value.Value {
		return in.scope.evalAt(in.Module.Params, []string{param.Name})
	}
	if in.Module.Outer {
		d.top = in.scope
	}
	in.module = d
	return d
}

// open returns a module's template, or why there is none.
func (in *Instance) open() (file string, template *syntax.Template, gap graph.Gap) {
	d, at := in.home, in.home.at(in.Pos)
	in.Unread = in.Module.Path
	switch {
	case len(in.Locations()) > limits.ModuleDepth:
		d.exceeded(limits.ModuleDepth, "modules that call modules")
		return "", nil, graph.Gap{At: at, Cause: "module is nested too deeply"}
	case in.Module.Inline != nil:
		return d.file, in.Module.Inline, gap
	case in.Module.Path != "":
		file, gap = d.locate(at, in.Module.Path)
	default:
		file, gap = in.linked()
	}
	if file == "" {
		return "", nil, gap
	}
	for caller := in; caller != nil; caller = caller.home.caller {
		if caller.home.file == file {
			return "", nil, graph.Gap{At: at, Code: graph.Cycle, Cause: "module calls itself", Source: file}
		}
	}
	template, gap = d.read(at, file)
	return file, template, gap
}

// linked finds the template at a templateLink, which a pipeline uploads from the repository.
func (in *Instance) linked() (string, graph.Gap) {
	d, link := in.home, in.scope.eval(in.Module.URI)
	address := funcs.Spelling(link)
	if link.IsSecret() {
		address = LinkEnding(d.template, in.Module.URI) // the secret is a token in the query
	}
	address, _, _ = strings.Cut(address, "?")
	pieces := value.SplitStandIns(address)
	for _, piece := range pieces {
		if file := FindLinked(d.reader, d.file, piece); file != "" && d.isUploaded(file, pieces[0]) {
			return file, graph.Gap{}
		}
	}
	in.Unread = source.PrintableURL(strings.Join(pieces, "*"))
	return "", graph.Gap{At: d.at(in.Pos), Cause: "linked template is not in the repository", Source: in.Unread}
}

// isUploaded is false for an address in a public git repository, unless that is this one or has the file's whole path.
func (d *deployment) isUploaded(file, address string) bool {
	rest, isRaw := strings.CutPrefix(address, "https://raw.githubusercontent.com/")
	parts := strings.SplitN(rest, "/", 3)
	inRoot := source.Relative(d.reader.RootOf(file), file)
	if !isRaw || len(parts) < 3 || strings.Contains(inRoot, "/") && strings.HasSuffix(address, "/"+inRoot) {
		return true
	}
	_, here := d.reader.Mapped("https://github.com/" + path.Join(parts[:2]...))
	return here
}

// LinkEnding returns the last constant that ends like a template's name, in an expression or a variable that it uses.
func LinkEnding(t *syntax.Template, e syntax.Expr) (ending string) {
	seen := map[string]bool{}
	var visit func(e syntax.Expr)
	visit = func(e syntax.Expr) {
		name, _, _ := strings.Cut(syntax.Constant(e), "?")
		if load.HasExtension(name, ".json") {
			ending = name
		}
		call, ok := e.(*syntax.Call)
		if !ok {
			return
		}
		for _, arg := range call.Args {
			variable := t.Key(syntax.Constant(arg))
			if strings.EqualFold(call.Name, "variables") && !seen[variable] {
				seen[variable], arg = true, t.Variables[variable]
			}
			visit(arg)
		}
	}
	visit(e)
	return ending
}

// FindLinked returns the file that the longest ending of an address leads to, from the linking file's folder or one
// above it. It is "" when there is none.
func FindLinked(r *load.Reader, from, address string) string {
	if !load.HasExtension(address, ".json") {
		return ""
	}
	root := r.RootOf(from)
	for more := true; more; _, address, more = strings.Cut(address, "/") {
		for dir := path.Dir(from); ; dir = path.Dir(dir) {
			if file := path.Join(dir, address); file != from && source.Within(root, file) && r.IsFile(file) {
				return file
			}
			// A bare name such as azuredeploy.json is too common to look for further up.
			if dir == root || dir == "." || dir == "/" || !strings.Contains(address, "/") {
				break
			}
		}
	}
	return ""
}

// output takes a name in lower case.
func (in *Instance) output(name string) *value.Value {
	d := in.called()
	if d == nil || d.template.Outputs[name] == nil {
		return funcs.Derive("output", in.self, value.NewString(name))
	}
	output := d.template.Outputs[name]
	return d.once(slot{"output", name}, func() *value.Value {
		return d.conceal(d.top.eval(output.Value), output.Type, "output "+name)
	})
}
