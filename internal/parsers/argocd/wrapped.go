package argocd

import (
	"maps"
	"path"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/helm"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// wrapped renders the folder of a plugin that is declared to wrap another engine. It reports false for any other
// source, and when that engine finds nothing of its own in the folder.
func (s source) wrapped() (batch, bool) {
	engine := s.ctx.Config().Plugins[s.spec.Get(pluginTool, "name").Text()].Text
	if engine == "" || !s.spec.Get(pluginTool).IsSet() {
		return batch{}, false
	}
	env := s.pluginEnvironment(s.withOverrides().Get(pluginTool))
	manifests, taken := s.ctx.Render(engine, load.RenderRequest{Dir: s.dir, Env: env})
	if !taken && engine == "jsonnet" {
		return s.plainJsonnet(env), true
	}
	objects := lists.Map(manifests, func(m load.Manifest) helm.Rendered {
		return helm.Rendered{Object: kube.Object{Body: m.Body, Locations: m.Locations}, Maybe: m.Maybe}
	})
	return batch{objects: objects, labels: graph.OwnLabels}, taken
}

// pluginEnvironment holds each entry of env under its own name too, as plugins mostly take Argo CD's prefix off.
func (s source) pluginEnvironment(plugin *value.Value) map[string]string {
	env := map[string]string{}
	for _, name := range []string{"NAME", "NAMESPACE", "PROJECT_NAME", "SOURCE_PATH", "SOURCE_TARGET_REVISION"} {
		if setting, known := s.withEnvironment(value.NewString("$ARGOCD_APP_" + name)).Known(); known {
			env["ARGOCD_APP_"+name] = setting
		}
	}
	for _, variable := range s.jsonnetVariables(plugin.Get("env")) {
		env[variable.Name], env["ARGOCD_ENV_"+variable.Name] = variable.Text, variable.Text
	}
	maps.Copy(env, s.ctx.Settings.Env)
	return env
}

// plainJsonnet reads the folder as a directory source, with the libraries of jsonnet-bundler.
func (s source) plainJsonnet(env map[string]string) batch {
	variables := lists.Map(slices.Sorted(maps.Keys(env)), func(name string) *value.Value {
		return value.NewMap(text("name", name), text("value", env[name]))
	})
	folder := s.spec.Get("path").Text()
	libraries := value.FromNative([]string{"vendor", "lib", path.Join(folder, "vendor"), path.Join(folder, "lib")})
	options := value.NewMap().With(value.NewList(variables...), "jsonnet", "extVars").With(libraries, "jsonnet", "libs")
	if s.ctx.IsFile(path.Join(s.dir, "main.jsonnet")) {
		options = options.With(value.NewString("main.jsonnet"), "include")
	}
	s.spec = s.spec.With(options, directoryTool)
	return s.directory()
}
