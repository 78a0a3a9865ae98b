package terraform

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/kuberes"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// derived returns an attribute that follows from the configuration alone, or nil.
func (in *instance) derived(name string) *lang.Value {
	if argument := catalog.OfTerraform().Echoes[in.block.Type][name]; argument != "" {
		return in.setting(argument)
	}
	if in.block.Mode != config.Data {
		return nil
	}
	if kuberes.IsGlobbed(in.block.Type, name) {
		return in.globbed(name)
	}
	if slices.Contains(stateAttributes(in.block.Type), name) {
		return in.stateOutputs()
	}
	if wanted := catalog.OfTerraform().DescribeProvider[in.block.Type][name]; wanted != "" && in.describesProvider() {
		return in.provider().tell(wanted)
	}
	return nil
}

func (in *instance) describesProvider() bool {
	return in.block.Mode == config.Data && catalog.OfTerraform().DescribeProvider[in.block.Type] != nil &&
		lists.All(lang.SettingNames(in.block.Body), func(name string) bool {
			return in.setting(name) == nil
		})
}

func (p *provider) tell(wanted catalog.ProviderAspect) *lang.Value {
	region := p.region()
	switch account := p.account(); {
	case wanted == catalog.AccountAspect && account == graph.Literal(p.module.ev.settings.Account) &&
		!p.isAccountID(account):
		return lang.Unknown("id of account " + account.Text).Filled() // the configuration may give any label
	case wanted == catalog.AccountAspect:
		return fromTerm(account)
	case wanted == catalog.RegionAspect:
		return fromTerm(region)
	}
	text := p.facts().Partition(region.Text)
	if wanted == catalog.DomainAspect {
		text = p.facts().Domains[text]
	}
	if !region.IsLiteral() || text == "" {
		return lang.Unknown("").Filled()
	}
	return lang.String(text)
}

// importID returns the id by which the instance is imported, or nil.
func (in *instance) importID() *value.Value {
	if adopted := in.adoption(); adopted != nil && adopted.id != nil {
		return adopted.id
	}
	if step := in.step(); step != nil && step.ImportID != nil {
		return step.ImportID
	}
	return nil
}

func (in *instance) namesCaller(name string) bool {
	fact, listed := catalog.OfTerraform().NameCaller[in.block.Type]
	if !listed || name != fact.Attribute || in.block.Mode != config.Data {
		return false
	}
	return fact.Argument == "" ||
		in.Attribute(fact.Argument).Term("", "") == in.provider().unknownCaller().Export("").Term("", "")
}

func (p *provider) unknownCaller() *lang.Value { return lang.Unknown(p.origin("caller")).Filled() }

// caller returns the role that the provider assumes, or else the symbol for whoever runs it.
func (p *provider) caller() *value.Value {
	if roles := p.whole("assume_role").Items(); len(roles) > 0 {
		return roles[len(roles)-1].Field("role_arn").Export(p.origin("assume_role"))
	}
	return p.unknownCaller().Export("")
}
