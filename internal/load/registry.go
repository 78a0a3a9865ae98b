package load

import (
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
)

// Published is an applied object that other units can look up, such as a Flux source or a Composition.
type Published struct {
	Key  graph.Key
	Body *value.Value
	// Locations leads from the object up to its unit.
	Locations []graph.Location
	// Source is the folder of the unit that applied the object.
	Source string
}

// An offer stands for a published object.
type offer struct{ Topic, Digest string }

// A publication is one offer of a result.
type publication struct {
	result *Result
	index  int
}

func (p publication) digest() string { return p.result.offers[p.index].Digest }

func (p publication) object() Published {
	if p.result.again != nil {
		return p.result.again().published[p.index]
	}
	return p.result.published[p.index]
}

// A Registry holds the published objects of all loaded units, by topic. It does not change while units load.
type Registry struct {
	publishers []*Result
	topics     map[string]*topic
	indexOnce  sync.Once
}

type topic struct {
	// The objects lie in results, and are summed up only when someone asks.
	published []publication
	once      sync.Once
	sum       string
	indexOnce sync.Once
	index     any
}

// A lookup is a topic with the version that a unit saw.
type lookup struct{ Topic, Version string }

// version is empty for a topic without objects.
func (t *topic) version() string {
	if len(t.published) == 0 {
		return ""
	}
	t.once.Do(func() {
		t.sum = cache.Key(lists.Map(t.published, publication.digest))
	})
	return t.sum
}

// NewRegistry gathers the published objects of results, in their order.
func NewRegistry(results []*Result) *Registry {
	return (&Registry{}).With(results)
}

// With is NewRegistry, and returns the same registry when the same results publish. Most waves change none.
func (b *Registry) With(results []*Result) *Registry {
	publishers := lists.Filter(results, func(result *Result) bool { return len(result.offers) > 0 })
	if slices.Equal(publishers, b.publishers) {
		return b
	}
	return &Registry{publishers: publishers}
}

// index is put off until a unit looks something up, as none does in many waves.
func (b *Registry) index() map[string]*topic {
	b.indexOnce.Do(func() {
		count := 0
		for _, result := range b.publishers {
			count += len(result.offers)
		}
		b.topics = make(map[string]*topic, count)
		for _, result := range b.publishers {
			for i, offered := range result.offers {
				held := b.topics[offered.Topic]
				if held == nil {
					held = &topic{}
					b.topics[offered.Topic] = held
				}
				held.published = append(held.published, publication{result, i})
			}
		}
	})
	return b.topics
}

func (b *Registry) topic(name string) *topic {
	if held := b.index()[name]; held != nil {
		return held
	}
	return &topic{}
}

// Outdates reports whether a lookup of the result would now have another answer.
func (b *Registry) Outdates(result *Result) bool { return b.outdates(result.lookups) }

func (b *Registry) outdates(lookups []lookup) bool {
	return slices.ContainsFunc(lookups, func(l lookup) bool {
		held := b.index()[l.Topic]
		if held == nil {
			return l.Version != ""
		}
		return l.Version != anyPublished && held.version() != l.Version
	})
}

// Publish offers an object to other units under a topic.
func (c *Context) Publish(topic string, object Object) {
	found := Published{Key: object.Edge.Key, Body: object.Body, Locations: object.Edge.Locations, Source: c.Unit.Path}
	c.result.offers = append(c.result.offers, offer{topic, Digest(found)})
	c.result.published = append(c.result.published, found)
}

// Lookup returns what has been published under a topic so far, in a fixed order. When that changes,
// the unit is loaded again, so a topic should be as narrow as the question.
func (c *Context) Lookup(name string) []Published {
	held := c.registry.topic(name)
	c.recordLookup(name, held.version())
	return held.objects()
}

// LookupIndex is Lookup for a topic that many units search. They share what build makes of its objects, so
// each topic has one such function, and nobody modifies the result.
func LookupIndex[I any](c *Context, name string, build func([]Published) I) I {
	held := c.registry.topic(name)
	c.recordLookup(name, held.version())
	held.indexOnce.Do(func() { held.index = build(held.objects()) })
	return held.index.(I)
}

func (t *topic) objects() []Published { return lists.Map(t.published, publication.object) }

// anyPublished is the version of a topic for a unit that only asked whether it has any objects.
const anyPublished = "any"

// HasPublished reports whether anything has been published under a topic. Unlike Lookup, it does not
// make the unit load again when more follows.
func (c *Context) HasPublished(name string) bool {
	version := ""
	if len(c.registry.topic(name).published) > 0 {
		version = anyPublished
	}
	if _, recorded := c.lookedUp[name]; !recorded {
		c.recordLookup(name, version)
	}
	return version == anyPublished
}

func (c *Context) recordLookup(name, version string) {
	if i, recorded := c.lookedUp[name]; recorded {
		c.result.lookups[i].Version = version
		return
	}
	if c.lookedUp == nil {
		c.lookedUp = map[string]int{}
	}
	c.lookedUp[name], c.result.lookups = len(c.result.lookups), append(c.result.lookups, lookup{name, version})
}
