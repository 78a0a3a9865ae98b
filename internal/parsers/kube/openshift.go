package kube

import (
	"encoding/json"
	"regexp"
	"sync"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// isTemplate recognises an OpenShift Template. Old ones are in the core group.
func isTemplate(body *value.Value) bool {
	group, kind := GroupKind(body)
	return kind == "Template" && (group == "template.openshift.io" || group == "")
}

// templateParameter matches ${NAME}, and ${{NAME}}, whose value is read as JSON.
var templateParameter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\{(\w+)\}|\$\{\{(\w+)\}\}`)
})

// parameters holds the text of each parameter of a Template, or a stand-in.
type parameters map[string]string

// processTemplate returns the objects of a Template, as oc process prints them. The unit's vars stand for -p.
func processTemplate(ctx *load.Context, template Object) []Object {
	file, given, known := template.Locations[0].Path, ctx.Settings.Vars, parameters{}
	namespace := ctx.Unit.Target.Namespace.Or(ctx.Symbol("namespace of " + file))
	for _, parameter := range template.Body.Get("parameters").Items() {
		name := parameter.Get("name").Text()
		text, isGiven := given[name]
		if !isGiven {
			text = parameter.Get("value").Raw()
		}
		// One Template's parameter is not that of another.
		if text == "" && !isGiven {
			text = value.StandIn(file + " " + NameOf(template.Body) + " " + name)
		}
		known[name] = text
	}
	labels := known.fill(template.Body.Get("labels"))
	objects := Objects(file, template.Body.Get("objects").Items())
	for i, object := range objects {
		body := known.fill(object.Body)
		// Two Templates whose NAME defaults to postgresql are processed apart, so no one says that they meet.
		byParameter := NameOf(body) != NameOf(object.Body) && len(given) == 0
		if byParameter && !body.Get("metadata", "name").IsUnknown() && !body.Get("metadata", "namespace").IsSet() {
			body = body.With(value.FromTerm(namespace), "metadata", "namespace")
		}
		if labels.Len() > 0 {
			body = body.With(body.Get("metadata", "labels").Or(value.NewMap()).Merge(labels), "metadata", "labels")
		}
		objects[i].Body = body
	}
	return objects
}

func (p parameters) fill(v *value.Value) *value.Value {
	return v.MapStrings(func(written *value.Value) *value.Value {
		typed, size := false, len(written.Raw())
		text := templateParameter().ReplaceAllStringFunc(written.Raw(), func(reference string) string {
			names := templateParameter().FindStringSubmatch(reference)
			setting, declared := p[names[1]+names[2]]
			size += len(setting)
			if !declared || size > limits.TemplateTextBytes {
				return reference // which reads as unknown
			}
			typed = names[2] != "" && reference == written.Raw()
			return setting
		})
		if text == written.Raw() {
			return written
		}
		filled := value.NewString(text)
		if typed {
			var parsed any
			if json.Unmarshal([]byte(text), &parsed) == nil {
				filled = value.FromNative(parsed)
			}
		}
		at := written.In("")
		return filled.Placed(at.Line, at.Column)
	})
}
