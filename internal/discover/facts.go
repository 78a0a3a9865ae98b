package discover

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/rules"
)

const (
	declaredReason  = "declared in " + rules.ConfigName
	inheritedReason = "inherited from its deployer"
)

func environmentOf(result *load.Result, parent *graph.Unit) graph.Fact {
	if declared := result.Placement.Environment; declared != "" {
		return graph.Fact{Value: convention.NormalEnvironment(declared), Declared: true, Reason: declaredReason}
	}
	if parent.Environment.Declared {
		return inherit(parent.Environment)
	}
	if label := commonLabel(result.Edges, "environment", "env", "environmentname"); label != "" {
		return graph.Fact{
			Value:  cmp.Or(convention.EnvironmentIn(label), strings.ToLower(label)),
			Reason: "its resources are labelled " + label,
		}
	}
	unit := result.Unit
	inherits := parent.Environment.Value != ""
	clues := [][2]string{{"variant", unit.Variant}, {"path", convention.WithoutTopics(unit.Path, inherits)}}
	if !unit.DeployedAs.IsZero() {
		clues = append(clues, [2]string{"declaring file", convention.WithoutTopics(unit.At.Path, inherits)})
	}
	if cluster := unit.Target.Cluster; cluster.IsLiteral() && !inherits {
		clues = append(clues, [2]string{"cluster", cluster.Text})
	}
	for _, clue := range clues {
		if environment := convention.EnvironmentIn(clue[1]); environment != "" {
			return graph.Fact{Value: environment, Reason: "named in its " + clue[0]}
		}
	}
	if environment := convention.EnvironmentInVariant(unit.Variant); environment != "" {
		return graph.Fact{Value: environment, Reason: "named in its variant"}
	}
	if !inherits && strings.EqualFold(commonLabel(result.Edges, "isproduction"), "false") {
		return graph.Fact{Value: "nonprod", Reason: "its resources are labelled as not production"}
	}
	return inherit(parent.Environment)
}

func teamOf(result *load.Result, parent *graph.Unit) graph.Fact {
	if declared := result.Placement.Team; declared != "" {
		return graph.Fact{Value: declared, Declared: true, Reason: declaredReason}
	}
	if label := commonLabel(result.Edges, "ownerteam", "team", "owner"); label != "" {
		return graph.Fact{Value: label, Reason: "its resources are labelled so"}
	}
	// The team that runs a deployer need not own what it deploys, so this is never a declared fact.
	team := inherit(parent.Team)
	team.Declared = false
	return team
}

func inherit(fact graph.Fact) graph.Fact {
	if fact.Value != "" {
		fact.Reason = inheritedReason
	}
	return fact
}

// commonLabel returns the value of the first of the keys that the edges use, if they agree on it.
func commonLabel(edges []*graph.Edge, keys ...string) string {
	values := make([]string, len(keys))
	disputed := make([]bool, len(keys))
	for _, edge := range edges {
		if edge.Labels == nil {
			continue
		}
		for _, label := range edge.Labels.Pairs {
			if i := slices.Index(keys, convention.BareLabelKey(label.Key)); i >= 0 && label.Value != "" {
				disputed[i] = disputed[i] || values[i] != "" && values[i] != label.Value
				values[i] = label.Value
			}
		}
	}
	if i := slices.IndexFunc(values, func(v string) bool { return v != "" }); i >= 0 && !disputed[i] {
		return values[i]
	}
	return ""
}

// nounOf gives only the engine's title for a unit that is named after an object, whose kind says the rest.
func nounOf(unit *graph.Unit) string {
	engine := catalog.EngineNamed(unit.Engine)
	switch {
	case unit.EntryPointOf != "":
		return catalog.EngineNamed(unit.EntryPointOf).Title + " entry point"
	case !unit.DeployedAs.IsZero():
		return engine.Title
	}
	return cmp.Or(engine.Nouns[path.Ext(unit.At.Path)], engine.Nouns[""], engine.Title)
}
