// Package diagram writes a picture of the graph as DOT or Mermaid.
package diagram

import (
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/view"
)

const (
	ink       = "#1f2937"
	muted     = "#566173"
	bandFill  = "#f3f5f8"
	bandLine  = "#dde2e9"
	faultLine = "#c81e1e"
	faultFill = "#fff1f1"
)

// engineColours holds no red, which is kept for violations.
var engineColours = map[string]string{
	"terraform": "#6d3fc0", "pulumi": "#a21caf", "cloudformation": "#8a5a2b",
	"crossplane": "#0a7568", "ack": "#3f6212", "config-connector": "#166534", "aso": "#0e7490",
	"argocd": "#9c5400", "flux": "#1d5bd8", "helm": "#0f2f8f", "kustomize": "#0369a1", "kubectl": "#52606f",
	"helmfile": "#4338ca", "arm": "#075985", "tanka": "#854d0e",
}

// EngineColour returns the colour that stands for an engine in every format.
func EngineColour(engine string) string {
	if colour, known := engineColours[engine]; known {
		return colour
	}
	return muted
}

// A stroke tells a kind of arrow by its line and head, so that it needs no colour.
type stroke struct {
	colour, line, head string
	width              float64
	meaning            string
}

var strokes = map[view.Kind]stroke{
	view.Owns:      {"#8f99a8", "solid", "diamond", 0.9, "owns"},
	view.Deploys:   {"#55657d", "solid", "normal", 1.3, "deploys"},
	view.Reads:     {"#2f6cad", "dashed", "vee", 1.1, "reads"},
	view.Follows:   {"#667285", "dotted", "empty", 1.2, "waits for"},
	view.Mutates:   {"#9c5400", "solid", "dot", 1.6, "mutates"},
	view.Conflicts: {faultLine, "solid", "tee", 2, "conflicts with"},
}

func strokeOf(arrow *view.Arrow) stroke {
	s := strokes[arrow.Kind]
	if len(arrow.Faults) > 0 {
		s.colour = faultLine
	}
	if arrow.Faults.Severe() {
		s.width = 2.4
	}
	return s
}

// legendKinds lists what a level can show, so that a legend explains an absence too.
func legendKinds(p *view.Picture) []view.Kind {
	used := map[view.Kind]bool{view.Deploys: true, view.Reads: true, view.Mutates: true}
	for _, arrow := range p.Arrows {
		used[arrow.Kind] = true
		used[view.Conflicts] = used[view.Conflicts] || arrow.Counts[view.Conflicts] > 0
	}
	var kinds []view.Kind
	for _, kind := range view.Kinds {
		if used[kind] {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// ArrowWords spells all that an arrow stands for, as in "reads ×12". Its faults count the conflicts.
func ArrowWords(arrow *view.Arrow) []string {
	var words []string
	for _, kind := range arrow.Kinds() {
		if kind == view.Conflicts {
			words = append(words, "conflicts")
		} else {
			words = append(words, times(strokes[kind].meaning, arrow.Counts[kind]))
		}
	}
	return words
}

func times(text string, count int) string {
	if count > 1 {
		return text + " ×" + prose.Number(count)
	}
	return text
}

func faultText(faults view.Faults) []string {
	names := faults.Names()
	for i, fault := range faults {
		if i == 0 || fault.Severity != faults[i-1].Severity {
			names[i] = fault.Severity.String() + ": " + names[i]
		}
	}
	return names
}
