package terraform

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// facts returns what the catalogue knows of the provider, whatever local name the module gives it.
func (p *provider) facts() *catalog.Provider {
	if p.known == nil {
		name := p.name
		if entry := p.module.config.Required[name]; entry != nil {
			if address, _ := p.module.env.Eval(entry.Expr).Field("source").Text(); address != "" {
				name = path.Base(address)
			}
		}
		p.known = catalog.ProviderOf(strings.TrimSuffix(name, "-beta"))
	}
	return p.known
}

func (p *provider) isCloud() bool { return p.facts().Cloud }

func (p *provider) isAccountID(term graph.Term) bool {
	return term.IsLiteral() && p.facts().IsAccount(term.Text)
}

// isDefault reports whether this is the root's configuration without an alias.
func (p *provider) isDefault() bool { return p.address == p.name }

func (p *provider) defaultProvider() *provider {
	return p.module.ev.root.provider(providerRef{address: p.name})
}

// account returns the account, project or subscription in which the provider works.
func (p *provider) account() graph.Term {
	if p.accountTerm.IsZero() {
		p.accountTerm = graph.Symbol(p.origin("account")) // holds while the settings refer to the provider itself
		p.accountTerm = p.findAccount()
	}
	return p.accountTerm
}

func (p *provider) findAccount() graph.Term {
	stated, setting := p.statedAccount()
	declared := p.declaredAccount()
	switch {
	case !p.isDefault() && !p.isUnread() && p.sharesUsualAccount(stated):
		return p.defaultProvider().account()
	// A label in the configuration is the user's name for the account of the root's own provider.
	case p.isDefault() && !declared.IsZero() && (!stated.IsLiteral() || p.isCloud() && !p.isAccountID(declared)):
		return declared
	case !stated.IsZero():
		return p.evidence("account", stated, setting)
	case !declared.IsZero() && p.credentials() == "" && !p.isUnread():
		return declared
	case p.isUnread() || !p.isCloud():
		return graph.Symbol(p.origin("account"))
	default:
		// Configurations with the same credentials, or with none, work in one account.
		return graph.Symbol(
			strings.TrimSpace(p.module.ev.origin("account of " + p.facts().Name + " " + p.credentials())))
	}
}

// sharesUsualAccount compares an alias with the default configuration. That may well get its own account
// through the alias, which is no cycle to the engine.
func (p *provider) sharesUsualAccount(stated graph.Term) bool {
	ev, usual := p.module.ev, p.defaultProvider()
	ev.comparing++
	defer func() { ev.comparing-- }()
	if usualStated, _ := usual.statedAccount(); !stated.IsZero() {
		return stated == usualStated
	}
	return p.credentials() == usual.credentials() && usual.keepsIdentity()
}

// keepsIdentity reports whether the provider acts as whoever its credentials are.
func (p *provider) keepsIdentity() bool {
	_, setting := p.statedAccount()
	return p.isCloud() && (setting == "" || setting == "allowed_account_ids" && p.whole("assume_role").IsNull())
}

func (p *provider) declaredAccount() graph.Term {
	if !p.isCloud() {
		return graph.Term{}
	}
	return p.module.ev.target.Account
}

// statedAccount returns the account that a setting gives, and that setting. A literal beats a symbol.
func (p *provider) statedAccount() (account graph.Term, setting string) {
	for _, name := range p.facts().AccountSettings {
		if term := p.accountIn(name); term.IsLiteral() && !account.IsLiteral() || account.IsZero() && !term.IsZero() {
			account, setting = term, name
		}
	}
	if u := p.module.ev.terragrunt; u != nil && account.IsZero() &&
		slices.Contains(p.facts().AccountSettings, "assume_role") && p.credentials() == "" {
		role, at := u.strongest("iam_role")
		account = p.accountOfARN(role, "iam_role")
		if account.IsLiteral() {
			p.note(graph.Evidence{Part: "account", Value: account, Reason: "iam_role of Terragrunt", At: at})
		}
	}
	return account, setting
}

func (p *provider) accountIn(setting string) graph.Term {
	v := p.whole(setting)
	if strings.HasPrefix(setting, "assume_role") {
		return p.accountOfRole(v, setting)
	}
	if items := v.Items(); len(items) == 1 && !v.IsOpen() {
		v = items[0]
	} else if len(items) > 0 || v.IsList() && !v.IsOpen() {
		return graph.Term{}
	}
	exported := v.Export(p.origin(setting)).Or(nil)
	if exported == nil {
		return graph.Term{}
	}
	account := exported.Term(p.module.ev.id, "account of provider "+p.address)
	if p.facts().AccountParts == nil {
		return account
	}
	return p.onServer(account)
}

