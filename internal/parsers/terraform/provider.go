package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// A provider is one configuration of a provider.
type provider struct {
	module *module
	// block is nil when no file configures the provider, so that it takes all from its surroundings.
	block *config.Block
	// name is the local name, and address adds the alias and the key.
	name, address string
	env           *lang.Env
	// unread is true when the configuration is in a module that is not on disk.
	unread  bool
	known   *catalog.Provider
	version *int
	// labelling is nil until it is asked for.
	labelling *labelling

	accountTerm, regionTerm, clusterTerm graph.Term
	// sharedServer is set with accountTerm, for a server whose tenant only the credentials tell.
	sharedServer string
}

// A providerRef selects a configuration, as aws.west or aws.by_region[each.key] does.
type providerRef struct {
	address string
	// key is nil unless the configuration has for_each.
	key *lang.Value
}

func readProviderRef(env *lang.Env, expr hclsyntax.Expression) (ref providerRef) {
	address := config.Address(expr, func(key hclsyntax.Expression) string {
		ref.key = env.Eval(key)
		return ""
	})
	address, key, indexed := strings.Cut(address, "[")
	ref.address = address
	if indexed {
		ref.key = lang.String(strings.Trim(key, `"]`))
	}
	return ref
}

func providerNameOf(resourceType string) string {
	name, _, _ := strings.Cut(resourceType, "_")
	return name
}

func (in *instance) provider() *provider {
	if expr := in.block.Argument("provider"); expr != nil {
		return in.module.provider(readProviderRef(in.env, expr))
	}
	return in.module.provider(providerRef{address: providerNameOf(in.block.Type)})
}

// provider returns the module's own configuration, the one that its call passes, or the inherited one.
func (m *module) provider(ref providerRef) *provider {
	address := ref.address
	if ref.key != nil {
		address += config.Index(ref.key) + ref.key.Export("").Term("", "").String()
	}
	if m.providers[address] == nil {
		m.providers[address] = m.findProvider(ref, address)
	}
	return m.providers[address]
}

func (m *module) findProvider(ref providerRef, address string) *provider {
	name, _, _ := strings.Cut(ref.address, ".")
	p := &provider{module: m, name: name, address: m.prefix + address, env: m.env}
	if i := slices.IndexFunc(m.config.Providers, func(b *config.Block) bool {
		return b.Address == ref.address
	}); i >= 0 {
		p.block = m.config.Providers[i]
	}
	if m.call != nil && !p.isConfigured() {
		return m.call.module.provider(m.call.passed(ref))
	}
	if p.block != nil && p.block.Argument("for_each") != nil {
		p.env = m.env.With("each", p.element(ref.key).Pair())
	}
	return p
}

// isConfigured is false for the empty block with which an old module asks for a configuration.
func (p *provider) isConfigured() bool {
	return p.block != nil && slices.ContainsFunc(lang.SettingNames(p.block.Body), func(name string) bool {
		return name != "alias" && name != "version"
	})
}

// passed returns what a call gives its module for a configuration.
func (in *instance) passed(ref providerRef) providerRef {
	if passed, ok := in.block.Argument("providers").(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range passed.Items {
			if config.Address(item.KeyExpr, nil) == ref.address {
				return readProviderRef(in.env, item.ValueExpr)
			}
		}
	}
	return ref
}

func (p *provider) element(key *lang.Value) lang.Element {
	if key == nil {
		key = lang.Unknown("")
	}
	for _, element := range keyedElements(p.module.env.Eval(p.block.Argument("for_each"))) {
		if index := config.Index(key); index != address.AnyKey && index == config.Index(element.Key) {
			return element
		}
	}
	return lang.Element{Key: key, Value: lang.Unknown("")}
}

func (p *provider) origin(what string) string {
	return p.module.ev.origin(what + " of provider " + p.address)
}

// isUnread reports whether the configuration may be in a file that could not be read. An alias
// must be configured somewhere, so one that no file has is generated, or passed in by a caller.
func (p *provider) isUnread() bool {
	return p.unread || p.block == nil && (p.module.config.Partial || !p.isDefault())
}

// setting returns a setting by its dotted path. It is null when it is not set.
func (p *provider) setting(name string) *lang.Value {
	keys := strings.Split(name, ".")
	return p.whole(keys[0]).Field(keys[1:]...)
}

func (p *provider) whole(name string) *lang.Value {
	if p.block == nil || !lang.Sets(p.block.Body, name) {
		return lang.Null
	}
	return p.module.once(memoName{"provider " + p.address + ".", name}, p.block.At, func() *lang.Value {
		if v := p.env.Setting(p.block.Body, name); v != nil {
			return v
		}
		return lang.Null
	})
}

func (p *provider) export(name string) *value.Value {
	if p.isUnread() {
		return value.NewUnknown("")
	}
	return p.setting(name).Export(p.origin(name)).Or(nil)
}

// A labelling is what a provider's configuration adds to the labels of all its resources.
type labelling struct {
	// setting is the one that holds the defaults, or "".
	setting  string
	defaults *value.Value
	site     graph.LabelSite
	ignored  []string
}

func (p *provider) labels(setting string) *labelling {
	if p.labelling == nil || p.labelling.setting != setting {
		p.labelling = &labelling{setting: setting}
		if setting != "" {
			p.labelling.defaults, p.labelling.site = p.defaultLabels(setting), p.labelSite(setting)
		}
		p.labelling.ignored = p.ignoredLabels()
	}
	return p.labelling
}

func (p *provider) defaultLabels(name string) *value.Value {
	if p.isUnread() {
		return value.NewUnknown("")
	}
	return p.setting(name).Widest().Export(p.origin(name)).Or(nil)
}

// labelSite returns the place where one edit labels all of the provider's resources.
func (p *provider) labelSite(defaultTags string) graph.LabelSite {
	setting, _, _ := strings.Cut(defaultTags, ".")
	if p.block == nil {
		return graph.LabelSite{Where: setting + " in a block for provider " + p.name}
	}
	return graph.LabelSite{
		At: p.block.At, Where: setting + " of provider " + p.block.Address, Path: defaultTags,
		Form: graph.LabelDefaults,
	}
}

// ignoredLabels lists the keys that the provider leaves alone. Any key may be among unknown ones.
func (p *provider) ignoredLabels() []string {
	var patterns []string
	for _, list := range [][2]string{{"ignore_tags.keys", ""}, {"ignore_tags.key_prefixes", "*"}} {
		keys := p.export(list[0])
		if keys.IsOpen() || len(keys.Texts()) < keys.Len() {
			return []string{"*"}
		}
		for _, key := range keys.Texts() {
			patterns = append(patterns, key+list[1])
		}
	}
	return patterns
}
