package controllers

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// dnsFlags holds the command-line flags that decide which records an installation claims.
type dnsFlags map[string][]*value.Value

// chartKeys maps each of those flags to its value in the upstream and Bitnami charts.
var chartKeys = map[string]string{
	"aws-zone-type": "aws.zoneType", "domain-filter": "domainFilters", "dry-run": "dryRun", "policy": "policy",
	"provider": "provider",
	"registry": "registry", "txt-owner-id": "txtOwnerId", "txt-prefix": "txtPrefix", "txt-suffix": "txtSuffix",
	"zone-id-filter": "zoneIdFilters", "exclude-domains": "excludeDomains", "regex-domain-filter": "regexDomainFilter",
	"regex-domain-exclusion": "regexDomainExclusion",
}

func flagsOfChart(values *value.Value) (dnsFlags, bool) {
	f := dnsFlags{"policy": {value.NewString("upsert-only")}, "provider": {value.NewString("aws")}}
	for flag, key := range chartKeys {
		v := values.Get(strings.Split(key, ".")...)
		if v.Kind() == value.Map {
			v = v.Get("name")
		}
		if !f.add(flag, v) {
			return nil, false
		}
	}
	extra := values.Get("extraArgs")
	for flag, v := range extra.Fields() {
		if !f.add(flag, v) {
			return nil, false
		}
	}
	return f, f.addEnvironment(values.Get("env").Or(values.Get("extraEnvVars"))) && f.addArguments(extra)
}

// unknownZones is no flag. It is set when a zone filter is there, and unknown.
const unknownZones = "unknown zones"

// isExpanded recognises text that Kubernetes or the chart fills in later.
func isExpanded(v *value.Value) bool {
	return strings.Contains(v.Raw(), "$(") || strings.Contains(v.Raw(), "{{")
}

// add and its siblings report whether all that matters is known.
func (f dnsFlags) add(flag string, v *value.Value) bool {
	unknown := v.IsOpen() || isExpanded(v)
	switch _, matters := chartKeys[flag]; {
	case !matters:
		return true
	case unknown && flag == "zone-id-filter":
		// Whichever zone --zone-id-filter=$(ZONE_ID) names, it is one that holds the domain.
		f[unknownZones] = []*value.Value{v}
	case unknown && flag != "domain-filter":
		return false
	case unknown || v.Text() != "" && !v.IsFalse():
		f[flag] = append(f[flag], v)
	}
	for _, item := range v.Items() {
		if !f.add(flag, item) {
			return false
		}
	}
	return true
}

func (f dnsFlags) addArguments(arguments *value.Value) bool {
	items := arguments.Items()
	for i, item := range items {
		flag, text, joined := strings.Cut(strings.TrimPrefix(item.Raw(), "--"), "=")
		v := value.NewString(text)
		if !joined && i+1 < len(items) && !strings.HasPrefix(items[i+1].Raw(), "--") {
			v = items[i+1]
		} else if !joined {
			v = value.NewBool(true)
		}
		if item.IsUnknown() && !joined || !f.add(flag, v) {
			return false
		}
	}
	return !arguments.IsOpen()
}

func (f dnsFlags) addEnvironment(variables *value.Value) bool {
	for _, variable := range variables.Items() {
		name, own := strings.CutPrefix(variable.Get("name").Raw(), "EXTERNAL_DNS_")
		if own && !f.add(strings.ToLower(strings.ReplaceAll(name, "_", "-")),
			variable.Get("value").Or(value.NewUnknown(""))) {
			return false
		}
	}
	return !variables.IsOpen()
}

func (f dnsFlags) last(flag string) string {
	if texts := f[flag]; len(texts) > 0 {
		return texts[len(texts)-1].Text()
	}
	return ""
}

func (f dnsFlags) hasAny(names ...string) bool {
	return slices.ContainsFunc(names, func(flag string) bool { return len(f[flag]) > 0 })
}

func (f dnsFlags) joined(names ...string) string {
	var texts []string
	for _, flag := range names {
		if text := f.last(flag); text != "" {
			texts = append(texts, flag+" "+text)
		}
	}
	return strings.Join(texts, ", ")
}