// nearbyServer matches the names that lead to another server from each machine or cluster.
var nearbyServer = regexp.MustCompile(
	`^(\w+://)?(127\.[\d.]+|0\.0\.0\.0|[\w-]+|[\w.-]+\.(svc|local|internal|localhost))(:\d+)?(/|$)`)

// onServer returns the account for a server's address and the settings that divide the server.
func (p *provider) onServer(server graph.Term) graph.Term {
	text, proven := server.Text, server.IsLiteral()
	if proven {
		text = strings.TrimSuffix(source.PrintableURL(text), "/")
		proven = !nearbyServer.MatchString(text)
	}
	for _, name := range p.facts().AccountParts {
		if v := p.export(name); v != nil {
			part := v.Term(p.module.ev.id, name+" of provider "+p.address)
			text, proven = text+" "+part.Text, proven && part.IsLiteral()
		}
	}
	if proven && p.leavesTenantOpen(text) {
		p.sharedServer = text + " through " + p.address
		return graph.Symbol(p.module.ev.origin("tenant of " + text + " " + p.credentials()))
	}
	if !proven {
		return graph.Symbol(p.module.ev.origin("server " + text))
	}
	return graph.Literal(text)
}

// leavesTenantOpen reports whether only the credentials say in which of a server's tenants the provider works.
func (p *provider) leavesTenantOpen(server string) bool {
	facts := p.facts()
	return facts.Tenant != "" && p.export(facts.Tenant) == nil && !wildcard.Match(facts.SingleTenant, server)
}

// accountOfRole returns the account of the last role of a chain.
func (p *provider) accountOfRole(roles *lang.Value, setting string) graph.Term {
	if items := roles.Items(); roles.IsList() && len(items) > 0 {
		roles = items[len(items)-1]
	}
	return p.accountOfARN(roles.Field("role_arn"), setting)
}

// accountOfARN reads arn:PARTITION:iam::ACCOUNT:role/NAME.
func (p *provider) accountOfARN(role *lang.Value, setting string) graph.Term {
	arn := role.Export(p.origin(setting)).Or(nil)
	if key, ok := arn.Ref(); ok && !key.Account.IsZero() {
		return key.Account
	}
	if parts := strings.Split(arn.Raw(), ":"); len(parts) > 5 && parts[4] != "" {
		arn = value.NewString(parts[4])
	} else if arn == nil {
		return graph.Term{}
	} else if arn.Text() != "" {
		arn = nil
	}
	return arn.Term(p.module.ev.id, "account of provider "+p.address)
}

// credentials is equal for configurations that sign in alike, and empty for one that leaves it to
// its surroundings. It holds no credential.
func (p *provider) credentials() string {
	names := slices.DeleteFunc(slices.Clone(p.facts().CredentialSettings), func(name string) bool {
		return p.whole(name).IsNull()
	})
	switch {
	case len(names) == 0:
		return ""
	case len(names) == 1 && !convention.IsCredential(names[0]):
		return names[0] + " " + p.export(names[0]).Term(p.module.ev.id, p.address).String()
	default:
		return p.origin("credentials")
	}
}

// hint returns weak evidence of the account.
func (p *provider) hint() string {
	if profile := p.export("profile").Text(); profile != "" && profile != "default" && p.keepsIdentity() {
		return "profile " + profile
	}
	return p.sharedServer
}

func (p *provider) region() graph.Term {
	if p.regionTerm.IsZero() {
		p.regionTerm = graph.Symbol(p.origin("region"))
		p.regionTerm = p.findRegion()
	}
	return p.regionTerm
}

func (p *provider) findRegion() graph.Term {
	ev, setting := p.module.ev, p.facts().RegionSetting
	var stated graph.Term
	if v := p.export(setting); v != nil && setting != "" {
		stated = v.Term(ev.id, "region of provider "+p.address)
	}
	declared := ev.target.Region
	switch {
	case !stated.IsLiteral() && !declared.IsZero() && (p.isDefault() || stated.IsZero()):
		return declared
	case !stated.IsZero():
		return p.evidence("region", stated, setting)
	default:
		return graph.Symbol(strings.TrimSpace(ev.origin("region of " + p.facts().Name + " " + p.credentials())))
	}
}

// evidence records how a part of the scope is known, and returns it.
func (p *provider) evidence(part string, term graph.Term, setting string) graph.Term {
	if p.block != nil && !term.IsSymbol() && (p.isCloud() || part == "cluster") {
		p.note(graph.Evidence{
			Part: part, Value: term, Reason: setting + " of provider " + p.block.Address, At: p.block.At,
		})
	}
	return term
}

func (p *provider) note(evidence graph.Evidence) {
	seen := &p.module.ev.seen
	seen.evidence = lists.AppendNew(seen.evidence, evidence)
}
