package helm

import (
	"crypto/rand"
	"errors"
	"iter"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"

	"github.com/ownlint/ownlint/internal/lists"
)

// A parsedChart renders many releases of a chart, and has its templates parsed once.
//
// Helm's engine parses in every run and keeps nothing. So one run is held open, inside a template that includes
// whichever file it is asked for. A release is then a run over stubs, which pass on the name and scope that Helm gives
// them. Running a template changes nothing in the open run: what tpl defines goes into a clone.
type parsedChart struct {
	// resume lets the open run serve the request, and is false when the run has ended. It is nil when none is open.
	resume  func() (struct{}, bool)
	stop    func()
	request request
	// hooks are those of the release that is being rendered.
	hooks hooks
	// failedLast spares a chart that keeps failing an open run for each release, as any failure ends one.
	failedLast bool
}

// A request is for the text of one template.
type request struct {
	Name  string
	Scope any
	text  string
}

// Answer is for the server.
func (r *request) Answer(text string) string {
	r.text = text
	return ""
}

var (
	// Helm hands .Release over as it is. Here it holds the requests, which no template of the chart sees.
	serverTemplate = []byte(`{{range .Release}}{{.Answer (include .Name .Scope)}}{{end}}{{fail "closed"}}`)
	stubTemplate   = []byte("{{" + hooksCall + ".Run $}}")
)

var errEnded = errors.New("the open run has ended")

// render is a [renderFunc]. Its errors say nothing of their cause.
func (p *parsedChart) render(root *chart.Chart, top chartutil.Values, calls *hooks) (map[string]string, error) {
	if p.resume == nil && !p.open(root) {
		return nil, errEnded
	}
	p.hooks = *calls
	defer func() { *calls, p.hooks, p.request = p.hooks, hooks{}, request{} }()
	eachChart(root, func(c *chart.Chart) { c.Templates = stubsFor(c.Templates) })
	return engine.RenderWithClientProvider(root, top, offline{handle: relay{p}})
}

func stubsFor(templates []*chart.File) (stubs []*chart.File) {
	for _, file := range templates {
		if !strings.HasPrefix(path.Base(file.Name), "_") {
			stubs = append(stubs, &chart.File{Name: file.Name, Data: stubTemplate})
		}
	}
	return stubs
}

// open reports whether the templates parse.
func (p *parsedChart) open(root *chart.Chart) bool {
	// Helm runs the deepest file first, and must never get to the others. No chart can define a name it cannot guess.
	depth := 0
	eachChart(root, func(c *chart.Chart) {
		for _, file := range c.Templates {
			depth = max(depth, strings.Count(path.Join(c.ChartFullPath(), file.Name), "/"))
		}
	})
	server := &chart.File{Name: strings.Repeat("-/", depth) + rand.Text(), Data: serverTemplate}
	served := templatesOf(root)
	served.Templates = append(slices.Clip(served.Templates), server)
	p.resume, p.stop = iter.Pull(func(wait func(struct{}) bool) {
		requests := func(serve func(*request) bool) {
			for wait(struct{}{}) && serve(&p.request) {
				continue
			}
		}
		top := chartutil.Values{"Release": iter.Seq[*request](requests)}
		_, _ = engine.RenderWithClientProvider(served, top, p.hooks.client()) // it always ends in an error
	})
	return p.advance()
}

// templatesOf leaves out the values, which the open run would hold on to.
func templatesOf(c *chart.Chart) *chart.Chart {
	bare := &chart.Chart{Metadata: c.Metadata, Templates: c.Templates}
	bare.SetDependencies(lists.Map(c.Dependencies(), templatesOf)...)
	return bare
}

func (p *parsedChart) advance() bool {
	_, open := p.resume()
	if !open {
		p.close()
	}
	return open
}

func (p *parsedChart) close() {
	if p.resume != nil {
		p.stop()
		p.resume, p.stop = nil, nil
	}
}

// A relay is what the stubs find in place of the hooks.
type relay struct{ parsed *parsedChart }

// Run returns what the template prints whose scope this is.
func (r relay) Run(scope chartutil.Values) (string, error) {
	r.parsed.request = request{Name: templateIn(scope), Scope: scope}
	if !r.parsed.advance() {
		return "", errEnded
	}
	return r.parsed.request.text, nil
}
