package analyzers

import (
	"cmp"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
)

// A Downgrade is one reason to lower a finding. Every such reason is a row of [Downgrades], which the runner
// applies in order to each fault.
type Downgrade struct {
	Name  string
	Rules []string
	// From is the highest severity that it lowers, and To the severity that it leaves.
	From, To Severity
	// Guess marks evidence that is only a name. It never lowers a finding in production, and `guesses: false`
	// turns it off.
	Guess bool
	// Because completes "this is only a note because", and Example is for the manual.
	Because, Example string

	applies func(*evidence, *Finding) bool
	// reason, when set, takes the place of Because.
	reason func(*Finding) string
}

var (
	deleteRule    = []string{"unguarded-delete"}
	ownerRule     = []string{"multi-owner"}
	labelRule     = []string{"missing-labels"}
	conflictRules = []string{"multi-owner", "field-conflict"}
)

// Downgrades is the table. Callers must not modify it.
var Downgrades = []Downgrade{
	{
		Name: unchangeable, Rules: perDeclarationRules, From: Error, To: Note, applies: (*evidence).isUnchangeable,
		Because: "it lies in a remote source, and no input changes it",
		Example: "A key that a fetched module makes, since a caller cannot add `prevent_destroy`",
	},
	{
		Name: "several-versions", From: Error, To: Warning, applies: (*evidence).restsOnSeveralVersions,
		Rules: []string{
			"multi-owner", "field-conflict", "reverse-mutation", "layer-scope", "layer-cycle", "undeclared-handoff",
			"missing-labels", "unguarded-delete", "destructive-change", "unsafe-move",
		},
		Because: "one folder stands for several versions of a remote source",
		Example: "Calls of `v1.0.0` and `v2.0.0` that `repositories:` maps to a folder which is no git repository",
	},
	{
		Name: "restores-from-backup", Rules: deleteRule, From: Warning, To: Note, applies: recovers(graph.FromBackup),
		Because: WordRecovery(graph.Recovery{Kind: graph.FromBackup}),
		Example: "A claim whose `dataSourceRef` names a VolSync `ReplicationDestination`",
	},
	{
		Name: "hand-made-volume", Rules: deleteRule, From: Warning, To: Note, applies: recovers(graph.HandMadeVolume),
		Because: WordRecovery(graph.Recovery{Kind: graph.HandMadeVolume}),
		Example: "`storageClassName: \"\"` with a `volumeName`; a claim of a volume that is declared to retain",
	},
	{
		Name: "loses-little", Rules: deleteRule, From: Warning, To: Note, applies: recovers(graph.LosesLittle),
		Because: "the catalogue says that little is lost with it",
		reason:  func(f *Finding) string { return WordRecovery(f.Parties[0].Edge.Recovery) },
		Example: "A queue with no ordering; a registry whose tags can be overwritten; a cache that saves nothing",
	},
	{
		Name: "scratch-name", Rules: deleteRule, From: Warning, To: Note, Guess: true,
		applies: isNamed(convention.IsScratch),
		Because: "it is named as a cache, a lock or scratch space",
		Example: "`build-cache`, `scratch-pvc`, `ingest_lock_table`, but not `cache-settings`",
	},
	{
		Name: "lesser-environment-name", Rules: deleteRule, From: Warning, To: Note, Guess: true,
		applies: isNamed(convention.EndsInLesserEnvironment),
		Because: "it is named for an environment other than production",
		Example: "`orders_qa`, but not `dev-portal`",
	},
	{
		Name: "only-views", Rules: deleteRule, From: Warning, To: Note, applies: (*evidence).holdsOnlyViews,
		Because: "all that is declared in it is a view of data that lies elsewhere",
		Example: "A dataset of external tables",
	},
	{
		Name: "only-transit", Rules: deleteRule, From: Warning, To: Note, applies: (*evidence).servesOnlyTransit,
		Because: "it serves only messages in transit or builds",
		Example: "The key of an SNS topic; a pipeline's artifact bucket",
	},
	{
		Name: "trial-name", Rules: deleteRule, From: Warning, To: Note, Guess: true, applies: inUnits(isTrial),
		Because: "its unit is named as a trial or an exercise",
		Example: "`poc`, `prototype`, `playground`, `workshop` or `tutorial` in the path",
	},
	{
		Name: "unfilled-template", Rules: []string{"unguarded-delete", "shared-state"}, From: Warning, To: Note,
		Guess:   true,
		applies: inUnits(func(unit *graph.Unit) bool { return unit.Unfilled }),
		Because: "the code is a template with placeholders that are yet to be filled in",
		Example: "A root whose strings hold two or more such as `<CLUSTER_NAME>`",
	},
	{
		Name: "published-code", Rules: deleteRule, From: Warning, To: Note, Guess: true, applies: inUnits(isPublished),
		Because: "the code is published, and its users choose the guards",
		Example: "A chart with maintainers and a home page; a module with examples and no provider",
	},
	{
		Name: "unknown-applier", Rules: deleteRule, From: Warning, To: Note, applies: (*evidence).hasUnknownApplier,
		Because: "the files do not show who applies the chart that deploys it, and if a controller syncs that, " +
			"only its guards hold",
		Example: "A standalone chart that renders Applications, which Argo CD may sync in place of Helm",
	},
	{
		Name: "started-apart", Rules: conflictRules, From: Error, To: Note, Guess: true,
		applies: (*evidence).areStartedApart,
		Because: "the files that deploy them are alternatives, and are not applied together",
		Example: "What `root-dev.yaml` and `root-prod.yaml` of one folder deploy to their own cluster",
	},
	{
		Name: "loose-files", Rules: ownerRule, From: Error, To: Warning, applies: (*evidence).areInLooseFiles,
		Because: "nothing shows that the files are applied together",
		Example: "One object in two files of a folder that nothing deploys, until `units:` gives its cluster",
	},
	{
		Name: "alternative-files", Rules: ownerRule, From: Warning, To: Note, Guess: true,
		applies: (*evidence).areInAlternativeFiles,
		Because: "the files are named as alternatives",
		Example: "`runner.yaml` and `runner-arm.yaml`; `dev.yaml` and `prod.yaml`; `eu-prod.yaml` and `us-prod.yaml`",
	},
	{
		Name: "one-more-copy", Rules: ownerRule, From: Warning, To: Note, applies: (*evidence).isOneMoreCopy,
		Because: "sibling units declare it too, and each is likely to have its own cluster",
		Example: "An object that nothing deploys, and that several Terraform roots also declare",
	},
	{
		Name: "identical-copies", Rules: ownerRule, From: Error, To: Warning, applies: ofOwners(areIdenticalCopies),
		Because: "the copies are identical so far",
		Example: "A chart that renders one ConfigMap twice",
	},
	{
		Name: "same-request", Rules: ownerRule, From: Error, To: Warning, applies: ofOwners(askForTheSame),
		Because: "they ask a controller for the same thing so far; the first gets it, and a change to any " +
			"other is ignored",
		Example: "Two Ingresses that ask one issuer for one Secret with the same hosts",
	},
	{
		Name: "shared-on-purpose", Rules: ownerRule, From: Error, To: Warning, applies: ofOwners(isSharedOnPurpose),
		Because: "they share one declaration and none of them deletes it, but each applies it",
		Example: "A Namespace in a base that several Kustomizations apply with `prune: disabled`",
	},
	{
		Name: "template-labels", Rules: labelRule, From: Warning, To: Note, applies: (*evidence).labelsTemplate,
		Because: "whoever uses a template says whose the resources are",
		Example: "A published chart or module, a starter template or an unused Composition, without `labels:`",
	},
	{
		Name: "labelled-elsewhere", Rules: labelRule, From: Warning, To: Note, applies: (*evidence).isLabelledElsewhere,
		Because: "its labels are set outside the files",
		reason:  func(f *Finding) string { return WordLabelSource(f.Parties[0].Edge.Labels.Elsewhere) },
		Example: "`ignore_changes = [tags]`, or a CloudFormation stack whose own tags are not given, without `labels:`",
	},
	{
		Name: "no-convention", Rules: labelRule, From: Warning, To: Note, applies: (*evidence).lacksConvention,
		Because: "most units name no owner, which one warning reports",
		Example: "More than five units name no owner and fewer do, without `labels:` or a severity for the rule",
	},
}

// downgrade applies the table to one fault.
func (p *Pass) downgrade(fault *Finding) {
	guesses := p.Config.Guesses == nil || *p.Config.Guesses
	for i := range Downgrades {
		row := &Downgrades[i]
		if fault.Severity > row.From || fault.Severity <= row.To || !slices.Contains(row.Rules, fault.Rule) {
			continue
		}
		if row.Guess && (!guesses || isInProduction(fault)) || !row.applies(p.evidence, fault) {
			continue
		}
		because := row.Because
		if row.reason != nil {
			because = row.reason(fault)
		}
		if row.Guess {
			fault.Message = cmp.Or(fault.hedged, fault.Message)
		}
		fault.Severity, fault.Downgrade = row.To, row.Name
		fault.because = "this is only a " + row.To.String() + " because " + because
	}
}

// isInProduction is true when a unit at fault is production, declared or inferred, and none is of another environment.
func isInProduction(fault *Finding) bool {
	var environments []string
	for _, party := range fault.AtFault() {
		if party.Unit != nil && party.Unit.Environment.Value != "" {
			environments = append(environments, party.Unit.Environment.Value)
		}
	}
	return len(environments) > 0 && lists.All(environments, convention.IsProduction)
}
