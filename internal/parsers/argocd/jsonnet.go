package argocd

import (
	"path"
	"slices"

	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/jsonnet"
	"github.com/ownlint/ownlint/internal/value"
)

// jsonnetFile evaluates one file of a directory source.
func (s source) jsonnetFile(file string) []helm.Rendered {
	options := s.spec.Get(directoryTool, "jsonnet")
	program := jsonnet.Program{
		File: file, Externals: s.jsonnetVariables(options.Get("extVars")),
		Arguments: s.jsonnetVariables(options.Get("tlas")),
		ImportFix: "commit it, or add its folder to directory.jsonnet.libs",
	}
	// The last library is searched first, and the source's own folder last.
	root, _ := repositoryOf(s.ctx.Reader, s.spec)
	for _, library := range slices.Backward(options.Get("libs").Texts()) {
		program.Libraries = append(program.Libraries, path.Join(root, library))
	}
	program.Libraries = append(program.Libraries, s.dir)
	// Any `if` may hang on an unknown variable.
	unsure := slices.ContainsFunc(slices.Concat(program.Externals, program.Arguments), func(v jsonnet.Variable) bool {
		return value.HasStandIn(v.Text)
	})
	var rendered []helm.Rendered
	for _, object := range jsonnet.Objects(s.ctx.Reader, file, jsonnet.Load(s.ctx, program)) {
		rendered = append(rendered, helm.Rendered{Object: object, Maybe: unsure})
	}
	return rendered
}

func (s source) jsonnetVariables(written *value.Value) []jsonnet.Variable {
	var variables []jsonnet.Variable
	for _, entry := range written.Items() {
		setting := s.withEnvironment(entry.Get("value"))
		variable := jsonnet.Variable{
			Name: entry.Get("name").Text(), Text: setting.Raw(), Code: entry.Get("code").IsTrue(),
		}
		// Code such as {a: {b: $.c}} only looks like a placeholder.
		if setting.Kind() == value.Unknown ||
			setting.IsUnknown() && !variable.Code && !value.HasStandIn(variable.Text) {
			variable.Text, variable.Code = value.StandIn(setting.Term(s.ctx.Unit.ID, variable.Name).Text), false
		}
		variables = append(variables, variable)
	}
	return variables
}
