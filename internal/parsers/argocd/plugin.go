package argocd

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
)

// plugin reads a folder that a config management plugin builds. No plugin is run: the configuration says what it
// wraps, or else the folder is read as if there were none, which is an assumption.
func (s source) plugin() batch {
	name := s.spec.Get(pluginTool, "name").Text()
	inputs := s.spec.Get(pluginTool).Digest()
	s.spec = s.spec.With(nil, pluginTool)
	wraps := s.ctx.Config().Plugins[name].Text
	if slices.Contains([]string{kustomizeTool, helmTool, directoryTool}, wraps) {
		return s.renderWith(wraps)
	}
	s.ctx.Gap(graph.Gap{
		At: s.ctx.Unit.At, Cause: "config management plugins are not run", Source: name, Covers: s.dir, Inputs: inputs,
		Fix: "say what it wraps under `plugins:`, or pipe its output to ownlint check -",
	})
	return s.renderWith(toolOf(s.ctx.Reader, s.spec, s.dir)).doubted()
}

// doubted marks objects that rest on an assumption.
func (b batch) doubted() batch {
	for i := range b.objects {
		b.objects[i].Maybe = true
	}
	return b
}
