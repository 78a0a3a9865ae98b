package terraform

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/parsers/cloud"
	"github.com/ownlint/ownlint/internal/parsers/terraform/config"
	"github.com/ownlint/ownlint/internal/parsers/terraform/kuberes"
	"github.com/ownlint/ownlint/internal/parsers/terraform/lang"
	"github.com/ownlint/ownlint/internal/value"
)

// An instance is one instance of a resource, a data source or a module call.
type instance struct {
	module  *module
	block   *config.Block
	address string
	// key is nil, and index empty, for a block without count or for_each.
	key   *lang.Value
	index string
	env   *lang.Env
	// doubtful is true when the block's own repetition is in doubt, and maybe also when a caller's is.
	doubtful, maybe bool
	when            []graph.Condition
	// assumed is true when its own repetition, or a caller's, rests on an assumption.
	assumed bool

	slots       slots
	ownType     *catalog.Type
	ownOrigin   string
	object      *lang.Value
	resource    *cloud.Resource
	identity    *graph.Key
	identifying bool
	// presumed is true when the identity rests on an assumption.
	presumed bool
	callee   *callee
}

func (in *instance) origin() string {
	if in.ownOrigin == "" {
		in.ownOrigin = in.module.ev.origin(in.address)
	}
	return in.ownOrigin
}

func (in *instance) facts() *catalog.Type {
	if in.ownType == nil {
		in.ownType = in.module.ev.Catalog().Type(in.block.Type)
	}
	return in.ownType
}

// metaArguments are the settings that are the engine's, not the provider's.
var metaArguments = []string{"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"}

// setting returns what the block sets, or nil.
func (in *instance) setting(name string) *lang.Value {
	body := in.block.Body
	if !lang.Sets(body, name) || slices.Contains(metaArguments, name) {
		return nil
	}
	v := in.once(memoName{".", name}, func() *lang.Value {
		v := in.env.Setting(body, name)
		switch {
		case v == nil:
			return lang.Null
		case in.holdsCredential(name) && !v.IsList() && !isReference(v):
			return v.Concealed()
		default:
			return v
		}
	})
	if v.IsNull() {
		return nil
	}
	return v
}

// holdsCredential leaves out what only sounds like one, such as the creation_token that names a file system.
func (in *instance) holdsCredential(name string) bool {
	return convention.IsCredential(name) && !slices.Contains(in.facts().Identity, name)
}

// isReference tells the name of a stored secret from its content.
func isReference(v *lang.Value) bool {
	_, names := v.Export("").Ref()
	return names
}

// Attribute implements cloud.Attributes.
func (in *instance) Attribute(name string) *value.Value {
	setting, within, nested := strings.Cut(name, ".")
	var written *value.Value
	if v := in.setting(setting); v != nil {
		if nested {
			v = v.Field(strings.Split(within, ".")...)
		}
		if !v.IsNull() {
			if v.IsOpen() && in.holdsLabels(name) {
				v = v.Widest()
			}
			written = in.export(name, in.module.ev.run.Copying(v, in.block.At))
		}
	}
	return in.imported(name, in.refined(name, written))
}

func (in *instance) holdsLabels(name string) bool {
	return in.block.Mode == config.Managed && name == in.facts().Tags
}

// value returns the instance as expressions see it.
func (in *instance) value() *lang.Value {
	switch {
	case in.object != nil:
	case in.block.Mode == config.Call:
		in.object = in.called().outputs(in)
	default:
		in.object = lang.Lazy(lang.Object{Get: in.attribute, Names: in.attributeNames, Open: true}).Named(in.origin())
	}
	return in.object
}

// identifiers are the attributes that are never null or empty once a resource exists.
var identifiers = []string{"id", "arn", "name", "self_link"}

func (in *instance) attributeNames() []string {
	names := slices.DeleteFunc(lang.SettingNames(in.block.Body), func(name string) bool {
		return slices.Contains(metaArguments, name)
	})
	return slices.Concat(names, identifiers, stateAttributes(in.block.Type))
}

