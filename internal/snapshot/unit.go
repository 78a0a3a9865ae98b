package snapshot

import (
	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// A Unit also has the plain values of its facts.
type Unit struct {
	ID              string             `json:"id"`
	Engine          string             `json:"engine"`
	Name            string             `json:"name"`
	Variant         string             `json:"variant,omitempty"`
	Path            string             `json:"path"`
	At              graph.Location     `json:"at"`
	Via             []graph.Location   `json:"via,omitempty"`
	LayerFact       graph.Fact         `json:"layerFact,omitzero"`
	EnvironmentFact graph.Fact         `json:"environmentFact,omitzero"`
	TeamFact        graph.Fact         `json:"teamFact,omitzero"`
	Target          graph.Scope        `json:"target,omitzero"`
	Evidence        []graph.Evidence   `json:"evidence,omitempty"`
	Parent          string             `json:"parent,omitempty"`
	DeployedAs      graph.Key          `json:"deployedAs,omitzero"`
	Standalone      bool               `json:"standalone,omitempty"`
	Delivers        bool               `json:"delivers,omitempty"`
	Template        bool               `json:"material,omitempty"`
	Unfilled        bool               `json:"unfilled,omitempty"`
	Reconciles      bool               `json:"reconciles,omitempty"`
	RunsAs          []graph.Key        `json:"runsAs,omitempty"`
	State           *graph.State       `json:"state,omitempty"`
	Needs           []graph.Dependency `json:"needs,omitempty"`
	Artifacts       []artifact         `json:"artifacts,omitempty"`
	Forgets         []forget           `json:"forgets,omitempty"`
	Dormant         []dormant          `json:"dormant,omitempty"`
	Violations      []violation        `json:"lapses,omitempty"`
	Layer           string             `json:"layer"`
	Environment     string             `json:"environment,omitempty"`
	Team            string             `json:"team,omitempty"`
}

// An artifact is a chart or a module at one version.
type artifact struct {
	Kind    graph.RefKind  `json:"kind"`
	URL     string         `json:"url,omitempty"`
	Path    string         `json:"path,omitempty"`
	Version string         `json:"version,omitempty"`
	Dir     string         `json:"dir,omitempty"`
	At      graph.Location `json:"at"`
}

// A forget is an address that a unit lets go of.
type forget struct {
	Address string         `json:"address"`
	Doubt   string         `json:"doubt,omitempty"`
	At      graph.Location `json:"at"`
}

// A dormant is a declaration with no instance.
type dormant struct {
	Address string  `json:"address"`
	Guards  []guard `json:"guards,omitempty"`
}

// A violation is in the words of its rule.
type violation struct {
	Rule           string         `json:"kind"`
	Detail         string         `json:"detail"`
	Fix            string         `json:"fix"`
	At             graph.Location `json:"at"`
	ProductionOnly bool           `json:"productionOnly,omitempty"`
}

func unitOf(u *graph.Unit) Unit {
	return Unit{
		ID: u.ID, Engine: u.Engine, Name: u.Name, Variant: u.Variant,
		Path: u.Path, At: u.At, Via: u.Via, Target: u.Target,
		Evidence: u.Evidence, Parent: u.Parent, DeployedAs: u.DeployedAs, Standalone: u.Standalone,
		Delivers: u.Delivers, Template: u.Template, Unfilled: u.Unfilled, Reconciles: u.Reconciles,
		RunsAs: u.RunsAs, State: u.State, Needs: u.Needs,
		LayerFact: u.Layer, EnvironmentFact: u.Environment, TeamFact: u.Team,
		Layer: u.Layer.Value, Environment: u.Environment.Value, Team: u.Team.Value,
		Artifacts: lists.Map(u.Artifacts, func(p graph.Artifact) artifact {
			return artifact{p.Kind, p.URL, p.Path, p.Version, p.Dir, p.At}
		}),
		Forgets: lists.Map(u.Forgets, func(f graph.Forget) forget {
			return forget{f.Address, analyzers.WordForgetDoubt(f.Doubt), f.At}
		}),
		Dormant: lists.Map(u.Dormant, func(d graph.Dormant) dormant {
			return dormant{d.Address, lists.Map(d.Guards, guardOf)}
		}),
		Violations: lists.Map(u.Violations, func(v graph.Violation) violation {
			worded := analyzers.WordViolation(v)
			return violation{worded.Rule, worded.Detail, worded.Fix, v.At, worded.ProductionOnly}
		}),
	}
}

// model leaves the layer out, since the run that joins the snapshot assigns it again.
func (u Unit) model() *graph.Unit {
	return &graph.Unit{
		ID: u.ID, Engine: u.Engine, Name: u.Name, Variant: u.Variant,
		Path: u.Path, At: u.At, Via: u.Via, Target: u.Target,
		Evidence: u.Evidence, Parent: u.Parent, DeployedAs: u.DeployedAs, Standalone: u.Standalone,
		Delivers: u.Delivers, Template: u.Template, Unfilled: u.Unfilled, Reconciles: u.Reconciles,
		RunsAs: u.RunsAs, State: u.State, Needs: u.Needs,
		Environment: u.EnvironmentFact, Team: u.TeamFact,
		Artifacts: lists.Map(u.Artifacts, func(p artifact) graph.Artifact {
			ref := graph.Ref{Kind: p.Kind, URL: p.URL, Path: p.Path, Version: p.Version}
			return graph.Artifact{Ref: ref, Dir: p.Dir, At: p.At}
		}),
		Forgets: lists.Map(u.Forgets, func(f forget) graph.Forget {
			return graph.Forget{Address: f.Address, Doubt: graph.ForgetDoubt(f.Doubt), At: f.At}
		}),
		Dormant: lists.Map(u.Dormant, func(d dormant) graph.Dormant {
			return graph.Dormant{Address: d.Address, Guards: lists.Map(d.Guards, guard.model)}
		}),
		Violations: lists.Map(u.Violations, func(v violation) graph.Violation {
			recorded := graph.RecordedViolation{
				Rule: v.Rule, Detail: v.Detail, Fix: v.Fix, ProductionOnly: v.ProductionOnly,
			}
			return graph.Violation{At: v.At, Recorded: recorded}
		}),
	}
}
