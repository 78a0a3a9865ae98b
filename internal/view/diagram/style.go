// Package diagram writes a picture of the graph as DOT or Mermaid.
package diagram

import (
	"strings"
	"unicode"

	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/view"
)

const (
	ink       = "#1f2937"
	muted     = "#566173"
	bandFill  = "#f3f5f8"
	bandLine  = "#dde2e9"
	faultLine = "#dc2626"
	faultFill = "#fff1f1"
)

// engineColours holds no red, which is kept for violations.
var engineColours = map[string]string{
	"terraform": "#6d3fc0", "pulumi": "#a21caf", "cloudformation": "#8a5a2b",
	"crossplane": "#0b8577", "ack": "#4d7c0f", "config-connector": "#15803d", "aso": "#0e7490",
	"argocd": "#b7690a", "flux": "#2563eb", "helm": "#0f2f8f", "kustomize": "#0284c7", "kubectl": "#52606f",
	"helmfile": "#4338ca", "tanka": "#a16207",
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
	view.Reads:     {"#3f7fbf", "dashed", "vee", 1.1, "reads"},
	view.Follows:   {"#7c8798", "dotted", "empty", 1.2, "waits for"},
	view.Mutates:   {"#b7690a", "solid", "dot", 1.6, "mutates"},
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
	}
	var kinds []view.Kind
	for _, kind := range view.Kinds {
		if used[kind] {
			kinds = append(kinds, kind)
		}
	}
	return kinds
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

// A font is enough to estimate how wide a text is in Arial.
type font struct {
	size float64
	bold bool
}

func (f font) width(text string) float64 {
	ems := 0.0
	for _, r := range text {
		switch {
		case strings.ContainsRune("ijl.,:;/ft !|()[]", r):
			ems += 0.29
		case strings.ContainsRune("r-*", r):
			ems += 0.36
		case strings.ContainsRune("mwMW…@%", r), r > unicode.MaxLatin1:
			ems++
		case unicode.IsUpper(r):
			ems += 0.72
		default:
			ems += 0.57
		}
	}
	if f.bold {
		ems *= 1.09
	}
	return ems * f.size
}

// clip cuts the end off a text that is too wide.
func (f font) clip(text string, width float64) string {
	if f.width(text) <= width {
		return text
	}
	used := f.width("…")
	for i, r := range text {
		used += f.width(string(r))
		if used > width {
			return text[:i] + "…"
		}
	}
	return text
}

// clipPath drops the leading steps of a path or an address that is too wide, as its end says most.
func (f font) clipPath(text string, width float64) string {
	separator := "/"
	if strings.HasPrefix(text, "module.") {
		separator = "."
	}
	steps := strings.Split(text, separator)
	last := len(steps) - 1
	for last > 0 && (strings.HasPrefix(steps[last], "*") || steps[last-1] == "*") {
		last--
	}
	for i := 1; i <= last && f.width(text) > width; i++ {
		text = "…" + strings.TrimPrefix(separator, ".") + strings.Join(steps[i:], separator)
	}
	if ending := strings.Join(steps[last+1:], separator); ending != "" && f.width(text) > width &&
		f.width(ending) < width/2 {
		return f.clip(strings.TrimSuffix(text, separator+ending), width-f.width(separator+ending)) + separator + ending
	}
	return f.clip(text, width)
}

// list joins as many words as fit, and counts the others.
func (f font) list(words []string, width float64) string {
	const maxWords = 12
	for shown := min(len(words), maxWords); shown > 0; shown-- {
		text, more := strings.Join(words[:shown], ", "), ""
		if shown < len(words) {
			more = " +" + prose.Number(len(words)-shown)
		}
		if shown == 1 || f.width(text+more) <= width {
			return f.clipPath(text, width-f.width(more)) + more
		}
	}
	return ""
}
