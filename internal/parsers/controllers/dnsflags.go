package controllers

import (
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// dnsFlags holds the command-line flags that decide which records an installation claims.
type dnsFlags map[string][]string

// chartKeys maps each of those flags to its value in the upstream and Bitnami charts.
var chartKeys = map[string]string{
	"aws-zone-type": "aws.zoneType", "domain-filter": "domainFilters", "dry-run": "dryRun", "policy": "policy",
	"provider": "provider",
	"registry": "registry", "txt-owner-id": "txtOwnerId", "txt-prefix": "txtPrefix", "txt-suffix": "txtSuffix",
	"zone-id-filter": "zoneIdFilters",
}

func flagsOfChart(values *value.Value) (dnsFlags, bool) {
	f := dnsFlags{"policy": {"upsert-only"}, "provider": {"aws"}}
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

// add and its siblings report whether all that matters is known.
func (f dnsFlags) add(flag string, v *value.Value) bool {
	switch _, matters := chartKeys[flag]; {
	case !matters:
	case v.IsOpen() || strings.Contains(v.Raw(), "$(") || strings.Contains(v.Raw(), "{{"):
		return false
	case v.Text() != "" && !v.IsFalse():
		f[flag] = append(f[flag], v.Text())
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
		return texts[len(texts)-1]
	}
	return ""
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
