package argocd

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

var clusterParameters = []string{"name", "nameNormalized", "server", "project", "metadata"}

// clusterRows also returns what is left of the filter that follows the generator. When the clusters are
// not in the repository, one symbolic cluster stands for all that both selectors accept.
func (e *expansion) clusterRows(options *value.Value, filter kube.Selector) ([]row, kube.Selector) {
	wanted := kube.ParseSelector(options.Get("selector"))
	home, sure := registeredClusters(e.ctx, e.ctx.Unit.Target.Cluster)
	secrets := home.all
	if len(secrets) == 0 && len(wanted)+len(filter) > 0 {
		return e.listed(options, []row{e.symbolicCluster(wanted, filter)}), nil
	}
	var rows []row
	hasLocal := false
	for _, secret := range secrets {
		hasLocal = hasLocal || isLocalServer(secret.Body.Get("server").Text())
		if verdict := wanted.Judge(secret.Body.Get("metadata", "labels")); verdict != graph.Different {
			params := secret.Body.With(nil, "standalone").
				With(value.NewString(normalize(secret.Body.Get("name").Raw())), "nameNormalized")
			params = e.withUsedMetadata(params, secret.Key.ID(), false)
			rows = append(rows, row{
				params: e.shaped(params), from: secret.Locations[:1], maybe: !sure || verdict == graph.Unknown,
			})
		}
	}
	if len(wanted) == 0 && !hasLocal {
		local := value.NewMap(text("name", localName), text("nameNormalized", localName), text("server", localServer),
			text("project", ""))
		// Without any Secret in sight, there may well be one that labels the local cluster.
		local = e.withUsedMetadata(local, e.ctx.Unit.Target.Cluster.Text, len(secrets) == 0)
		own := row{params: e.shaped(local), symbolic: len(secrets) == 0}
		if own.symbolic {
			own.selector = selectorOf(nil)
		}
		rows = append(rows, own)
	}
	return e.listed(options, rows), filter
}

// listed applies flatList, which makes one row of all clusters.
func (e *expansion) listed(options *value.Value, rows []row) []row {
	if !options.Get("flatList").IsTrue() {
		return rows
	}
	var all row
	var clusters []*value.Value
	for _, each := range rows {
		all, clusters = all.joined(each), append(clusters, each.params)
	}
	all.selector = nil
	all.params = value.NewMap().With(value.NewList(clusters...), "clusters")
	return []row{all}
}

func (e *expansion) symbolicCluster(wanted, filter kube.Selector) row {
	all := slices.Clone(wanted)
	for _, each := range filter {
		each.Key = strings.TrimPrefix(each.Key, "metadata.labels.")
		all = append(all, each)
	}
	origin := "clusters with " + all.String() + " in the Argo CD of " + e.ctx.Unit.Target.Cluster.Text
	cluster := e.standIn(origin)
	params := value.NewMap().With(cluster, "name").With(cluster, "nameNormalized").With(cluster, "server").
		With(e.standIn("project of "+origin), "project")
	for _, each := range all {
		if each.Operator == "In" && len(each.Values) == 1 {
			params = params.With(value.NewString(each.Values[0].Raw()), "metadata", "labels", each.Key)
		}
	}
	return row{params: e.shaped(e.withUsedMetadata(params, origin, true)), symbolic: true, selector: selectorOf(all)}
}

// metadataUse matches the ways in which templates ask for a cluster's label or annotation.
var metadataUse = regexp.MustCompile(
	`metadata\.(labels|annotations)(?:\.([\w./-]+)|\s+"([^"]+)")|metadata\s+"(labels|annotations)"\s+"([^"]+)"`)

// withUsedMetadata gives stand-ins to the labels and annotations that the set uses and that are unknown.
// With open, so is any that the cluster is not known to have.
func (e *expansion) withUsedMetadata(params *value.Value, cluster string, open bool) *value.Value {
	for _, section := range []string{"labels", "annotations"} {
		params = params.With(params.Get("metadata", section).Or(value.NewMap()), "metadata", section)
	}
	e.spec.MapStrings(func(written *value.Value) *value.Value {
		for _, use := range metadataUse.FindAllStringSubmatch(written.Raw(), -1) {
			section, key := use[1]+use[4], use[2]+use[3]+use[5]
			if held := params.Get("metadata", section, key); held == nil && open || held.Kind() == value.Unknown {
				params = params.With(e.standIn(key+" of "+cluster), "metadata", section, key)
			}
		}
		return written
	})
	return params
}
