package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/value"
)

// callOnScope serves the functions that name scopes and resources.
func (s *scope) callOnScope(name string, args []*value.Value) (*value.Value, bool) {
	target := s.target
	switch name {
	case "resourcegroup":
		return describe(placed(target, args), "name"), true
	case "subscription":
		target = ID{Subscription: target.Subscription}
		if len(args) > 0 {
			target.Subscription = funcs.Spelling(args[0])
		}
		return describe(target, "subscriptionId"), true
	case "managementgroup":
		if len(args) > 0 {
			target = managementGroupID(funcs.Spelling(args[0]))
		}
		return describe(target, "name"), true
	case "tenant":
		tenant := value.Field{Key: "tenantId", Value: s.unknown("tenant")}
		return value.NewMap(value.Field{Key: "id", Value: value.NewString("/")}, tenant).Opened(), true
	case "deployment":
		return s.describeDeployment(), true
	case "environment", "deployer", "providers", "pickzones", "roledefinitions", "tologicalzone", "tologicalzones",
		"tophysicalzone", "tophysicalzones":
		return funcs.Derive(name, append(args, s.unknown("cloud"))...), true
	case "resourceid", "subscriptionresourceid", "tenantresourceid", "managementgroupresourceid", "extensionresourceid":
		return s.resourceID(name, args), true
	case "reference", "resourceinfo", "references", "listoutputswithsecurevalues":
		return s.reference(name, args), true
	default:
		return value.NewSecret(), strings.HasPrefix(name, "list")
	}
}

// placed applies the optional arguments [SUBSCRIPTION,] GROUP.
func placed(target ID, args []*value.Value) ID {
	if len(args) > 0 {
		target = ID{Subscription: target.Subscription, Group: funcs.Spelling(args[len(args)-1])}
	}
	if len(args) > 1 {
		target.Subscription = funcs.Spelling(args[0])
	}
	return target
}

func describe(id ID, nameKey string) *value.Value {
	return value.NewMap(
		value.Field{Key: "id", Value: id.value()}, value.Field{Key: nameKey, Value: value.NewString(id.Last().Name)},
	).Opened()
}

func (d *deployment) describeDeployment() *value.Value {
	own := d.unknown(d.prefix() + "deployment")
	name := own
	if d.caller != nil {
		name = d.caller.Property("name").Or(own)
	}
	return value.NewMap(value.Field{Key: "name", Value: name}, value.Field{Key: "id", Value: own}).Opened()
}

// resourceID serves the functions that take a scope, a type and names.
func (s *scope) resourceID(function string, args []*value.Value) *value.Value {
	at := slices.IndexFunc(args, func(arg *value.Value) bool {
		namespace, _, typed := strings.Cut(arg.Raw(), "/")
		return typed && strings.Contains(namespace, ".") && !funcs.IsUnknown(arg)
	})
	if function == "extensionresourceid" {
		at = min(1, len(args)-1)
	}
	unknown := funcs.Derive(function, append(slices.Clip(args), s.target.value())...)
	if at < 0 || at == len(args)-1 || unknown.IsSecret() || !strings.Contains(strings.Trim(args[at].Raw(), "/"), "/") {
		return unknown
	}
	before, kind := args[:at], strings.Trim(args[at].Raw(), "/")
	base := s.target
	switch function {
	case "resourceid":
		base = placed(ID{Subscription: base.Subscription, Group: base.Group}, before)
	case "subscriptionresourceid":
		base = ID{Subscription: funcs.Spelling(argument(before, 0).Or(value.NewString(base.Subscription)))}
	case "tenantresourceid":
		base = ID{}
	case "managementgroupresourceid":
		if at > 0 {
			base = managementGroupID(funcs.Spelling(before[0]))
		}
	default:
		base = s.scopeOf(argument(before, 0), base)
	}
	names := strings.Join(lists.Map(args[at+1:], funcs.Spelling), "/")
	return s.bounded(base.below(kind, splitName(value.NewString(names), strings.Count(kind, "/"))).value())
}

// scopeOf reads a resource, the result of a function such as resourceGroup, or an id, which may be relative to base.
func (ev *Evaluator) scopeOf(v *value.Value, base ID) ID {
	if h, ok := ev.handles[funcs.Origin(v)]; ok {
		return h.instance.ID()
	}
	if id, ok := base.resolve(v.Get("id").Raw() + v.Raw()); ok {
		return id
	}
	return unknownScope(v)
}

// reference serves the functions by which JSON reads a resource's state.
func (s *scope) reference(function string, args []*value.Value) *value.Value {
	named := argument(args, 0)
	found := s.symbolic(named.Raw())
	if found == nil {
		found = s.nestedDeployment(funcs.Spelling(named))
	}
	whole := function == "resourceinfo" || strings.EqualFold(argument(args, max(1, len(args)-1)).Raw(), "full")
	switch {
	case function == "listoutputswithsecurevalues":
		return value.NewSecret()
	case found == nil && whole:
		return funcs.Derive("reference", funcs.Call("tolower", named), s.target.value())
	case found == nil && strings.HasPrefix(named.Raw(), "/"):
		return stateOf(named, "properties")
	case found == nil:
		return funcs.Derive("properties", funcs.Call("tolower", named), s.target.value())
	case whole:
		return found
	case found.Kind() == value.List:
		properties := lists.Map(found.Items(), func(item *value.Value) *value.Value {
			return s.selectFrom(item, value.NewString("properties"))
		})
		return funcs.NewList(properties, funcs.IsOpen(found))
	default:
		return s.selectFrom(found, value.NewString("properties"))
	}
}

// stateOf stands for something that Azure knows about a resource.
func stateOf(id *value.Value, property string) *value.Value {
	return funcs.Derive(property, funcs.Call("tolower", id))
}

// symbolic returns the resource that language version 2.0 calls NAME or NAME[INDEX], or nil.
func (d *deployment) symbolic(name string) *value.Value {
	symbol, index, indexed := strings.Cut(strings.TrimSuffix(name, "]"), "[")
	r := d.bySymbol[symbol]
	if r == nil || symbol == "" {
		return nil
	}
	all := d.expand(r, nil).value
	if !indexed {
		return all
	}
	i, err := strconv.Atoi(index)
	if err != nil {
		return nil
	}
	return funcs.Select(all, funcs.NewInt(i))
}

// nestedDeployment returns the only nested deployment that a name or an id leads to, or nil.
func (d *deployment) nestedDeployment(text string) *value.Value {
	id, isID := d.target.resolve(text)
	if isID && !strings.HasSuffix(strings.ToLower(id.Last().Type), "/deployments") {
		return nil
	}
	if d.byName == nil {
		d.byName = map[string][]*Instance{}
		for _, r := range d.template.Resources {
			if r.Module == nil {
				continue
			}
			for _, in := range d.expand(r, nil).instances {
				name := strings.ToLower(funcs.Spelling(in.Property("name")))
				d.byName[name] = append(d.byName[name], in)
			}
		}
	}
	found := d.byName[strings.ToLower(text[strings.LastIndex(text, "/")+1:])]
	if len(found) > 1 {
		found = lists.Filter(found, func(in *Instance) bool {
			return in.isOn() && (!isID || strings.EqualFold(in.placement().String(), id.Above().String()))
		})
	}
	if len(found) != 1 {
		return nil
	}
	return found[0].self
}
