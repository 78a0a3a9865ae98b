package operators

import (
	"path"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parsers/managed"
	"github.com/ownlint/ownlint/internal/value"
)

// ACK names each chart and image after its service.
const (
	ackChartSuffix = "-chart"
	ackImageSuffix = "-controller"
	ackRetain      = "retain"
)

func retainingTopic(service string) string { return "ACK controller that retains " + service }

// onUnreadChart publishes the release of an ACK controller that retains by default.
func onUnreadChart(ctx *load.Context, chart load.UnreadChart) {
	service, named := strings.CutSuffix(chart.Release.Source, ackChartSuffix)
	if named && chart.Values().Get("deletionPolicy").Text() == ackRetain {
		ctx.Publish(retainingTopic(service), load.Object{Edge: chart.Release})
	}
}

// publishRetaining offers a Deployment that runs a controller which retains by default.
func publishRetaining(ctx *load.Context, deployment load.Object) {
	for _, container := range deployment.Body.Get("spec", "template", "spec", "containers").Items() {
		service, _, named := strings.Cut(path.Base(container.Get("image").Raw()), ackImageSuffix)
		if named && retains(container) {
			ctx.Publish(retainingTopic(service), load.Object{Edge: deployment.Edge})
		}
	}
}

func retains(container *value.Value) bool {
	arguments := strings.ReplaceAll(strings.Join(container.Get("args").Texts(), " "), "=", " ")
	return strings.Contains(arguments, "--deletion-policy "+ackRetain) ||
		slices.ContainsFunc(container.Get("env").Items(), func(variable *value.Value) bool {
			return variable.Get("name").Text() == "DELETION_POLICY" && variable.Get("value").Text() == ackRetain
		})
}

// controllerPolicy returns the deletion policy of the object's controller, where that is not the default.
func (o *object) controllerPolicy() *value.Value {
	for _, found := range managed.Nearest(o.ctx, o.ctx.Lookup(retainingTopic(o.service()))) {
		if !managed.IsElsewhere(o.ctx, found) {
			return value.NewString(ackRetain)
		}
	}
	return nil
}
