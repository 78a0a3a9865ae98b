package crossplane

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/gotemplate"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parsers/crossplane/patch"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

const (
	templateNameAnnotation = "gotemplating.fn.crossplane.io/composition-resource-name"
	environmentKey         = "apiextensions.crossplane.io/environment"
)

// A document is one object that a template printed.
type document struct {
	// name is the entry's name, and empty for a document that composes nothing.
	name  string
	body  *value.Value
	at    graph.Location
	maybe bool
}

// A templateStep is one step of function-go-templating.
type templateStep struct {
	*pass
	template gotemplate.Template
	// parts holds the paths of the texts that make up the template.
	parts []patch.Path
	// origin is unique in the graph.
	origin string
}

// runTemplate renders a template twice, with different stand-ins. What differs is unknown.
func (p *pass) runTemplate(input patch.Path) {
	step, ok := p.newTemplateStep(input)
	if !ok {
		p.skipStep(p.composition.place(input), "Go template is not in the Composition",
			input.Get(p.composition.body).Get("source").Text())
		return
	}
	first, err := step.render(firstRender)
	if err != nil {
		p.skipStep(step.place(err.Line), "Go template cannot be rendered", err.Cause)
		return
	}
	second, err := step.render(secondRender)
	if err != nil {
		second = nil // what is unknown decides whether the template runs at all
	}
	blind := asksCluster.MatchString(step.template.Text)
	for _, printed := range step.agreed(first, second) {
		printed.maybe = printed.maybe || blind
		p.accept(printed)
	}
	if blind {
		p.skipStep(p.composition.place(input),
			"Go template reads resources of the cluster, and was rendered without them", "")
	}
}

var asksCluster = regexp.MustCompile(`[Ee]xtraResources|[Rr]equiredResources|/extra-resources`)

func (p *pass) newTemplateStep(input patch.Path) (*templateStep, bool) {
	settings := input.Get(p.composition.body)
	step := &templateStep{
		pass: p, origin: p.ctx.Unit.ID + " " + p.member.edge.Address + " " + strings.Join(input.Keys(), "."),
	}
	step.template.Left = settings.Get("delims", "left").Raw()
	step.template.Right = settings.Get("delims", "right").Raw()
	for _, option := range settings.Get("options").Texts() {
		step.template.MissingKey = strings.TrimPrefix(option, "missingkey=")
	}
	if settings.Get("source").Text() == "Environment" {
		step.template.Text = p.environment.Get(settings.Get("environment", "key").Text()).Raw()
		return step, step.template.Text != ""
	}
	if settings.Get("inline", "template").IsSet() {
		step.parts = append(step.parts, input.Join("inline", "template"))
	}
	for i := range settings.Get("inline", "templates").Items() {
		step.parts = append(step.parts, input.Join("inline", "templates").Item(i))
	}
	texts := make([]string, len(step.parts))
	for i, part := range step.parts {
		texts[i] = part.Get(p.composition.body).Raw()
	}
	step.template.Text = strings.Join(texts, partSeparator)
	return step, len(texts) > 0
}

const partSeparator = "\n---\n"

// place returns where a line of the template is written.
func (s *templateStep) place(line int) graph.Location {
	for _, part := range s.parts {
		text := part.Get(s.composition.body).Raw()
		if lines := strings.Count(text+partSeparator, "\n"); line > lines {
			line -= lines
			continue
		}
		// The text of a block scalar starts on the line after its key. Any other style is told by
		// not finding the line there.
		at := s.composition.place(part)
		file, _ := s.ctx.Read(at.Path)
		wanted, written := strings.TrimSpace(lineOf(text, line)), lineOf(string(file), at.Line+line)
		if wanted != "" && strings.TrimSpace(written) == wanted {
			at.Line, at.Column = at.Line+line, 1+strings.Index(written, wanted)
		}
		return at
	}
	return s.composition.at
}

func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		number--
		if number == 0 {
			return line
		}
	}
	return ""
}

