package terraform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// clusterOf returns the term for a cloud cluster. That is its name, unless the tree shows several
// clusters of that name, as when each environment calls its own "main". made is true when the unit
// creates the cluster.
func (d *declarer) clusterOf(key graph.Key, made bool) graph.Term {
	if !key.Name.IsLiteral() {
		return clusterByName(key, made)
	}
	ev := d.ev
	key.Kind = clusterClass
	environment := convention.EnvironmentIn(ev.home + "/" + d.ctx.Unit.Variant + "/" + ev.settings.Environment)
	topic := "cloud cluster " + key.Name.Text
	facts := value.NewMap().With(value.NewString(environment), "environment").With(value.NewBool(made), "made")
	d.ctx.Publish(topic, load.Object{Edge: &graph.Edge{Key: key}, Body: facts})
	all := d.ctx.Lookup(topic)
	nearby := slices.DeleteFunc(slices.Clone(all), func(other load.Published) bool {
		return other.Body.Get("environment").Text() != environment
	})
	switch {
	case !hasNamesakes(all):
		return key.Name
	case environment != "" && !hasNamesakes(nearby):
		return graph.Symbol(topic + " in " + environment)
	default:
		return graph.Symbol(key.ID())
	}
}

// hasNamesakes reports whether the clusters of one name are in different scopes, or in scopes that are
// not proven equal while two units create one or their environments differ.
func hasNamesakes(clusters []load.Published) bool {
	var account, region, environment, made, scope variety
	for _, cluster := range clusters {
		key, named := cluster.Key, cluster.Body.Get("environment").Text()
		account.note(key.Account.Text, key.Account.IsLiteral())
		region.note(key.Region.Text, key.Region.IsLiteral())
		environment.note(named, named != "")
		made.note(key.Account.Text+" "+key.Region.Text, cluster.Body.Get("made").IsTrue())
		scope.note(key.Account.Text+" "+key.Region.Text, true)
	}
	return account.several || region.several || made.several || scope.several && environment.several
}

// A variety tells whether the texts that count are all the same.
type variety struct {
	first   string
	several bool
}

func (v *variety) note(text string, counts bool) {
	if counts {
		v.first = cmp.Or(v.first, text)
		v.several = v.several || text != v.first
	}
}

// firstCloudProvider returns the root's first configuration of a cloud without an alias. For a root
// that has none, it returns one that proves nothing.
func (ev *evaluator) firstCloudProvider() *provider {
	for _, block := range ev.root.config.Providers {
		if p := ev.root.provider(providerRef{address: block.Address}); !strings.Contains(block.Address, ".") &&
			p.isCloud() {
			return p
		}
	}
	return ev.root.provider(providerRef{address: builtInProvider})
}

// clusterByName is clusterOf for an evaluator that sees no other unit's clusters.
func clusterByName(key graph.Key, _ bool) graph.Term {
	if key.Name.IsLiteral() {
		return key.Name
	}
	return graph.Symbol("cluster " + key.Name.Text + " in " + key.Account.Text + " " + key.Region.Text)
}
