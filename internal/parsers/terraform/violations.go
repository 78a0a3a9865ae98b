package terraform

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/source"
)

const (
	unpinnedVersion = "unpinned-version"
	sideEffects     = "side-effects"
	// externalSource is the data source that runs a program.
	externalSource = "external"
	// builtInProvider comes with the engine, and has no version of its own.
	builtInProvider = "terraform"
)

// A providerUse records where a provider is first needed, and whether any module constrains its version.
type providerUse struct {
	at     graph.Location
	source string
	pinned bool
}

func (m *module) declareViolations() {
	for _, name := range slices.Sorted(maps.Keys(m.config.Required)) {
		entry := m.config.Required[name]
		v := m.env.Eval(entry.Expr)
		use := m.ev.useProvider(name, lang.Place(entry.NameRange))
		use.pinned = use.pinned || v.IsString() || !v.Field("version").IsNull()
		if address, _ := v.Field("source").Text(); address != "" {
			use.source = path.Base(address)
		}
	}
	for _, block := range m.config.Providers {
		use := m.ev.useProvider(block.Type, block.At)
		use.pinned = use.pinned || block.Argument("version") != nil
	}
	for _, block := range m.config.Blocks {
		if block.Mode == config.Call {
			m.ev.checkPinned(m.sourceOf(block), block.Argument("version") != nil, block.Address, block.At)
			continue
		}
		if block.Argument("provider") == nil {
			m.ev.useProvider(providerNameOf(block.Type), block.At)
		}
		m.checkSideEffects(block)
	}
}

func (ev *evaluator) useProvider(name string, at graph.Location) *providerUse {
	if ev.providerUses[name] == nil {
		ev.providerUses[name] = &providerUse{at: at}
	}
	return ev.providerUses[name]
}

func (ev *evaluator) checkProviders() {
	for _, name := range slices.Sorted(maps.Keys(ev.providerUses)) {
		if use := ev.providerUses[name]; !use.pinned && name != builtInProvider && !ev.root.config.Partial && !ev.isLocked(cmp.Or(use.source, name)) {
			ev.ctx.Violation(graph.Violation{
				Kind: unpinnedVersion, At: use.at, Detail: "uses provider " + name + " with neither a version constraint nor a lock file",
				Fix: "give it a version in required_providers, and commit " + lockFile,
			})
		}
	}
}

var (
	registrySource = regexp.MustCompile(`^([\w.-]+\.\w+/)?[\w-]+/[\w-]+/[\w-]+(//.*)?$`)
	gitSource      = regexp.MustCompile(`^(git::|hg::|git@|github\.com/|bitbucket\.org/)`)
)

// checkPinned leaves archives alone, whose address may well hold their version.
func (ev *evaluator) checkPinned(address string, hasVersion bool, what string, at graph.Location) {
	var fix string
	switch {
	case hasVersion, isLocalSource(address), source.NamesVersion(address):
		return
	case gitSource.MatchString(address):
		fix = "end the source with ?ref= and a tag or commit"
	case strings.HasPrefix(address, "tfr:"):
		fix = "end the source with ?version= and a version"
	case registrySource.MatchString(address):
		fix = "set version in the module block"
	default:
		return
	}
	ev.ctx.Violation(graph.Violation{Kind: unpinnedVersion, At: at, Detail: "takes " + what + " from " + source.PrintableURL(address) + " with no version", Fix: fix})
}

func (m *module) checkSideEffects(block *config.Block) {
	violation := graph.Violation{Kind: sideEffects, At: block.At, Fix: "use a provider's resource or data source, or run the command in the pipeline"}
	switch provisioner := config.Nested(block.Body, "provisioner"); {
	case provisioner != nil:
		violation.At, violation.Detail = lang.Place(provisioner.TypeRange), "runs a provisioner in "+block.Address
	case block.Mode == config.Data && block.Type == externalSource:
		violation.Detail = "runs a program in " + block.Address
	default:
		return
	}
	if len(m.expand(block).instances) > 0 {
		m.ev.ctx.Violation(violation)
	}
}
