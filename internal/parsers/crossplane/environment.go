package crossplane

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/crossplane/patch"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

// loadEnvironment merges the EnvironmentConfigs that a Composition or a step selects.
func (p *pass) loadEnvironment(path patch.Path) {
	settings := path.Get(p.composition.body)
	p.environment = settings.Get("defaultData").Or(value.NewMap()).Merge(p.environment)
	optional := settings.Get("policy", "resolution").Text() == "Optional"
	for i, source := range settings.Get("environmentConfigs").Items() {
		data, found := p.environmentData(source)
		if !found && !optional && !p.ctx.Unit.Template {
			p.gaps = append(p.gaps, graph.Gap{
				At:     p.composition.place(path.Join("environmentConfigs").Item(i)),
				Cause:  "no single EnvironmentConfig in the tree fits, so its values are unknown",
				Source: source.Get("ref", "name").Text(), ValueOnly: true,
			})
		}
		if to, ok := patch.ParsePath(source.Get("toFieldPath").Raw()); ok {
			data = to.Set(nil, data)
		}
		p.environment = p.environment.Merge(data)
	}
}

func (p *pass) environmentData(source *value.Value) (data *value.Value, found bool) {
	name, labels := source.Get("ref", "name").Text(), p.environmentLabels(source.Get("selector"))
	selected := slices.DeleteFunc(nearestByName(p.ctx, environmentTopic), func(n load.Published) bool {
		if source.Get("type").Text() == "Selector" {
			return managed.IsElsewhere(p.ctx, n) || !managed.HasLabels(n.Body.Get("metadata", "labels"), labels)
		}
		return managed.IsElsewhere(p.ctx, n) || kube.NameOf(n.Body) != name
	})
	if len(selected) == 0 || len(selected) > 1 && source.Get("selector", "mode").Text() != "Multiple" {
		return value.NewMap().Opened(), false
	}
	if by, ok := patch.ParsePath(source.Get("selector", "sortByFieldPath").Raw()); ok {
		slices.SortStableFunc(selected, func(a, b load.Published) int {
			return compareScalars(by.Get(a.Body), by.Get(b.Body))
		})
	}
	data = value.NewMap()
	for i, config := range selected {
		if i > 0 && kube.NameOf(config.Body) == kube.NameOf(selected[i-1].Body) {
			return value.NewMap().Opened(), false
		}
		data = data.Merge(config.Body.Get("data").Or(nil))
	}
	return data, true
}

func compareScalars(a, b *value.Value) int {
	if a.Kind() == value.Number && b.Kind() == value.Number && len(a.Raw()) != len(b.Raw()) {
		return len(a.Raw()) - len(b.Raw())
	}
	return strings.Compare(a.Raw(), b.Raw())
}

func (p *pass) environmentLabels(selector *value.Value) *value.Value {
	labels := value.NewMap()
	for _, match := range selector.Get("matchLabels").Items() {
		label := match.Get("value")
		if from, ok := patch.ParsePath(match.Get("valueFromFieldPath").Raw()); ok &&
			match.Get("type").Text() != "Value" {
			label = from.Get(p.composite)
		}
		if label.IsSet() || match.Get("fromFieldPathPolicy").Text() != "Optional" {
			labels = labels.With(label.Or(value.NewUnknown("")), match.Get("key").Text())
		}
	}
	return labels
}
