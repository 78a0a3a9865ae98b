package helmfile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
)

// A release is one entry of releases, with its templates inherited and rendered.
type release struct {
	spec *value.Value
	// file is the helmfile that applies it, and at its entry, which may be in a base.
	file         string
	at           graph.Location
	via          []graph.Location
	scope        scope
	repositories []entry
	// context is the kubeconfig context, and standsApart is true when the release overrides its file's.
	context     string
	standsApart bool
	// enabled is its condition.
	enabled, installed graph.Verdict
}

func (r *release) text(key string) string { return r.spec.Get(key).Raw() }

func (r *release) chain() []graph.Location { return append([]graph.Location{r.at}, r.via...) }

func (r *release) entries(key string) []entry { return placed(r.spec.Get(key), r.at) }

// resolve returns nil for a release that helmfile passes over, or that cannot be worked out.
func (g *reading) resolve(written entry, in state, s scope) *release {
	r := &release{at: written.at, repositories: in.repositories}
	inherits := written.Get("inherit").Items()
	for _, name := range slices.Backward(namesIn(in.settings.Get("defaultInherit"))) {
		if !slices.ContainsFunc(inherits, func(v *value.Value) bool { return v.Get("template").Text() == name }) {
			inherits = append([]*value.Value{value.NewMap().With(value.NewString(name), "template")}, inherits...)
		}
	}
	budget := maxInherited
	spec := inherit(written.With(value.NewList(inherits...), "inherit"), in.settings.Get("templates"), &budget)
	if spec == nil {
		g.gap(r.at, "a release inherits a template that does not exist, or that inherits itself", "")
		return nil
	}
	for _, key := range []string{"kubeVersion", "apiVersions"} {
		spec = spec.With(spec.Get(key).Or(in.settings.Get(key)), key)
	}
	for key, label := range in.settings.Get("commonLabels").Fields() {
		spec = spec.With(label, "labels", key)
	}
	defaults := in.settings.Get("helmDefaults")
	for _, key := range []string{"skipCRDs", "postRenderer"} {
		spec = spec.With(spec.Get(key).Or(defaults.Get(key)), key)
	}
	usual := cmp.Or(defaults.Get("kubeContext").Raw(), s.context)
	r.context = cmp.Or(in.settings.Get("kubeContext").Raw(), spec.Get("kubeContext").Raw(), usual)
	r.standsApart = usual != "" && r.context != usual
	s.namespace = in.settings.Get("namespace").Raw()
	spec = spec.With(spec.Get("kubeContext").Or(defaults.Get("kubeContext")), "kubeContext")
	r.spec = g.renderFields(spec, r.at, s)
	if r.spec == nil {
		return nil
	}
	r.spec = r.spec.With(in.settings.Get("namespace").Or(r.spec.Get("namespace")), "namespace")
	r.scope, r.scope.release = s, r.spec
	r.enabled = conditionOf(r.spec.Get("conditionTemplate").Or(r.spec.Get("condition")), s.values)
	if slices.Contains(defaults.Get("args").Texts(), "--include-crds") {
		r.enabled = truthOf(value.NewBool(false)) // only `helm template` takes that flag, so nothing is installed
	}
	r.installed = truthOf(r.spec.Get("installedTemplate").Or(r.spec.Get("installed")).Or(value.NewBool(true)))
	if r.text("name") == "" || r.text("chart") == "" && r.text("directory") == "" {
		g.gap(r.at, "a release has no name or no chart", "")
		return nil
	}
	return r
}

func namesIn(v *value.Value) []string {
	if name := v.Text(); name != "" {
		return []string{name}
	}
	return v.Texts()
}

// maxInherited ends templates that inherit each other.
const maxInherited = 100

// inherit returns nil when a template is missing. Lists are appended, and anything else replaces.
func inherit(spec, templates *value.Value, budget *int) *value.Value {
	merged := value.NewMap()
	for _, from := range spec.Get("inherit").Items() {
		*budget--
		template := templates.Get(from.Get("template").Text())
		if template == nil || *budget < 0 {
			return nil
		}
		template = inherit(template, templates, budget)
		if template == nil {
			return nil
		}
		for _, key := range from.Get("except").Texts() {
			template = template.With(nil, key)
		}
		merged = appended(merged, template)
	}
	return appended(merged, spec.With(nil, "inherit"))
}

func appended(under, over *value.Value) *value.Value {
	for key, item := range over.Fields() {
		if item.Kind() == value.List {
			item = value.NewList(slices.Concat(under.Get(key).Items(), item.Items())...)
		}
		under = under.With(under.Get(key).Merge(item.Or(nil)), key)
	}
	return under
}

// renderFields fills in {{ .Release.Name }} and the like. Fields may refer to each other, so helmfile goes over
// them up to six times.
func (g *reading) renderFields(spec *value.Value, at graph.Location, s scope) *value.Value {
	var failed *graph.Gap
	render := func(text *value.Value) *value.Value {
		if !strings.Contains(text.Raw(), "{{") || failed != nil {
			return text
		}
		out, gap := g.execute(text.Raw(), at, s)
		failed = gap
		return value.NewString(strings.TrimSpace(out.Text))
	}
	s.release = spec
	for range 6 {
		next := spec
		for _, key := range strings.Fields(`name chart namespace version labels installedTemplate conditionTemplate
			valuesTemplate setTemplate`) {
			next = next.With(spec.Get(key).MapStrings(render), key)
		}
		// Of these, only the names of files are templates.
		for _, key := range []string{"values", "secrets"} {
			next = next.With(value.NewList(lists.Map(spec.Get(key).Items(), render)...), key)
		}
		if failed != nil {
			g.gaps = append(g.gaps, *failed)
			return nil
		} else if next.Digest() == s.release.Digest() {
			return next
		}
		s.release = next
	}
	g.gaps = append(g.gaps, graph.Gap{At: at, Code: graph.Cycle, Cause: "the fields of a release refer to each other"})
	return nil
}

// truthOf gives Same for true, and Different for false.
func truthOf(v *value.Value) graph.Verdict {
	switch {
	case v.IsTrue() || v.Text() == "true":
		return graph.Same
	case v.IsUnknown():
		return graph.Unknown
	default:
		return graph.Different
	}
}

// conditionOf takes true, false, or the keys of a state value, such as redis.enabled.
func conditionOf(condition, values *value.Value) graph.Verdict {
	keys := strings.Split(condition.Raw(), ".")
	switch {
	case condition.Raw() == "":
		return graph.Same
	case len(keys) == 1 && keys[0] != "enabled" || condition.IsUnknown():
		return truthOf(condition)
	default:
		return truthOf(values.Get(keys...))
	}
}

// selected returns the releases that match any of the selectors, such as tier=web,name!=legacy.
func selected(releases []*release, selectors []string) []*release {
	return lists.Filter(releases, func(r *release) bool {
		return len(selectors) == 0 || slices.ContainsFunc(selectors, func(selector string) bool {
			return lists.All(strings.Split(selector, ","), r.matches)
		})
	})
}

func (r *release) matches(requirement string) bool {
	key, want, _ := strings.Cut(strings.TrimSpace(requirement), "=")
	key, negated := strings.CutSuffix(key, "!")
	label := r.spec.Get("labels", key).Raw()
	switch key {
	case "name", "namespace":
		label = r.text(key)
	case "chart":
		label = path.Base(r.text(key))
	}
	return (label == want) != negated
}
