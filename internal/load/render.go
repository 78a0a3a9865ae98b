package load

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// A Renderer prints an engine's objects for another that applies them, as under a plugin of Argo CD.
type Renderer struct {
	// Wraps is the name by which the configuration's plugins ask for it.
	Wraps string
	// Render reports false when the folder holds nothing of the engine's.
	Render func(*Context, RenderRequest) ([]Manifest, bool)
}

// A RenderRequest is a folder, and the variables that the plugin would run with. These may hold stand-ins.
type RenderRequest struct {
	Dir string
	Env map[string]string
}

// A Manifest is one object that a renderer prints.
type Manifest struct {
	Body      *value.Value
	Locations []graph.Location
	// Maybe is true when its existence depends on something unknown.
	Maybe bool
}

// Render hands a folder to the engine that a plugin wraps.
func (c *Context) Render(wraps string, request RenderRequest) ([]Manifest, bool) {
	for _, engine := range c.session.Engines {
		if engine.Renderer.Render != nil && engine.Renderer.Wraps == wraps {
			return engine.Renderer.Render(c, request)
		}
	}
	return nil, false
}
