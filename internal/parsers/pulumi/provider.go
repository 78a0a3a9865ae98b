package pulumi

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/value"
)

// packageSettings says where a provider package keeps its scope and default labels.
type packageSettings struct {
	account               []string
	region, defaultLabels string
	// ahead is how many major versions the package is ahead of the Terraform provider that it wraps.
	ahead int
}

var packages = map[string]packageSettings{
	"aws": {
		account: []string{
			"allowedAccountIds", "assumeRole.roleArn", "assumeRoles.roleArn", "assumeRoleWithWebIdentity.roleArn",
		},
		region: "region", defaultLabels: "defaultTags.tags", ahead: 1,
	},
	"aws-native": {
		account: []string{"allowedAccountIds", "assumeRole.roleArn", "roleArn"}, region: "region",
		defaultLabels: "defaultTags.tags",
	},
	"gcp":          {account: []string{"project"}, region: "region", defaultLabels: "defaultLabels", ahead: 2},
	"azure":        {account: []string{"subscriptionId"}, ahead: 2},
	"azure-native": {account: []string{"subscriptionId"}},
}

// A provider is one configuration of a package: the stack's default, or an explicit resource.
type provider struct {
	pkg string
	// name is empty for the default provider.
	name, urn string
	// settings is unknown for an explicit provider that the record leaves out.
	settings                 *value.Value
	at                       graph.Location
	account, region, cluster graph.Term
}

// providerURN drops the id from a reference of the form URN::ID. It is "" for a default provider.
func providerURN(r *resource) string {
	reference := r.state.Get("provider").Raw()
	reference = reference[:max(strings.LastIndex(reference, "::"), 0)]
	if name := parseURN(reference).name; name == "default" || defaultProvider.MatchString(name) {
		return ""
	}
	return reference
}

var defaultProvider = regexp.MustCompile(`^default_(\d+)`)

// bridgedMajor returns the major version of the Terraform provider behind a resource, or 0.
func bridgedMajor(r *resource, p *provider) int {
	text, _, _ := strings.Cut(p.setting("version").Text(), ".")
	if match := defaultProvider.FindStringSubmatch(parseURN(r.state.Get("provider").Raw()).name); match != nil {
		text = match[1]
	}
	major, _ := strconv.Atoi(text) // 0 when it is not stated
	if ahead := packages[p.pkg].ahead; ahead > 0 {
		return max(major-ahead, 0)
	}
	return 0
}

func (l *loader) providerOf(r *resource) *provider {
	pkg, _, _ := splitToken(r.id.token)
	reference := providerURN(r)
	if p := l.providers[pkg+reference]; p != nil {
		return p
	}
	p := &provider{
		pkg: pkg, urn: reference, name: parseURN(reference).name, settings: value.NewUnknown(""), at: l.ctx.Unit.At,
	}
	l.providers[pkg+reference] = p
	if declared := l.byURN[reference]; declared != nil {
		p.settings, p.at = declared.state.Get("inputs"), l.locations(declared)[0]
	} else if reference == "" {
		p.settings, p.at = l.defaultSettings(pkg), cmp.Or(fileAt(l.stackFile), p.at)
	}
	l.findScope(p)
	return p
}

// defaultSettings come from the stack's configuration, and from the provider itself in an export.
func (l *loader) defaultSettings(pkg string) *value.Value {
	settings := value.NewMap()
	for _, r := range l.resources {
		if r.id.token == "pulumi:providers:"+pkg && defaultProvider.MatchString(r.id.name) && r.action == "" {
			settings = settings.Merge(r.state.Get("inputs"))
		}
	}
	for key, item := range l.config.Fields() {
		if name, ok := strings.CutPrefix(key, pkg+":"); ok {
			settings = settings.With(item, strings.TrimPrefix(name, "config:"))
		}
	}
	if l.config.IsOpen() {
		return settings.Opened()
	}
	return settings
}

// setting follows a path with dots. Of a chain of roles, the last one counts.
func (p *provider) setting(path string) *value.Value {
	if path == "" {
		return nil
	}
	first, rest, nested := strings.Cut(path, ".")
	found := structured(p.settings.Get(first))
	if !nested {
		return found
	}
	if items := found.Items(); len(items) > 0 {
		found = items[len(items)-1]
	}
	return cloud.Camel{Value: found}.Attribute(rest)
}

func (p *provider) String() string {
	if p.name == "" {
		return "the default " + p.pkg + " provider"
	}
	return "the " + p.pkg + " provider " + p.name
}

// findScope prefers what the provider states to what the configuration declares.
func (l *loader) findScope(p *provider) {
	facts, isCloud := packages[p.pkg]
	evidence := func(part, text, reason string) graph.Term {
		if text == "" || !isCloud {
			return graph.Term{}
		}
		return l.ctx.Evidence(part, graph.Literal(text), reason+p.String(), p.at)
	}
	for _, path := range facts.account {
		p.account = p.account.Or(evidence("account", accountIn(p.setting(path)), "set for "))
	}
	p.region = evidence("region", p.setting(facts.region).Text(), "set for ")
	target := &l.ctx.Unit.Target
	p.account = p.account.Or(cloud.Stated(l.ctx.Settings.Account))
	if p.account.IsZero() {
		p.account = evidence("account", l.accountInIDs(p), "in the ids of the resources of ")
	}
	p.account = p.account.Or(l.ctx.Symbol("account of " + p.String()))
	p.region = p.region.Or(cloud.Stated(l.ctx.Settings.Region)).Or(l.ctx.Symbol("region of " + p.String()))
	if isCloud && p.name == "" {
		target.Account, target.Region = target.Account.Or(p.account), target.Region.Or(p.region)
	}
}

var accountInID = regexp.MustCompile(`^arn:[\w-]+:[\w-]+:[\w-]*:(\d{12}):|^/subscriptions/([0-9a-f-]{36})/`)

func accountIn(setting *value.Value) string {
	if setting.Len() == 1 && setting.Kind() == value.List {
		setting = setting.Items()[0]
	}
	if match := accountInID.FindStringSubmatch(setting.Text()); match != nil {
		return match[1] + match[2]
	}
	if strings.HasPrefix(setting.Text(), "arn:") {
		return ""
	}
	return setting.Text()
}

// accountInIDs returns the account that the provider's existing resources agree on, or "".
func (l *loader) accountInIDs(p *provider) string {
	account := ""
	for _, r := range l.resources {
		if pkg, _, _ := splitToken(r.id.token); pkg != p.pkg || providerURN(r) != p.urn || r.isRead() {
			continue
		}
		id := r.outputs().Get("arn").Or(r.providerID())
		if !accountInID.MatchString(id.Text()) {
			continue
		}
		if account != "" && account != accountIn(id) {
			return ""
		}
		account = accountIn(id)
	}
	return account
}

func (p *provider) labelSite() graph.LabelSite {
	setting, _, _ := strings.Cut(packages[p.pkg].defaultLabels, ".")
	switch {
	case setting == "":
		return graph.LabelSite{Where: "the tags of each resource"}
	case p.name == "":
		return graph.LabelSite{At: p.at, Where: p.pkg + ":" + setting + " in the stack's configuration"}
	default:
		return graph.LabelSite{At: p.at, Where: setting + " of " + p.String()}
	}
}

func (p *provider) ignoredLabels() []string {
	ignored := p.setting("ignoreTags")
	if ignored.IsUnknown() {
		return []string{"*"}
	}
	keys := ignored.Get("keys").Texts()
	for _, prefix := range ignored.Get("keyPrefixes").Texts() {
		keys = append(keys, prefix+"*")
	}
	return keys
}