func (s *templateStep) render(turn render) ([]document, *gotemplate.Error) {
	drawn := 0
	template := s.template
	template.Unknown = func() string {
		drawn++
		return turn.text(value.StandIn(s.origin + " " + strconv.Itoa(drawn)))
	}
	template.Funcs = turn.functions(template.Unknown)
	output, err := template.Run(s.request(turn))
	if err != nil {
		return nil, err
	}
	starts := lineStarts(output.Text)
	templateLine := func(line int) int { return output.LineAt(starts[min(max(line, 1), len(starts))-1]) }
	bodies, errs := value.ParseYAML([]byte(output.Text))
	if len(errs) > 0 {
		return nil, &gotemplate.Error{Line: templateLine(errs[0].Line), Cause: "its output is not YAML"}
	}
	if len(bodies) > limits.ComposedResources {
		return nil, &gotemplate.Error{
			Cause: "it prints more documents than the limit of " + strconv.Itoa(limits.ComposedResources),
		}
	}
	var documents []document
	for _, body := range slices.DeleteFunc(bodies, func(body *value.Value) bool { return !body.Get("kind").IsSet() }) {
		// A missing field prints alike everywhere, and yet two of them need not be equal.
		body = body.MapStrings(func(text *value.Value) *value.Value {
			if strings.Contains(text.Raw(), "<no value>") {
				return value.NewString(template.Unknown())
			}
			return text
		})
		name := body.Get("metadata", "annotations", templateNameAnnotation)
		documents = append(documents, document{
			name: name.Raw(), body: body, at: s.place(templateLine(body.Get("kind").Line())),
		})
	}
	return documents, nil
}

func lineStarts(text string) []int {
	starts, offset := []int{0}, 0
	for line := range strings.Lines(text) {
		offset += len(line)
		starts = append(starts, offset)
	}
	return starts
}

// agreed pairs the documents of two renders. One that only one render prints may exist.
func (s *templateStep) agreed(first, second []document) []document {
	rest := slices.Clone(second)
	for i, printed := range first {
		j := slices.IndexFunc(rest, func(other document) bool {
			return printed.at == other.at && (printed.name == other.name || value.HasStandIn(printed.name)) ||
				printed.name != "" && printed.name == other.name && kindName(printed.body) == kindName(other.body)
		})
		first[i].maybe = j < 0
		if j >= 0 {
			first[i].body = s.common(printed.body, rest[j].body, printed.name)
			rest = slices.Delete(rest, j, j+1)
		}
	}
	for _, printed := range rest {
		if !slices.ContainsFunc(first, func(other document) bool { return other.name == printed.name }) {
			printed.maybe = true
			first = append(first, printed)
		}
	}
	return first
}

// common returns what two renders of one value agree on.
func (s *templateStep) common(a, b *value.Value, place string) *value.Value {
	switch {
	case a.Kind() == value.Map && b.Kind() == value.Map:
		merged := a
		for key, item := range b.Fields() {
			if a.Get(key) == nil && !value.HasStandIn(key) {
				merged = merged.With(s.common(nil, item, place+"."+key), key)
			}
		}
		for key, item := range a.Fields() {
			if agreed := s.common(item, b.Get(key), place+"."+key); agreed != item {
				merged = merged.With(agreed, key)
			}
		}
		return merged
	case a.Kind() == value.List && b.Kind() == value.List && a.Len() == b.Len():
		items := make([]*value.Value, a.Len())
		for i := range items {
			items[i] = s.common(a.Items()[i], b.Items()[i], place+"."+strconv.Itoa(i))
		}
		return value.NewList(items...)
	case a.Kind() == b.Kind() && a.Kind() != value.List && (a.Raw() == b.Raw() || value.HasStandIn(a.Raw())):
		return a
	default:
		return value.NewString(value.StandIn(s.origin + " " + place))
	}
}

// accept takes one document as function-go-templating does.
func (p *pass) accept(printed document) {
	switch group, kind := kube.GroupKind(printed.body); {
	case group == "meta.gotemplating.fn.crossplane.io" && kind == "Context":
		data := printed.body.Get("data")
		p.environment, p.context = p.environment.Merge(data.Get(environmentKey)), p.context.Merge(data)
	case printed.name != "" && kind != "":
		p.put(entry{name: printed.name, body: printed.body, at: []graph.Location{printed.at}, maybe: printed.maybe})
	case kindName(printed.body) == kindName(p.composite):
		p.composite = p.composite.With(p.composite.Get("status").Merge(printed.body.Get("status").Or(nil)), "status")
	case group != "meta.gotemplating.fn.crossplane.io":
		p.gaps = append(p.gaps, graph.Gap{
			At: printed.at, Cause: "Go template prints a resource with no known kind or resource name",
			Source: cmp.Or(kind, "unknown kind"), Address: p.member.prefix(),
		})
	}
}
