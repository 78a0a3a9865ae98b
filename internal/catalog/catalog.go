// Package catalog holds every table of facts: about resource types, Kubernetes kinds, controllers and
// engines. The tables lie under data, and each is decoded when it is first asked for.
package catalog

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// A Catalog answers questions about resource types. It is safe for concurrent use.
type Catalog struct {
	own   factSet
	types sync.Map // name → *Type
	kinds sync.Map // GROUP/Kind → *ObjectKind
}

// New returns the embedded catalogue with the configuration's own types laid over it.
func New(own map[string]TypeFacts) *Catalog {
	catalog := &Catalog{}
	for _, key := range keysInOrder(own) {
		catalog.own.add(key, func() *TypeFacts { return new(own[key]) })
	}
	return catalog
}

func keysInOrder(entries map[string]TypeFacts) []string {
	return slices.SortedFunc(maps.Keys(entries), func(a, b string) int {
		return cmp.Or(entries[a].Line-entries[b].Line, cmp.Compare(a, b))
	})
}

// A factSet holds entries by exact name, and entries whose name is a pattern.
type factSet struct {
	exact    map[string][]func() *TypeFacts
	patterns []patternFacts
}

type patternFacts struct {
	pattern string
	facts   func() *TypeFacts
}

// factsFor puts what the pattern's * matches in place of a * in the parent's type.
func (p patternFacts) factsFor(name string) TypeFacts {
	facts := *p.facts()
	if facts.Parent != nil {
		head, tail, _ := strings.Cut(p.pattern, "*")
		parent := *facts.Parent
		parent.Type = strings.Replace(parent.Type, "*", strings.TrimSuffix(strings.TrimPrefix(name, head), tail), 1)
		facts.Parent = &parent
	}
	return facts
}

// add takes an entry whose key is a comma-separated list of names and patterns.
func (s *factSet) add(key string, facts func() *TypeFacts) {
	if s.exact == nil {
		s.exact = map[string][]func() *TypeFacts{}
	}
	for name := range strings.SplitSeq(key, ",") {
		name = strings.TrimSpace(name)
		if strings.Contains(name, "*") {
			s.patterns = append(s.patterns, patternFacts{name, facts})
		} else {
			s.exact[name] = append(s.exact[name], facts)
		}
	}
}

// amend applies patterns first, so that an exact entry has the last word.
func (s *factSet) amend(name string, facts *TypeFacts) {
	for _, entry := range s.patterns {
		if wildcard.Match(entry.pattern, name) {
			facts.amend(entry.factsFor(name))
		}
	}
	for _, entry := range s.exact[name] {
		facts.amend(*entry())
	}
}

func (s *factSet) classes() []string {
	var classes []string
	for _, entry := range s.patterns {
		classes = append(classes, entry.facts().Classes...)
	}
	for _, entries := range s.exact {
		for _, entry := range entries {
			classes = append(classes, entry().Classes...)
		}
	}
	return classes
}

// Type returns the facts about a Terraform type. A type that nothing describes has an assigned
// identity and takes no labels.
func (c *Catalog) Type(name string) *Type {
	if known, ok := c.types.Load(name); ok {
		return known.(*Type)
	}
	known, _ := c.types.LoadOrStore(name, c.describe(name))
	return known.(*Type)
}

// Translate returns the type that a dialect calls name, or nil.
func (c *Catalog) Translate(dialect Dialect, name string) *Type {
	if kind, ok := dialectIndexes[dialect]()[strings.ToLower(name)]; ok {
		return c.Type(kind)
	}
	return nil
}

// ClassNames returns the names of all classes, sorted.
func (c *Catalog) ClassNames() []string {
	classes := slices.Concat(curatedClasses(), c.own.classes(), kubernetesClasses())
	slices.Sort(classes)
	return slices.Compact(classes)
}

// Check returns what is wrong with a configuration's own types.
func Check(own map[string]TypeFacts) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(own)) {
		errs = append(errs, own[name].check())
	}
	return errors.Join(errs...)
}

func (f TypeFacts) check() error {
	var errs []error
	require := func(holds bool, complaint string) {
		if !holds {
			errs = append(errs, f.Errorf("%s", complaint))
		}
	}
	if f.Scope != "" {
		errs = append(errs, f.CheckChoice("scope", f.Scope, []string{
			ScopeGlobal, ScopeAccount, ScopeRegion, ScopeResourceGroup, ScopeParent,
		}))
	}
	require(f.Identity == nil || !f.Assigned, "a type has an identity or is assigned, not both")
	require(f.Identity == nil || f.Name == "" || slices.Contains(f.Identity, f.Name),
		"name must be one of the attributes of identity")
	for _, guard := range f.Guards {
		require(guard.Attribute != "" && len(guard.Closed) > 0, "a guard needs attribute and closed")
	}
	for _, attribute := range slices.Sorted(maps.Keys(f.ReplaceWhen)) {
		require(lists.All(f.ReplaceWhen[attribute], isEdit), "an edit of replace-when is grows, shrinks or OLD>NEW")
	}
	for _, write := range f.Writes {
		require(write.Field != "", "an entry of writes needs field")
	}
	for _, collection := range f.Sets {
		require(collection.Field != "", "an entry of sets needs field")
	}
	return errors.Join(errs...)
}
