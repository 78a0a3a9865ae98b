// Package patch applies the patches and transforms of a Composition, in the spelling of the classic
// resources mode and in that of function-patch-and-transform.
package patch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/internal/value"
)

// A Scene holds the objects that patches read and write.
type Scene struct {
	Composite, Environment, Resource *value.Value
	// Observe returns a field of the resource as it will be once it exists. It is nil before then.
	Observe func(Path) *value.Value
	// Origin is unique in the graph, and names the values that cannot be worked out.
	Origin string

	// Problems names the patches that Crossplane could not apply, without quoting any value.
	Problems []string
	// Missing is the source of a required patch that has none, for want of which the resource is withheld.
	Missing string

	applied int
}

// Apply applies the patches of one resource. sets is the list of patch sets that they may name.
func (s *Scene) Apply(patches, sets *value.Value) {
	for _, patch := range patches.Items() {
		if patch.Get("type").Text() != "PatchSet" {
			s.apply(patch, typeOf(patch))
			continue
		}
		name := patch.Get("patchSetName").Text()
		i := slices.IndexFunc(sets.Items(), func(set *value.Value) bool { return set.Get("name").Text() == name })
		if i < 0 {
			s.Problems = append(s.Problems, "there is no patch set "+name)
			continue
		}
		s.Apply(sets.Items()[i].Get("patches"), nil)
	}
}

// ApplyToEnvironment applies the patches between the composite and the environment.
func (s *Scene) ApplyToEnvironment(patches *value.Value) {
	// In these, the environment takes the resource's part, and may be named from either side.
	sides := strings.NewReplacer("ToEnvironment", "FromComposite", "FromEnvironment", "ToComposite")
	s.Resource = s.Environment
	s.Observe = func(path Path) *value.Value { return path.Get(s.Resource) }
	for _, patch := range patches.Items() {
		s.apply(patch, sides.Replace(typeOf(patch)))
	}
	s.Environment = s.Resource
}

func typeOf(patch *value.Value) string {
	return cmp.Or(patch.Get("type").Text(), "FromCompositeFieldPath")
}

// ends returns how a type of patch reads, and what it writes. read is nil when there is nothing to read yet.
func (s *Scene) ends(kind string) (read func(Path) *value.Value, target **value.Value) {
	switch strings.TrimSuffix(strings.TrimPrefix(kind, "Combine"), "FieldPath") {
	case "FromComposite":
		return func(path Path) *value.Value { return path.Get(s.Composite) }, &s.Resource
	case "FromEnvironment":
		return func(path Path) *value.Value { return path.Get(s.Environment) }, &s.Resource
	case "ToComposite":
		return s.Observe, &s.Composite
	case "ToEnvironment":
		return s.Observe, &s.Environment
	default:
		s.Problems = append(s.Problems, "there is no patch type "+kind)
		return nil, nil
	}
}

func (s *Scene) apply(patch *value.Value, kind string) {
	s.applied++
	read, target := s.ends(kind)
	if read == nil {
		return
	}
	to, ok := s.parse(patch.Get("toFieldPath").Or(patch.Get("fromFieldPath")))
	if !ok {
		return
	}
	inputs, missing := s.inputs(patch, kind, read)
	if missing != "" && target == &s.Resource && patch.Get("policy", "fromFieldPath").Text() == "Required" {
		s.Missing = cmp.Or(s.Missing, missing)
	}
	if len(inputs) == 0 {
		return
	}
	result := inputs[0]
	if strings.HasPrefix(kind, "Combine") {
		result = s.format(patch.Get("combine", "string", "fmt"), inputs...)
	}
	for _, transform := range patch.Get("transforms").Items() {
		result = s.transform(transform, result)
	}
	*target = to.Update(*target, func(old *value.Value) *value.Value {
		return mergeRuleOf(patch.Get("policy")).merge(old, result)
	})
}

// inputs returns all of a patch's inputs or none, and then the path of the first that is absent.
func (s *Scene) inputs(
	patch *value.Value, kind string, read func(Path) *value.Value,
) (inputs []*value.Value, missing string) {
	sources := []*value.Value{patch}
	if strings.HasPrefix(kind, "Combine") {
		sources = patch.Get("combine", "variables").Items()
	}
	for _, source := range sources {
		from, ok := s.parse(source.Get("fromFieldPath"))
		if !ok {
			return nil, ""
		}
		input := read(from)
		if !input.IsSet() {
			return nil, source.Get("fromFieldPath").Raw()
		}
		inputs = append(inputs, input)
	}
	return inputs, ""
}

func (s *Scene) parse(text *value.Value) (Path, bool) {
	path, ok := ParsePath(text.Raw())
	if !ok {
		s.Problems = append(s.Problems, "a field path is missing or malformed")
	}
	return path, ok
}

// unknown returns a value that equals nothing but itself.
func (s *Scene) unknown() *value.Value {
	s.applied++
	return value.NewString(value.StandIn(s.Origin + " patch " + strconv.Itoa(s.applied)))
}

// A mergeRule says what becomes of the value that a patch writes over.
type mergeRule struct{ merges, keepsOld, appends bool }

func mergeRuleOf(policy *value.Value) mergeRule {
	if options := policy.Get("mergeOptions"); options.IsSet() {
		return mergeRule{true, options.Get("keepMapValues").IsTrue(), options.Get("appendSlice").IsTrue()}
	}
	name := policy.Get("toFieldPath").Text()
	return mergeRule{
		name != "" && name != "Replace", strings.HasPrefix(name, "Merge"), strings.Contains(name, "Append"),
	}
}

func (r mergeRule) merge(old, over *value.Value) *value.Value {
	switch {
	case !r.merges || !old.IsSet():
		return over
	case r.appends && old.Kind() == value.List:
		return appendNew(old, over)
	case old.Kind() == value.Map && over.Kind() == value.Map && !over.IsOpen():
		for key, item := range over.Fields() {
			old = old.With(r.merge(old.Get(key), item), key)
		}
		return old
	case r.keepsOld:
		return over.Merge(old)
	default:
		return old.Merge(over)
	}
}

func appendNew(list, more *value.Value) *value.Value {
	items, held := slices.Clone(list.Items()), map[string]bool{}
	for _, item := range items {
		held[item.Digest()] = true
	}
	for _, item := range more.Items() {
		if !held[item.Digest()] {
			items = append(items, item)
		}
	}
	if list.IsOpen() || more.IsOpen() {
		return value.NewList(items...).Opened()
	}
	return value.NewList(items...)
}
