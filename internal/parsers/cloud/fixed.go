package cloud

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// fixed returns the arguments whose change can replace the resource.
func (r *Resource) fixed(reader *load.Reader) graph.Arguments {
	fixed := r.arguments(r.Type.Fixed, "", r.stated)
	if name := r.Type.Columns; name != "" && !r.ignores(name) {
		fixed[name] = graph.Argument{Columns: load.Get(reader, columnsIn(r.stated(name).Text()))}
	}
	if r.Triggers != nil {
		always := &catalog.Argument{Transitions: []catalog.Transition{{From: []string{"*"}, To: []string{"*"}}}}
		for name, v := range r.Triggers() {
			trigger := r.argument(always, v)
			trigger.Trigger = true
			fixed[name] = trigger
		}
	}
	return fixed
}

// nameGroup keeps the resource group in words, since locks find a resource whose name is global by it.
func (r *Resource) nameGroup(fixed graph.Arguments) {
	for _, name := range r.Type.Provider.ResourceGroup {
		if text := r.stated(name).Text(); text != "" {
			group := fixed[name]
			group.Text = r.literal(text).Text
			fixed[name] = group
		}
	}
}

// arguments reads the resource, or one block in it whose arguments' names begin with prefix.
func (r *Resource) arguments(all []*catalog.Argument, prefix string, get func(string) *value.Value) graph.Arguments {
	arguments := graph.Arguments{}
	for _, facts := range all {
		name := strings.TrimPrefix(facts.Name, prefix)
		if r.ignores(facts.Name) || !facts.Block && r.ignoresPartOf(facts.Name) ||
			slices.ContainsFunc(r.Type.InPlaceWhen[facts.Name], r.switchesOn) {
			arguments[name] = graph.Argument{}
			continue
		}
		v, implied := get(name), r.impliedValue(facts.Name)
		var argument graph.Argument
		switch {
		case isUnset(v) && implied == nil:
			continue
		case isUnset(v):
			argument = r.argument(facts, implied)
			argument.Implied = true
		case facts.Block:
			argument = r.block(facts, v)
		default:
			argument = r.argument(facts, v)
		}
		if implied != nil {
			argument.Added = graph.Updates // the two values are compared instead
		}
		// A provider plans its own default, but keeps the region or project that a resource has.
		if implied != nil && !facts.Computed && !r.inherits(facts.Name) {
			argument.Removed = graph.Replaces
		}
		arguments[name] = argument
	}
	return arguments
}

func isUnset(v *value.Value) bool {
	return v.Or(nil) == nil || (v.Kind() == value.List || v.Kind() == value.Map) && v.Len() == 0 && !v.IsOpen()
}

func (r *Resource) ignoresPartOf(attribute string) bool {
	return slices.ContainsFunc(r.Ignored, func(ignored string) bool {
		return strings.HasPrefix(ignored, attribute+".")
	})
}

// impliedValue returns what the provider's configuration or the written catalogue gives an argument that is not set.
func (r *Resource) impliedValue(name string) *value.Value {
	if r.inherits(name) {
		return r.ProviderSetting(name).Or(value.NewUnknown(""))
	}
	if text, listed := r.Type.Defaults[name]; listed {
		return value.NewString(text)
	}
	return nil
}

func (r *Resource) inherits(name string) bool {
	return r.ProviderSetting != nil && slices.Contains(r.Type.Provider.Inherited, name)
}

func (r *Resource) scopeSource(attribute string) graph.ScopeSource {
	switch {
	case !r.inherits(attribute) || r.stated(attribute) != nil:
		return graph.FromDeclaration
	case r.ProviderMajor < r.Type.Provider.KeptSince:
		return graph.FromProvider
	default:
		return graph.FromState
	}
}

func (r *Resource) block(facts *catalog.Argument, v *value.Value) graph.Argument {
	items := itemsOf(v)
	if v.Kind() != value.Map && v.IsOpen() || slices.ContainsFunc(items, (*value.Value).IsUnknown) {
		return graph.Argument{}
	}
	block := graph.Argument{
		Unordered: facts.Unordered, Grows: facts.Grows, Shrinks: facts.Shrinks, Size: []int{len(items)},
	}
	block.Added, block.Removed = presence(facts, anyValue)
	for _, item := range items {
		inner := r.arguments(facts.Inner, facts.Name+".", func(name string) *value.Value {
			if field := item.Get(name); field != nil {
				return field
			}
			return camelField(item, name)
		})
		block.Blocks = append(block.Blocks, inner)
		for _, argument := range inner {
			block.Added = max(block.Added, argument.Added)
			if !argument.Implied {
				block.Removed = max(block.Removed, argument.Removed)
			}
		}
	}
	if facts.Computed {
		block.Added, block.Removed = min(block.Added, graph.MayReplace), graph.Updates
	}
	return block
}

// anyValue stands for a value that only the pattern * matches.
const anyValue = "\x00"

func matchesAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return pattern == text || text != "" && wildcard.Match(pattern, text)
	})
}

// presence returns the effects of setting an argument to a value, and of taking that away.
func presence(facts *catalog.Argument, text string) (added, removed graph.Effect) {
	// Providers do not tell an argument that is not set from its default, or from zero if it has none.
	if strings.EqualFold(text, facts.Default) || text == "0" && facts.Default == "" {
		return graph.Updates, graph.Updates
	}
	for _, t := range facts.Transitions {
		if matchesAny(t.From, "") && matchesAny(t.To, text) {
			added = graph.Replaces
		}
		if matchesAny(t.From, text) && matchesAny(t.To, "") {
			removed = graph.Replaces
		}
	}
	if facts.Computed {
		return min(added, graph.MayReplace), graph.Updates
	}
	return added, removed
}

func (r *Resource) argument(facts *catalog.Argument, v *value.Value) graph.Argument {
	c := canonical{Resource: r, facts: facts}
	whole, known := c.spell(v)
	text, isScalar := v.Known()
	if !known && v.Len() == 0 {
		return graph.Argument{} // it may be null or empty
	}
	form := anyValue
	if text != "" {
		form = strings.ToLower(whole)
	}
	var argument graph.Argument
	argument.Added, argument.Removed = presence(facts, form)
	if !known || facts.Secret || r.isCredential(facts.Name) {
		return argument
	}
	argument.Digest, argument.Refs, argument.Literals = graph.DigestOf(whole), c.refs, c.literals
	if isScalar {
		segments := strings.Split(whole, "/")
		argument.Depth, argument.Last = len(segments), graph.DigestOf(segments[len(segments)-1])
	}
	for i, t := range facts.Transitions {
		if matchesAny(t.From, form) {
			argument.From |= 1 << i
		}
		if matchesAny(t.To, form) {
			argument.To |= 1 << i
		}
	}
	if facts.Grows || facts.Shrinks {
		argument.Grows, argument.Shrinks, argument.Size = facts.Grows, facts.Shrinks, numbersIn(text)
		if v.Kind() == value.List {
			argument.Size = []int{v.Len()}
		}
	}
	return argument
}

var digits = regexp.MustCompile(`\d+`)

func numbersIn(text string) []int {
	var numbers []int
	for _, word := range digits.FindAllString(text, -1) {
		number, _ := strconv.Atoi(word) // too large a one becomes the largest
		numbers = append(numbers, number)
	}
	return numbers
}