// attribute returns what the block sets or the provider computes. What identifies the resource is a
// reference to it.
func (in *instance) attribute(name string) *lang.Value {
	return in.once(memoName{" ", name}, func() *lang.Value {
		if v := in.derived(name); v != nil {
			return v
		}
		if in.namesCaller(name) {
			return in.provider().unknownCaller()
		}
		if kuberes.Handles(in.block.Type) {
			return in.kubernetesAttribute(name)
		}
		v, named := in.written(name), name == in.cloudResource().Type.Name
		if v != nil && named && !isReference(v) {
			return v.Naming(in.identify()).Filled()
		}
		if v == nil {
			v = in.computed(name)
		}
		if named || slices.Contains(identifiers, name) {
			return v.Filled()
		}
		return in.withCompanions(name, v)
	})
}

func (in *instance) written(name string) *lang.Value {
	v := in.setting(name)
	switch {
	case v == nil:
		return nil
	case in.block.Body.Attributes[name] == nil:
		return v.Attributed()
	case v.IsUnknown() && in.step() != nil:
		return lang.Import(in.Attribute(name))
	default:
		return v
	}
}

func (in *instance) computed(name string) *lang.Value {
	key := in.identify()
	if v := in.ownersName(key, name); v != nil {
		return v.Naming(key)
	}
	exported := in.refined(name, cloud.Exported(in.cloudResource(), key, name))
	if v := lang.Import(exported); !v.IsNull() {
		return v
	}
	return lang.Unknown("")
}

func (in *instance) kubernetesAttribute(name string) *lang.Value {
	if exported := kuberes.Exported(in.module.ev.Catalog(), in.kubernetesResource(), name); exported != nil {
		return lang.Import(exported)
	}
	if v := in.written(name); v != nil {
		return v
	}
	return lang.Unknown("")
}

func (in *instance) identify() graph.Key {
	if in.identity == nil {
		if in.identifying {
			return graph.Key{Kind: in.block.Type, Name: graph.Symbol(in.origin())}
		}
		in.identifying = true
		var key graph.Key
		in.presumed = in.module.ev.run.Assumes(func() {
			key = cloud.Identify(in.module.ev.Catalog(), in.cloudResource())
		})
		in.identity = &key
		if owners := in.module.ev.owners; in.block.Mode == config.Managed && owners[key] == nil {
			owners[key] = in
		}
	}
	if in.presumed {
		in.module.ev.run.Assume()
	}
	return *in.identity
}

func (in *instance) cloudResource() *cloud.Resource {
	if in.resource == nil {
		ev := in.module.ev
		in.resource = &cloud.Resource{
			Type: in.facts(), Attributes: in, Origin: in.origin(), Unit: ev.id,
			Lookup: in.block.Mode == config.Data, Ignored: in.ignoredChanges(), ResetsOmitted: true,
		}
		p := in.provider()
		in.resource.Account, in.resource.Region, in.resource.ID = p.account(), p.region(), in.importID()
		if step := in.step(); step != nil && step.Before.IsSet() {
			in.resource.Before = cloud.Snake{Value: step.Before}
		}
		in.resource.Imported, in.resource.Caller = in.resource.ID != nil, p.caller
		in.resource.ProviderSetting, in.resource.Triggers = p.export, in.triggers
	}
	return in.resource
}

func (in *instance) kubernetesResource() *kuberes.Resource {
	resource := in.provider().kubernetesResource(in.block.Type, in.address, in)
	resource.Lookup, resource.Ignored = in.block.Mode == config.Data, in.ignoredChanges()
	return resource
}

// restsOnAssumption reports whether the instance's identity, or a resource that it writes to, is only known because
// a state read was matched by name.
func (in *instance) restsOnAssumption() bool {
	ev := in.module.ev
	if !slices.ContainsFunc(ev.seen.needs, func(need graph.Dependency) bool { return need.Assumed }) {
		return false
	}
	facts := in.facts()
	return in.assumed || ev.run.Assumes(func() {
		for _, name := range facts.Identity {
			in.Attribute(name)
		}
		if facts.Parent != nil {
			in.Attribute(facts.Parent.Via)
		}
		for _, write := range facts.Writes {
			in.Attribute(write.Via)
		}
	})
}
