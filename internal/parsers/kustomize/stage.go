package kustomize

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// stepAnnotation leads from a built object back to its step. Annotations with this prefix survive
// a JSON patch that replaces all the others.
const stepAnnotation = "internal.config.kubernetes.io/ownlint-step"

// A stage is a build written out for the library: one flat folder for each layer.
type stage struct {
	files   []stagedFile
	folders int
	size    int
	// marked lists the steps that give objects. Their marks count from zero, so that builds which leave
	// the same to the library are staged alike.
	marked []*step
	// steps is how many of the plan's steps to write out.
	steps         int
	editedSchemas []string
}

type stagedFile struct{ Name, Text string }

// mark returns the value of stepAnnotation for the object of a step.
func (s *stage) mark(origin *step) string {
	s.marked = append(s.marked, origin)
	return strconv.Itoa(len(s.marked) - 1)
}

func (s *stage) needsSchema(body *value.Value) bool {
	return slices.ContainsFunc(s.editedSchemas, func(pattern string) bool {
		matches, err := regexp.MatchString(pattern, kube.NameOf(body))
		return matches || err != nil
	})
}

// originOf returns the step behind a built object, or an empty one.
func (s *stage) originOf(built *value.Value) *step {
	if i, err := strconv.Atoi(built.Get("metadata", "annotations", stepAnnotation).Raw()); err == nil && i >= 0 &&
		i < len(s.marked) {
		return s.marked[i]
	}
	return &step{}
}

// A folder is the staged form of one layer.
type folder struct {
	*stage
	path  string
	count int
}

// write stores a file and returns its name.
func (f *folder) write(text []byte) string {
	f.count, f.size = f.count+1, f.size+len(text)
	name := "file" + strconv.Itoa(f.count)
	f.files = append(f.files, stagedFile{f.path + "/" + name, string(text)})
	return name
}

func (f *folder) writePlugin(kind string, config any) string {
	head := `{"apiVersion":"builtin","kind":"` + kind + `","metadata":{"name":"plugin` + strconv.Itoa(f.count) + `"},`
	return f.write(append([]byte(head), marshal(config)[1:]...))
}

func marshal(typed any) []byte {
	text, err := json.Marshal(typed)
	if err != nil {
		panic("a kustomization has no JSON form")
	}
	return text
}

// onlyLists reports whether the layer changes nothing in what it includes.
func (l *layer) onlyLists() bool {
	return !l.component && l.naming.Namespace+l.naming.NamePrefix+l.naming.NameSuffix == "" &&
		!slices.ContainsFunc(l.steps, func(s *step) bool {
			return s.edit != nil && !s.settled || s.layer != nil && s.layer.component
		})
}

// isIdle reports whether the layer leaves the library no object, and no edit that could fail without one.
func (l *layer) isIdle() bool {
	return !slices.ContainsFunc(l.steps, func(s *step) bool {
		if s.layer != nil {
			return !s.layer.isIdle()
		}
		return !s.settled && (s.effect == nil || s.effect.merge == nil || s.effect.id != nil)
	})
}

// flatSteps does without the layers that change nothing, since each costs the library a millisecond.
func (l *layer) flatSteps() (steps []*step) {
	for _, s := range l.steps {
		switch {
		case s.settled, s.layer != nil && !s.layer.component && s.layer.isIdle():
		case s.layer != nil && s.layer.onlyLists():
			steps = append(steps, s.layer.flatSteps()...)
		default:
			steps = append(steps, s)
		}
	}
	return steps
}

// writeLayer stages a layer with those below it, and returns its folder.
func (s *stage) writeLayer(l *layer) string {
	steps := l.flatSteps()
	if l.onlyLists() && len(steps) == 1 && steps[0].layer != nil {
		return s.writeLayer(steps[0].layer)
	}
	s.folders++
	f := &folder{stage: s, path: "/layer" + strconv.Itoa(s.folders)}
	k := l.naming
	k.MetaData = &types.ObjectMeta{Name: "layer"} // the library rejects an empty kustomization
	if l.component {
		k.Kind = types.ComponentKind
	}
	var objects []byte
	flush := func() {
		if len(objects) > 0 {
			k.Resources, objects = append(k.Resources, f.write(objects)), nil
		}
	}
	for _, item := range steps {
		switch {
		case item.layer != nil && item.layer.component:
			k.Components = append(k.Components, ".."+s.writeLayer(item.layer))
		case item.layer != nil:
			flush()
			k.Resources = append(k.Resources, ".."+s.writeLayer(item.layer))
		case item.failed || item.index >= s.steps:
		case item.body != nil:
			marked := item.body.With(value.NewString(s.mark(item)), "metadata", "annotations", stepAnnotation)
			objects = append(appendValue(append(objects, "---\n"...), marked, s.needsSchema(item.body)), '\n')
		default:
			item.edit(&k, f)
		}
	}
	flush()
	s.files = append(s.files, stagedFile{f.path + "/" + fileNames[0], string(marshal(k))})
	return f.path
}
