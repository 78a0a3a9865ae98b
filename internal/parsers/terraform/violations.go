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

func (d *declarer) declareViolations(m *module) {
	for _, name := range slices.Sorted(maps.Keys(m.config.Required)) {
		entry := m.config.Required[name]
		v := m.env.Eval(entry.Expr)
		use := d.useProvider(name, lang.Place(entry.NameRange))
		use.pinned = use.pinned || v.IsString() || !v.Field("version").IsNull()
		if address, _ := v.Field("source").Text(); address != "" {
			use.source = path.Base(address)
		}
	}
	for _, block := range m.config.Providers {
		use := d.useProvider(block.Type, block.At)
		use.pinned = use.pinned || block.Argument("version") != nil
	}
	for _, block := range m.config.Blocks {
		if block.Mode == config.Call {
			d.checkPinned(m.sourceOf(block), block.Argument("version") != nil, block.Address, block.At)
			continue
		}
		if block.Argument("provider") == nil {
			d.useProvider(providerNameOf(block.Type), block.At)
		}
		d.checkSideEffects(m, block)
	}
}

func (d *declarer) useProvider(name string, at graph.Location) *providerUse {
	if d.providerUses[name] == nil {
		d.providerUses[name] = &providerUse{at: at}
	}
	return d.providerUses[name]
}

func (d *declarer) checkProviders() {
	for _, name := range slices.Sorted(maps.Keys(d.providerUses)) {
		if use := d.providerUses[name]; !use.pinned && name != builtInProvider && !d.ev.root.config.Partial &&
			!d.ev.isLocked(cmp.Or(use.source, name)) {
			d.ctx.Violation(graph.Violation{Code: graph.UnpinnedProvider, Subject: name, At: use.at})
		}
	}
}

var (
	registrySource = regexp.MustCompile(`^([\w.-]+\.\w+/)?[\w-]+/[\w-]+/[\w-]+(//.*)?$`)
	gitSource      = regexp.MustCompile(`^(git::|hg::|git@|github\.com/|bitbucket\.org/)`)
)

// checkPinned leaves archives alone, whose address may well hold their version. call is empty for the
// source of a Terragrunt unit.
func (d *declarer) checkPinned(address string, hasVersion bool, call string, at graph.Location) {
	violation := graph.Violation{Code: graph.UnpinnedModule, Subject: call, At: at}
	switch {
	case hasVersion, isLocalSource(address), source.NamesVersion(address):
		return
	case gitSource.MatchString(address):
		violation.Setting = "?ref="
	case strings.HasPrefix(address, "tfr:"):
		violation.Setting = "?version="
	case registrySource.MatchString(address):
		violation.Setting = "version"
	default:
		return
	}
	violation.Source = graph.Ref{Kind: graph.Module, URL: source.PrintableURL(address)}
	d.ctx.Violation(violation)
}

func (d *declarer) checkSideEffects(m *module, block *config.Block) {
	violation := graph.Violation{Subject: block.Address, At: block.At}
	switch provisioner := config.Nested(block.Body, "provisioner"); {
	case provisioner != nil:
		violation.Code, violation.At = graph.Provisioner, lang.Place(provisioner.TypeRange)
	case block.Mode == config.Data && block.Type == externalSource:
		violation.Code = graph.ExternalProgram
	default:
		return
	}
	if len(m.expand(block).instances) > 0 {
		d.ctx.Violation(violation)
	}
}
