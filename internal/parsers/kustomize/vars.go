package kustomize

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// A variable is an entry of vars. It names an object of the steps from first to before end.
type variable struct {
	entry
	first, end int
}

// expandVars replaces each $(NAME) with the field of the finished object that the var names.
// The library would print a warning for every var.
func (p *plan) expandVars(objects []kube.Object, origins []*step) {
	var pairs []string
	for _, e := range p.vars {
		if text, ok := varText(e, objects, origins); ok {
			pairs = append(pairs, "$("+fieldOf(e.Value, "name").Raw()+")", text)
		} else {
			p.gaps = append(p.gaps, graph.Gap{
				At: e.at, Cause: "the value of a Kustomize var could not be worked out", ValueOnly: true,
			})
		}
	}
	replaceEverywhere(objects, pairs)
}

func varText(e variable, objects []kube.Object, origins []*step) (string, bool) {
	reference := fieldOf(e.Value, "objref")
	kind, name := reference.Get("kind").Text(), reference.Get("name").Raw()
	field := cmp.Or(fieldOf(fieldOf(e.Value, "fieldref"), "fieldpath").Raw(), "metadata.name")
	if kind == "Secret" && !strings.HasPrefix(field, "metadata.name") {
		return "", false
	}
	var found []*value.Value
	for i, object := range objects {
		origin := origins[i]
		// An overlay's generator takes the place of the one that it merges into.
		visible := origin.index >= e.first && (origin.index < e.end || origin.generates != "" && len(found) == 0)
		named := cmp.Or(origin.generates, kube.NameOf(origin.body)) == name || kube.NameOf(object.Body) == name
		if visible && named && object.Body.Get("kind").Text() == kind {
			found = append(found, follow(object.Body, field))
		}
	}
	if len(found) != 1 {
		return "", false
	}
	text := cmp.Or(found[0].Raw(), found[0].Text())
	return text, text != "" || found[0].Kind() == value.String
}

// pathStep matches one step of a.b[0].c or a[b.c].
var pathStep = regexp.MustCompile(`\[[^]]*\]|[^.[]+`)

func follow(v *value.Value, field string) *value.Value {
	for _, key := range pathStep.FindAllString(field, -1) {
		key = strings.Trim(key, `[]'"`)
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(v.Items()) {
			v = v.Items()[i]
		} else {
			v = v.Get(key)
		}
	}
	return v
}

// replaceEverywhere takes pairs of old and new text.
func replaceEverywhere(objects []kube.Object, pairs []string) {
	if len(pairs) == 0 {
		return
	}
	replacer := strings.NewReplacer(pairs...)
	for i := range objects {
		objects[i].Body = objects[i].Body.MapStrings(func(text *value.Value) *value.Value {
			if replaced := replacer.Replace(text.Raw()); replaced != text.Raw() {
				return value.NewString(replaced)
			}
			return text
		})
	}
}
