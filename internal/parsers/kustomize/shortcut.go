package kustomize

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// The library takes about a millisecond for each object, and more the larger the build. Most objects of
// a GitOps repository are custom resources, about which it knows nothing: it sets their namespace and
// merges maps into them. Such an object goes round the library unless any other edit could reach it.

// A custom is a custom resource on its way through a build.
type custom struct {
	step *step
	body *value.Value
	gvk  resid.Gvk
	name string
	// namespaces lists those that it has had, since a patch may name an earlier one.
	namespaces []string
	// patches lists the steps that name this object alone.
	patches      []*step
	needsLibrary bool
}

// knownKinds are those for which the library has rules of its own, some of them in any API group.
var knownKinds = strings.Fields(`APIService ClusterRole ClusterRoleBinding ConfigMap CronJob CustomResourceDefinition
	DaemonSet Deployment HorizontalPodAutoscaler Ingress IngressClass Job MutatingWebhookConfiguration Namespace
	NetworkPolicy Node PersistentVolume PersistentVolumeClaim Pod PodDisruptionBudget PodTemplate PriorityClass
	ReplicaSet ReplicationController Role RoleBinding Secret Service ServiceAccount StatefulSet StorageClass
	ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration`)

func gvkOf(body *value.Value) resid.Gvk {
	group, version := resid.ParseGroupVersion(body.Get("apiVersion").Raw())
	return resid.Gvk{Group: group, Version: version, Kind: body.Get("kind").Raw()}
}

func isCustom(gvk resid.Gvk) bool {
	return strings.Contains(gvk.Group, ".") && !scheme.Scheme.IsGroupRegistered(gvk.Group) &&
		!slices.Contains(knownKinds, gvk.Kind)
}

// shortcut builds the objects that can do without the library, and settles the steps that concern only them.
func (p *plan) shortcut(root *layer) (built []*custom) {
	if p.wholeInLibrary {
		return nil
	}
	built = slices.DeleteFunc(carryOut(root, p.customs(), nil), func(c *custom) bool { return c.needsLibrary })
	for _, c := range built {
		c.step.settled = true
		for _, patch := range c.patches {
			patch.settled = true
		}
	}
	p.settleIdlePatches()
	return built
}

// customs leaves out namesakes, whose collisions are for the library to find.
func (p *plan) customs() map[*step]*custom {
	count := map[[2]string]int{}
	for _, s := range p.steps {
		count[[2]string{s.body.Get("kind").Raw(), kube.NameOf(s.body)}]++
	}
	customs := map[*step]*custom{}
	for _, s := range p.steps {
		gvk, name := gvkOf(s.body), kube.NameOf(s.body)
		if !s.failed && isCustom(gvk) && count[[2]string{gvk.Kind, name}] == 1 && hasPlainHead(s.body) {
			customs[s] = &custom{step: s, body: s.body, gvk: gvk, name: name, namespaces: []string{namespaceOf(s.body)}}
		}
	}
	return customs
}

func namespaceOf(body *value.Value) string {
	return cmp.Or(body.Get("metadata", "namespace").Raw(), resid.DefaultNamespace)
}

// carryOut applies a layer to its custom resources. held is what the including layer hands to a component.
func carryOut(l *layer, customs map[*step]*custom, held []*custom) []*custom {
	for _, s := range l.steps {
		switch {
		case s.layer != nil && s.layer.component:
			held = carryOut(s.layer, customs, held)
		case s.layer != nil:
			held = append(held, carryOut(s.layer, customs, nil)...)
		case customs[s] != nil:
			held = append(held, customs[s])
		case s.body == nil && s.generates == "":
			for _, c := range held {
				c.undergo(s)
			}
		}
	}
	for _, c := range held {
		c.needsLibrary = c.needsLibrary || l.naming.NamePrefix+l.naming.NameSuffix != ""
		if namespace := l.naming.Namespace; namespace != "" {
			c.body, c.namespaces = c.body.With(value.NewString(namespace), "metadata", "namespace"),
				append(c.namespaces, namespace)
		}
	}
	return held
}

func (c *custom) undergo(s *step) {
	e := s.effect
	switch {
	case c.needsLibrary:
	case e == nil:
		c.needsLibrary = true
	case e.target != nil && !e.target.selects(c), e.id != nil && (e.id.Kind != c.gvk.Kind || e.id.Name != c.name):
	case e.merge == nil || !mergesPlainly(c.body, e.merge),
		e.id != nil && (!e.id.Gvk.Equals(c.gvk) || !slices.Contains(c.namespaces, e.id.Namespace)):
		c.needsLibrary = true
	default:
		c.body = c.body.Merge(e.merge)
		if e.id != nil {
			c.patches = append(c.patches, s)
		}
	}
}

// settleIdlePatches spares the library the merge patches that select none of the kinds that are left to it. Builds that
// differ only in those then share one run, as a Flux entry point does with its own Kustomization.
func (p *plan) settleIdlePatches() {
	var left []resid.Gvk
	for _, s := range p.steps {
		switch {
		case s.settled:
		case s.body != nil:
			left = append(left, gvkOf(s.body))
		case s.generates != "":
			left = append(left, resid.Gvk{Version: "v1", Kind: "ConfigMap"}, resid.Gvk{Version: "v1", Kind: "Secret"})
		case !s.local && !s.merges():
			return // it might change a kind
		}
	}
	for _, s := range p.steps {
		if s.merges() && s.effect.target != nil && !slices.ContainsFunc(left, s.effect.target.MatchGvk) {
			s.settled = true
		}
	}
}

func (s *step) merges() bool { return s.effect != nil && s.effect.merge != nil }
