package eval

import (
	"github.com/ownlint/ownlint/internal/parsers/arm/syntax"
	"github.com/ownlint/ownlint/internal/value"
)

// library returns the file that an import names. One that cannot be read is a gap, and declares nothing.
func (d *deployment) library(imported syntax.Import) *deployment {
	name := d.file + "\x00" + imported.Path
	if known := d.libraries[name]; known != nil {
		return known
	}
	at := d.at(imported.Pos)
	var template *syntax.Template
	file, gap := d.locate(at, imported.Path)
	if file != "" {
		template, gap = d.read(at, file)
	}
	if template == nil {
		gap.ValueOnly = true
		d.gap(gap)
		template = &syntax.Template{}
	}
	d.libraries[name] = d.newDeployment(file, template)
	d.libraries[name].target = d.Target
	return d.libraries[name]
}

// wholeImport reports whether an expression is the name in import * as NAME.
func (s *scope) wholeImport(e syntax.Expr) (syntax.Import, bool) {
	name, ok := e.(*syntax.Name)
	if !ok {
		return syntax.Import{}, false
	}
	imported, ok := s.template.Imports[name.Name]
	return imported, ok && imported.Name == "" && s.local(name.Name) == nil
}

func (d *deployment) importedVariable(imported syntax.Import, name string) *value.Value {
	return d.library(imported).variable(name)
}

// userFunction returns the function that a call names, with its file, or nil for a built-in one.
func (s *scope) userFunction(e *syntax.Call) (*deployment, *syntax.Lambda) {
	home, name := s.deployment, e.Name
	if imported, ok := s.wholeImport(e.Receiver); ok {
		home = s.library(imported)
	} else if e.Receiver != nil {
		return nil, nil
	} else if imported, ok := s.template.Imports[name]; ok {
		home, name = s.library(imported), imported.Name
	}
	functions := home.template.Functions
	if function := functions[home.template.Key(name)]; function != nil || !home.template.IsJSON {
		return home, function
	}
	return home, functions[home.template.Key(compiledNamespace+name)]
}

// compiledNamespace is where the compiler puts the functions of a Bicep file.
const compiledNamespace = "__bicep."
