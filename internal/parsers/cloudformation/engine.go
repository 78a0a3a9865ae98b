// Package cloudformation reads CloudFormation templates, and the CDK's through its cloud assembly.
package cloudformation

import (
	"bytes"
	"maps"
	"regexp"
	"slices"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
)

// Engine makes one unit of each stack. A nested stack is part of its root's unit.
var Engine = load.Engine{Find: func(r *load.Reader) []load.Candidate {
	stacks := load.Get(r, allStacks{})
	candidates := make([]load.Candidate, len(stacks))
	for i, s := range stacks {
		candidates[i].Spec = load.Spec{UnitInfo: s.UnitInfo, Job: s}
	}
	return candidates
}}

const engineName = "cloudformation"

// allStacks is the query for every root stack.
type allStacks struct{}

func (allStacks) Answer(r *load.Reader) []*stack {
	cdk := load.Get(r, allApps{})
	stacks := slices.Clone(cdk.stacks)
	templates := load.Get(r, allTemplates{})
	for _, file := range rootTemplates(r, templates) {
		stacks = append(stacks, stacksOf(r, file)...)
	}
	return stacks
}

// allTemplates is the query for the templates that are not the CDK's.
type allTemplates struct{}

func (allTemplates) Answer(r *load.Reader) []string {
	cdk := load.Get(r, allApps{})
	files := slices.DeleteFunc(slices.Clone(r.Inventory()), func(file string) bool {
		return !load.HasExtension(file, ".yaml", ".yml", ".json", ".template", ".cfn", ".cform") ||
			slices.ContainsFunc(cdk.assemblies, func(dir string) bool { return source.Within(dir, file) })
	})
	return load.Sift(r, "cloudformation templates", files, isTemplate)
}

var (
	resourcesSection = regexp.MustCompile(`(?m)^["']?Resources["']?\s*:|"AWSTemplateFormatVersion"\s*:`)
	resourceType     = regexp.MustCompile(`Type["']?\s*:\s*["']?(AWS|Custom)::`)
)

// isTemplate takes a file that does not parse for a template only when it plainly was one.
func isTemplate(r *load.Reader, file string) bool {
	text, err := r.Read(file)
	if err != nil {
		text = r.Head(file, 4096) // loading will report why the rest cannot be read
	}
	if !bytes.Contains(text, []byte("Resources")) || !bytes.Contains(text, []byte("::")) || !resourceType.Match(text) {
		return false
	}
	parsed := r.Document(file)
	if len(parsed.Gaps) > 0 {
		return resourcesSection.Match(text)
	}
	return parsed.Body.Get("Resources").Kind() == value.Map
}

// rootTemplates leaves out those that another nests. Of a circle, the first stays.
func rootTemplates(r *load.Reader, templates []string) []string {
	nests, nested, reached := map[string][]string{}, map[string]bool{}, map[string]bool{}
	for _, file := range templates {
		for _, body := range r.Document(file).Body.Get("Resources").Fields() {
			if child := localTemplate(r, file, body); child != "" {
				nests[file], nested[child] = append(nests[file], child), true
			}
		}
	}
	var roots []string
	for _, inCircle := range []bool{false, true} {
		for _, file := range templates {
			if reached[file] || nested[file] != inCircle {
				continue
			}
			if below := nestedBelow(file, nests, map[string]bool{}); below[file] == inCircle {
				roots = append(roots, file)
				maps.Copy(reached, below)
			}
		}
	}
	return roots
}

func nestedBelow(file string, nests map[string][]string, found map[string]bool) map[string]bool {
	for _, child := range nests[file] {
		if !found[child] {
			found[child] = true
			nestedBelow(child, nests, found)
		}
	}
	return found
}
