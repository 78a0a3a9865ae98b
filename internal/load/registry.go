package load

import (
	"crypto/sha256"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/value"
)

// Published is an applied object that other units can look up, such as a Flux source or a Composition.
type Published struct {
	Topic string
	Key   graph.Key
	Body  *value.Value
	// Locations leads from the object up to its unit.
	Locations []graph.Location
	// Source is the folder of the unit that applied the object.
	Source string

	digest string
	// whole is set instead of the exported fields, Topic aside, for an object that came from the store.
	whole func() Published
}

// A Registry holds the published objects of all loaded units, by topic. It does not change while units load.
type Registry struct {
	topics map[string]*topic
}

type topic struct {
	// The objects lie in results, and are summed up only when someone asks.
	published []*Published
	once      sync.Once
	sum       [sha256.Size]byte
}

// version is zero for a topic without objects.
func (t *topic) version() [sha256.Size]byte {
	t.once.Do(func() {
		for _, found := range t.published {
			t.sum = sha256.Sum256(append(t.sum[:], found.digest...))
		}
	})
	return t.sum
}

// NewRegistry gathers the published objects of results, in their order.
func NewRegistry(results []*Result) *Registry {
	registry := &Registry{topics: map[string]*topic{}}
	for _, result := range results {
		for i := range result.published {
			found := &result.published[i]
			held := registry.topics[found.Topic]
			if held == nil {
				held = &topic{}
				registry.topics[found.Topic] = held
			}
			held.published = append(held.published, found)
		}
	}
	return registry
}

func (b *Registry) topic(name string) *topic {
	if held := b.topics[name]; held != nil {
		return held
	}
	return &topic{}
}

// Outdates reports whether a lookup of the result would now have another answer.
func (b *Registry) Outdates(result *Result) bool {
	for name, version := range result.lookups {
		if held := b.topic(name); held.version() != version && (version != anyPublished || len(held.published) == 0) {
			return true
		}
	}
	return false
}

// Publish offers an object to other units under a topic.
func (c *Context) Publish(topic string, object Object) {
	found := Published{
		Topic: topic, Key: object.Edge.Key, Body: object.Body, Locations: object.Edge.Locations, Source: c.Unit.Path,
	}
	found.digest = Digest(found)
	c.result.published = append(c.result.published, found)
}

// Lookup returns what has been published under a topic so far, in a fixed order. When that changes,
// the unit is loaded again, so a topic should be as narrow as the question.
func (c *Context) Lookup(name string) []Published {
	held := c.registry.topic(name)
	c.recordLookup(name, held.version())
	published := make([]Published, len(held.published))
	for i, found := range held.published {
		published[i] = *found
		if found.whole != nil {
			published[i] = found.whole()
		}
	}
	return published
}

// anyPublished is the version of a topic for a unit that only asked whether it has any objects.
var anyPublished = [sha256.Size]byte{1}

// HasPublished reports whether anything has been published under a topic. Unlike Lookup, it does not
// make the unit load again when more follows.
func (c *Context) HasPublished(name string) bool {
	var version [sha256.Size]byte
	if len(c.registry.topic(name).published) > 0 {
		version = anyPublished
	}
	if _, recorded := c.result.lookups[name]; !recorded {
		c.recordLookup(name, version)
	}
	return version == anyPublished
}

func (c *Context) recordLookup(name string, version [sha256.Size]byte) {
	if c.result.lookups == nil {
		c.result.lookups = map[string][sha256.Size]byte{}
	}
	c.result.lookups[name] = version
}
