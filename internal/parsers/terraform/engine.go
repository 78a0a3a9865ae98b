// Package terraform evaluates Terraform, OpenTofu and Terragrunt without init, state or credentials.
//
// Evaluation is lazy and memoised: declaring a resource asks the catalogue which attributes matter,
// and only those, with the locals, variables and outputs behind them, are computed.
package terraform

import (
	"path"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/terraform/backend"
	"github.com/ownlint/ownlint/internal/parsers/terraform/plan"
)

// Engine is this package's part in discovery.
var Engine = load.Engine{Find: find, Gaps: atlantisGaps, Indexes: indexes}

const engineName = "terraform"

// rootIn is the root in a folder.
func rootIn(dir string) load.Source { return load.Source{Kind: engineName, Path: dir} }

// IsPlan reports whether text is a whole plan in JSON.
func IsPlan(text []byte) bool { return plan.Is(text) }

func find(r *load.Reader) []load.Candidate {
	all := load.Get(r, allRoots{})
	candidates := make([]load.Candidate, len(all.list))
	for i, root := range all.list {
		candidates[i] = load.Candidate{Spec: load.Spec{UnitInfo: root.Info, Job: root}, Source: rootIn(root.Info.Path)}
	}
	for _, file := range all.unsupported {
		head := load.UnitInfo{Engine: engineName, Name: file, Path: file, At: graph.File(file)}
		candidates = append(candidates, load.Candidate{Spec: load.Spec{UnitInfo: head, Job: unsupported{}}})
	}
	return candidates
}

// unsupportedFiles define units in ways that are not read.
var unsupportedFiles = []string{"terragrunt.stack.hcl", "terragrunt.hcl.json"}

// unsupported is the job of such a file, which is a gap.
type unsupported struct{}

func (unsupported) Load(ctx *load.Context) {
	ctx.Gap(graph.Gap{
		At: ctx.Unit.At, Cause: "this kind of Terragrunt file is not read", Source: path.Base(ctx.Unit.Path),
	})
}

// indexes keep an edit in one root from outdating every root that reads some state.
var indexes = []load.Index{
	load.IndexOf[*rootSet](allRoots{}, digestOfRoots),
	load.IndexOf[*backend.Index](stateIndex{}, digestOfStates),
}

// digestOfRoots leaves out the line of each backend block. Whoever asks for a root's outputs reads that file.
func digestOfRoots(r *load.Reader) string {
	return load.Digest(lists.Map(load.Get(r, allRoots{}).list, func(j *root) root {
		unplaced := *j
		unplaced.Info.At = graph.File(j.Info.At.Path)
		return unplaced
	}))
}
