package terraform

import (
	"slices"

	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
)

// withCompanions makes references of the ids that the provider computes inside a block, as it does
// vpc_config[0].cluster_security_group_id of an EKS cluster. All else in the block stays as it is.
func (in *instance) withCompanions(block string, v *lang.Value) *lang.Value {
	ids := in.cloudResource().Type.CompanionsIn(block)
	if len(ids) == 0 || !v.IsUnknown() && len(v.Items()) == 0 {
		return v
	}
	first := v.Get("0")
	get := func(key string) *lang.Value {
		if slices.Contains(ids, key) {
			return in.computed(block + "." + key)
		}
		return first.Get(key)
	}
	names := func() []string { return slices.Concat(first.Keys(), ids) }
	return lang.List(lang.Lazy(lang.Object{Get: get, Names: names, Open: true}))
}
