package discover

import (
	"cmp"
	"path"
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

// pathEnvironments remembers what paths suggest, since the copies of a unit on many clusters share theirs.
type pathEnvironments map[pathClue]string

type pathClue struct {
	path     string
	inherits bool
}

func (known pathEnvironments) in(path string, inherits bool) string {
	environment, asked := known[pathClue{path, inherits}]
	if !asked {
		environment = convention.EnvironmentIn(convention.WithoutTopics(path, inherits))
		known[pathClue{path, inherits}] = environment
	}
	return environment
}

func environmentOf(result *load.Result, parent *graph.Unit, paths pathEnvironments) graph.Fact {
	if declared := result.Placement.Environment; declared != "" {
		return graph.Fact{Value: convention.NormalEnvironment(declared), Declared: true, Reason: declaredReason}
	}
	if parent.Environment.Declared {
		return inherit(parent.Environment)
	}
	if label := result.Traits.Environment; label != "" {
		return graph.Fact{
			Value:  cmp.Or(convention.EnvironmentIn(label), strings.ToLower(label)),
			Reason: "its resources are labelled " + label,
		}
	}
	unit := result.Unit
	inherits := parent.Environment.Value != ""
	clues := [][2]string{{"variant", convention.EnvironmentIn(unit.Variant)}, {"path", paths.in(unit.Path, inherits)}}
	if !unit.DeployedAs.IsZero() {
		clues = append(clues, [2]string{"declaring file", paths.in(unit.At.Path, inherits)})
	}
	if cluster := unit.Target.Cluster; cluster.IsLiteral() && !inherits {
		clues = append(clues, [2]string{"cluster", convention.EnvironmentIn(cluster.Text)})
	}
	for _, clue := range clues {
		if environment := clue[1]; environment != "" {
			return graph.Fact{Value: environment, Reason: "named in its " + clue[0]}
		}
	}
	if environment := convention.EnvironmentInVariant(unit.Variant); environment != "" {
		return graph.Fact{Value: environment, Reason: "named in its variant"}
	}
	if !inherits && strings.EqualFold(result.Traits.IsProduction, "false") {
		return graph.Fact{Value: "nonprod", Reason: "its resources are labelled as not production"}
	}
	return inherit(parent.Environment)
}

func teamOf(result *load.Result, parent *graph.Unit) graph.Fact {
	if declared := result.Placement.Team; declared != "" {
		return graph.Fact{Value: declared, Declared: true, Reason: declaredReason}
	}
	if label := result.Traits.Team; label != "" {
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
