package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ownlint/ownlint/internal/address"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// triggers returns, by address, the values whose change sets off replace_triggered_by.
func (in *instance) triggers() map[string]*value.Value {
	list, ok := in.block.Argument("lifecycle", "replace_triggered_by").(*hclsyntax.TupleConsExpr)
	if !ok {
		return nil
	}
	values := map[string]*value.Value{}
	for _, item := range list.Exprs {
		written := config.Address(item, func(key hclsyntax.Expression) string { return config.Index(in.env.Eval(key)) })
		parts := strings.SplitN(address.Block(written), ".", 3)
		block := in.module.config.Find(strings.Join(parts[:min(2, len(parts))], "."))
		if block == nil || block.Mode != config.Managed {
			continue
		}
		for _, target := range in.module.expand(block).instances {
			local := block.Address + target.index
			if target.maybe || written != block.Address && !strings.HasPrefix(written+".", local+".") {
				continue
			}
			for name, v := range target.watched(strings.TrimPrefix(strings.TrimPrefix(written, block.Address),
				target.index)) {
				values[local+"."+name] = v
			}
		}
	}
	return values
}

// watched takes what follows the instance in a reference. Any update of a whole instance counts. An attribute that
// the provider computes changes when the instance is replaced.
func (in *instance) watched(rest string) map[string]*value.Value {
	resource, attribute := in.cloudResource(), strings.TrimPrefix(mapKey.ReplaceAllString(rest, ".$1"), ".")
	attribute = address.Position.ReplaceAllString(attribute, "")
	top, _, _ := strings.Cut(attribute, ".")
	values := map[string]*value.Value{}
	names := []string{attribute}
	switch {
	case attribute == "":
		names = lang.SettingNames(in.block.Body)
	case in.setting(top) == nil:
		names = slices.Concat(resource.Type.Also[top], resource.Type.Replace)
		values["id"] = cloud.Exported(resource, in.identify(), "id")
	}
	for _, name := range names {
		isIgnored := slices.ContainsFunc(resource.Ignored, func(ignored string) bool {
			return ignored == "*" || strings.HasPrefix(name+".", ignored+".") || strings.HasPrefix(ignored, name+".")
		})
		if v := in.Attribute(name); v != nil && !isIgnored {
			values[name] = v
		}
	}
	return values
}
