package snapshot

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/rules"
)

// A Policy holds the parts of a repository's configuration by which its own units are judged. The
// other parts either are applied to the graph already, or may hold secrets, or choose the rules,
// which is for the run that joins the snapshot to do.
type Policy struct {
	Layers     []layer     `json:"layers,omitempty"`
	Handoffs   []handoff   `json:"handoffs,omitempty"`
	Labels     *labels     `json:"labels,omitempty"`
	Exceptions []exception `json:"exceptions,omitempty"`
	Comments   []comment   `json:"comments,omitempty"`
}

type layer struct {
	At       graph.Location `json:"at"`
	Name     string         `json:"name"`
	Paths    []string       `json:"paths"`
	Engines  []string       `json:"engines,omitempty"`
	Reserves []string       `json:"reserves,omitempty"`
}

type handoff struct {
	At   graph.Location `json:"at"`
	From string         `json:"from"`
	To   string         `json:"to"`
	// Reads is null when reads are free, and empty when none is allowed.
	Reads     []string `json:"reads"`
	MayMutate []string `json:"mayMutate,omitempty"`
	Reason    string   `json:"reason,omitempty"`
}

type labels struct {
	At     graph.Location `json:"at"`
	Prefix string         `json:"prefix,omitempty"`
	labelRules
	Layers map[string]labelRules `json:"layers,omitempty"`
}

type labelRules struct {
	Required []string            `json:"required"`
	Allowed  map[string][]string `json:"allowed,omitempty"`
}

type exception struct {
	At       graph.Location `json:"at"`
	Rule     string         `json:"rule"`
	Resource string         `json:"resource,omitempty"`
	Path     string         `json:"path,omitempty"`
	Reason   string         `json:"reason,omitempty"`
	Expires  string         `json:"expires,omitempty"`
}

// A comment is an inline exception, with the lines of the places in its file that it covers.
type comment struct {
	exception
	Covers []int `json:"covers"`
}

func locationOf(at value.Position) graph.Location {
	return graph.Location{Path: at.File, Line: at.Line}
}
func positionOf(at graph.Location) value.Position {
	return value.Position{File: at.Path, Line: at.Line}
}

func exceptionOf(e rules.Exception) exception {
	return exception{locationOf(e.Position), e.Rule, e.Resource, e.Path, e.Reason, e.Expires}
}

func (e exception) entry() rules.Exception {
	return rules.Exception{
		Position: positionOf(e.At), Rule: e.Rule, Resource: e.Resource, Path: e.Path, Reason: e.Reason,
		Expires: e.Expires,
	}
}

// SetPolicy records a configuration, and the exceptions that are written as comments.
func (s *Snapshot) SetPolicy(config *rules.Config, comments []rules.Exception) {
	var p Policy
	for _, l := range config.Layers {
		p.Layers = append(p.Layers, layer{locationOf(l.Position), l.Name, l.Paths, l.Engines, l.Reserves})
	}
	for _, h := range config.Handoffs {
		p.Handoffs = append(p.Handoffs, handoff{locationOf(h.Position), h.From, h.To, h.Reads, h.MayMutate, h.Reason})
	}
	if l := config.Labels; l != nil {
		p.Labels = &labels{locationOf(l.Position), l.Prefix, labelRules(l.LabelRules), map[string]labelRules{}}
		for name, r := range l.Layers {
			p.Labels.Layers[name] = labelRules(r)
		}
	}
	for _, e := range config.Exceptions {
		p.Exceptions = append(p.Exceptions, exceptionOf(e))
	}
	if len(comments) > 0 {
		p.Comments = s.cover(comments)
	}
	s.Policy = p
}

// cover works out what comments apply to, which otherwise takes the text of their files.
func (s *Snapshot) cover(exceptions []rules.Exception) []comment {
	places := map[string][]graph.Location{}
	visitor{location: func(at *graph.Location) { places[at.Path] = append(places[at.Path], *at) }}.visit(s)
	comments := make([]comment, len(exceptions))
	for i, e := range exceptions {
		lines := []int{}
		for _, at := range places[e.File] {
			if !slices.Contains(lines, at.Line) && e.Covers(at) {
				lines = append(lines, at.Line)
			}
		}
		slices.Sort(lines)
		comments[i] = comment{exceptionOf(e), lines}
	}
	return comments
}

// Config returns the policy as a configuration, whose patterns are relative to the repository's root.
func (p *Policy) Config() *rules.Config {
	config := &rules.Config{}
	for _, l := range p.Layers {
		config.Layers = append(config.Layers, rules.Layer{
			Position: positionOf(l.At), Name: l.Name, Paths: slices.Clone(l.Paths), Engines: l.Engines,
			Reserves: l.Reserves,
		})
	}
	for _, h := range p.Handoffs {
		config.Handoffs = append(config.Handoffs, rules.Handoff{
			Position: positionOf(h.At), From: h.From, To: h.To, Reads: h.Reads, MayMutate: h.MayMutate,
			Reason: h.Reason,
		})
	}
	if l := p.Labels; l != nil {
		config.Labels = &rules.LabelPolicy{
			Position: positionOf(l.At), Prefix: l.Prefix, LabelRules: rules.LabelRules(l.labelRules),
			Layers: map[string]rules.LabelRules{},
		}
		for name, r := range l.Layers {
			config.Labels.Layers[name] = rules.LabelRules(r)
		}
	}
	for _, e := range p.Exceptions {
		config.Exceptions = append(config.Exceptions, e.entry())
	}
	return config
}

// InlineExceptions returns the exceptions that are written as comments.
func (p *Policy) InlineExceptions() []rules.Exception {
	exceptions := make([]rules.Exception, len(p.Comments))
	for i, c := range p.Comments {
		exceptions[i] = c.entry()
		exceptions[i].Covers = func(at graph.Location) bool {
			return at.Path == c.At.Path && slices.Contains(c.Covers, at.Line)
		}
	}
	return exceptions
}
