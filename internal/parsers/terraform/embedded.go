package terraform

import (
	"path"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// Embedded is the job of a root that another engine runs, as provider-terraform runs a Workspace.
type Embedded struct {
	// Dir is the root's folder. When it is empty, Inline holds the root's HCL, which stands at InlineAt.
	Dir, Inline string
	InlineAt    graph.Location
	// Variables is a map. When it is open, any variable that it lacks is unknown.
	Variables *value.Value
	Workspace graph.Term
	// Deletion holds the ways and guards that the running engine adds to every resource.
	Deletion graph.Deletion
}

// Load implements load.Job. The running engine keeps the state, so the unit has none of its own.
func (e Embedded) Load(ctx *load.Context) {
	d := newDeclarer(ctx)
	ev := d.ev
	ev.home, ev.workspace, ev.deletion = e.Dir, e.Workspace, e.Deletion
	variables := lang.Import(e.Variables)
	if e.Dir == "" {
		inline := config.Source{Name: "main.tf", At: e.InlineAt, Text: []byte(e.Inline)}
		if strings.HasPrefix(strings.TrimSpace(e.Inline), "{") {
			inline.Name += ".json"
		}
		ev.home = path.Dir(e.InlineAt.Path)
		ev.start(ev.home, config.Build([]config.Source{inline}))
	} else {
		ctx.Use(rootIn(e.Dir))
		if gap := ev.absence(graph.Ref{URL: e.Dir}, e.Dir, true); gap != nil {
			gap.At = ctx.Unit.At
			ctx.Gap(*gap)
		}
		ev.start(e.Dir, load.Get(ctx.Reader, config.Folder(e.Dir)))
		ev.addVarFiles(automaticVarFiles(ctx.Reader, e.Dir)...)
	}
	ev.addInputs(func() *lang.Value { return variables })
	d.declareUnit()
	d.passOnSightings()
}
