package crossplane

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

const entryNameAnnotation = "crossplane.io/composition-resource-name"

// A savedRender is the output of crossplane render for one composite.
type savedRender struct {
	Composite *value.Value
	At        graph.Location
	Composed  []kube.Object
}

// readRenders relies on the order of the output: each composite, then what it composes.
func readRenders(file string, text []byte) []savedRender {
	objects, _ := kube.Parse(file, text)
	var renders []savedRender
	for _, object := range objects {
		switch metadata := object.Body.Get("metadata"); {
		case !metadata.Get("annotations", entryNameAnnotation).IsSet():
			renders = append(renders, savedRender{Composite: object.Body, At: object.Locations[0]})
		case len(renders) == 0 && metadata.Get("ownerReferences").Len() > 0:
			owner := metadata.Get("ownerReferences").Items()[0]
			renders = append(renders, savedRender{
				Composite: owner.With(owner.Get("name"), "metadata", "name"), At: object.Locations[0],
				Composed: []kube.Object{object},
			})
		case len(renders) > 0:
			last := &renders[len(renders)-1]
			last.Composed = append(last.Composed, object)
		}
	}
	return slices.DeleteFunc(renders, func(r savedRender) bool { return len(r.Composed) == 0 })
}

func (s savedRender) source() load.Source { return load.Source{Kind: "render", Path: s.At.String()} }

// Load implements load.Job, for output whose composite is not in the tree.
func (s savedRender) Load(ctx *load.Context) {
	e := newExpansion(ctx)
	root := e.applied(s.Composite)
	if compositions, _ := selectCompositions(ctx, s.Composite, definitionOf(ctx, s.Composite)); len(compositions) == 1 {
		ctx.Use(sourceOf(compositions[0]))
	}
	e.adopt(root, s.entries(), "", nil)
	e.declare()
}

// savedFor returns the one saved output that is of a composite and agrees with its spec, or nil.
func (e *expansion) savedFor(m *member) *savedRender {
	var agreeing []savedRender
	written := cmp.Or(m.claim, m.body).Get("metadata")
	for _, saved := range libraryOf(e.ctx.Reader).renders {
		metadata := saved.Composite.Get("metadata")
		name := metadata.Get("labels", claimNameLabel).Or(metadata.Get("name"))
		namespace := metadata.Get("labels", claimNamespaceLabel).Or(metadata.Get("namespace"))
		ofKind := kindName(saved.Composite) == kindName(m.body) || kindName(saved.Composite) == kindName(m.claim)
		if !ofKind || !managed.SameText(name, written.Get("name")) || contradicts(namespace, written.Get("namespace")) {
			continue
		}
		e.ctx.Use(saved.source())
		found := load.Published{Source: saved.At.Path}
		if !contradicts(saved.Composite.Get("spec"), m.spec()) && !managed.IsElsewhere(e.ctx, found) {
			agreeing = append(agreeing, saved)
		}
	}
	if len(agreeing) != 1 {
		return nil
	}
	return &agreeing[0]
}

// contradicts reports whether two values hold different scalars at one place.
func contradicts(a, b *value.Value) bool {
	for key, item := range a.Fields() {
		if contradicts(item, b.Get(key)) {
			return true
		}
	}
	for i, item := range a.Items() {
		if i < len(b.Items()) && contradicts(item, b.Items()[i]) {
			return true
		}
	}
	return a.Text() != "" && b.Text() != "" && a.Text() != b.Text()
}

func (s savedRender) entries() []entry {
	entries := make([]entry, len(s.Composed))
	for i, object := range s.Composed {
		body := object.Body
		if body.Get("metadata", "generateName").IsSet() && isGenerated(body.Get("metadata")) {
			body = body.With(nil, "metadata", "name")
		}
		entries[i] = entry{
			name: body.Get("metadata", "annotations", entryNameAnnotation).Raw(), body: body, at: object.Locations,
		}
	}
	return entries
}

// isGenerated recognises the names that crossplane render makes up from a composite's made-up UID.
func isGenerated(metadata *value.Value) bool {
	return generatedSuffix.MatchString(strings.TrimPrefix(metadata.Get("name").Raw(),
		metadata.Get("generateName").Raw()))
}

var generatedSuffix = regexp.MustCompile(`^[0-9a-f]{12}$`)

// completing returns the saved resources, each placed at its entry or else at the step that was not run.
func (s savedRender) completing(partial outcome) []entry {
	entries := s.entries()
	for i, saved := range entries {
		if known := partial.find(saved.name); known != nil {
			entries[i].at = slices.Concat(known.at, saved.at)
		} else {
			entries[i].at = append(slices.Clip(saved.at), partial.unreadAt)
		}
	}
	return entries
}
