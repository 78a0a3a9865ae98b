package argocd

import (
	"regexp"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/ownlint/ownlint/internal/gotemplate"
	"github.com/ownlint/ownlint/internal/value"
)

var (
	flatParameter   = regexp.MustCompile(`\{\{([^{}]*)\}\}`)
	branchOnCluster = regexp.MustCompile(`\{\{[^}]*\b(?:if|with|range|ternary)\b[^}]*\.(?:metadata|name|server)\b`)
	notInName       = regexp.MustCompile(`[^-a-z0-9.]`)
)

// render fills the parameters into every string and key. When a template fails, it records a gap.
func (e *expansion) render(template, params *value.Value) (*value.Value, bool) {
	var data any
	if e.nested {
		data = params.Native(e.ctx.Unit.ID)
	}
	var failure *gotemplate.Error
	rendered := mapTexts(template, func(written string) string {
		if !e.nested {
			return e.substitute(written, params)
		}
		text, err := e.goTemplate(written).Run(data)
		if err != nil {
			failure = err
		}
		return text.Text
	})
	if failure != nil {
		e.gap("the template of an ApplicationSet fails", failure.Cause)
	}
	return rendered, failure == nil
}

func (e *expansion) goTemplate(written string) gotemplate.Template {
	template := gotemplate.Template{Text: written, Funcs: templateFunctions, Unknown: func() string {
		e.drawn++
		return value.StandIn(e.ctx.Unit.ID + " random " + strconv.Itoa(e.drawn))
	}}
	for _, option := range e.spec.Get("goTemplateOptions").Texts() {
		template.MissingKey = strings.TrimPrefix(option, "missingkey=")
	}
	return template
}

// substitute leaves a parameter that the row lacks as it is, like Argo CD.
func (e *expansion) substitute(written string, params *value.Value) string {
	return flatParameter.ReplaceAllStringFunc(written, func(mark string) string {
		key := strings.TrimSpace(mark[len("{{") : len(mark)-len("}}")])
		switch param := params.Get(key); {
		case param == nil:
			return mark
		case param.Kind() == value.Unknown:
			return value.StandIn(param.Term(e.ctx.Unit.ID, key+" "+params.Digest()).Text)
		default:
			return param.Raw()
		}
	})
}

func mapTexts(v *value.Value, change func(string) string) *value.Value {
	switch v.Kind() {
	case value.String:
		if strings.Contains(v.Raw(), "{{") {
			return value.NewString(change(v.Raw()))
		}
	case value.List:
		items := make([]*value.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = mapTexts(item, change)
		}
		return value.NewList(items...)
	case value.Map:
		changed := v
		for key, item := range v.Fields() {
			if strings.Contains(key, "{{") {
				changed, key = changed.With(nil, key), change(key)
			}
			if rendered := mapTexts(item, change); rendered != item || changed.Get(key) != item {
				changed = changed.With(rendered, key)
			}
		}
		return changed
	default:
	}
	return v
}

// flatten spells nested keys with dots.
func flatten(v *value.Value) *value.Value {
	var fields []value.Field
	index := map[string]bool{}
	var walk func(prefix string, v *value.Value)
	walk = func(prefix string, v *value.Value) {
		for key, item := range v.Fields() {
			walk(prefix+key+".", item)
		}
		for i, item := range v.Items() {
			walk(prefix+strconv.Itoa(i)+".", item)
		}
		if key := strings.TrimSuffix(prefix, "."); v.Kind() != value.Map && v.Kind() != value.List && !index[key] {
			fields, index[key] = append(fields, value.Field{Key: key, Value: v}), true
		}
	}
	walk("", v)
	return value.NewMap(fields...)
}

// templateFunctions are those that Argo CD adds to Sprig's.
var templateFunctions = map[string]any{
	"normalize": normalize,
	"slugify":   slugify,
	"toYaml": func(v any) (string, error) {
		encoded, err := yaml.Marshal(v)
		return strings.TrimSuffix(string(encoded), "\n"), err
	},
	"fromYamlArray": func(text string) (list []any, err error) {
		err = yaml.Unmarshal([]byte(text), &list)
		return list, err
	},
}

// normalize makes a DNS name of any text.
func normalize(name string) string {
	const longest = 253
	name = notInName.ReplaceAllString(strings.ToLower(name), "-")
	return strings.Trim(name[:min(len(name), longest)], "-.")
}

// slugify takes an optional length, an optional switch for cutting between words, and the text.
func slugify(args ...any) string {
	longest, wholeWords, slug := 50, true, ""
	for _, arg := range args {
		switch arg := arg.(type) {
		case int:
			longest = arg
		case bool:
			wholeWords = arg
		case string:
			slug = gotemplate.Slug(arg)
		}
	}
	if longest <= 0 || len(slug) <= longest || value.HasStandIn(slug) {
		return slug
	}
	if end := strings.LastIndex(slug[:longest+1], "-"); wholeWords && end > 0 {
		return slug[:end]
	}
	return strings.TrimRight(slug[:longest], "-")
}
