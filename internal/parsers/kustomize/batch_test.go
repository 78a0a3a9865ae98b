package kustomize

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A referrerMaker writes random builds whose objects often name each other.
type referrerMaker struct {
	*rand.Rand
	archive strings.Builder
	// workloads holds the heads of the Deployments.
	workloads []string
}

func (m *referrerMaker) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m *referrerMaker) name() string { return fmt.Sprint(m.pick("", "", "", "p-"), "n", m.IntN(6)) }

func (m *referrerMaker) object() string {
	metadata := "metadata: {name: " + m.name() + m.pick("", ", namespace: one", ", namespace: two") + "}"
	pods := fmt.Sprintf("spec: {template: {spec: {serviceAccountName: %s, volumes: [{name: v, configMap: "+
		"{name: %s}}]}}}",
		m.name(), m.name())
	binding := fmt.Sprintf("roleRef: {apiGroup: %s, kind: ClusterRole, name: %s}, subjects: [{kind: ServiceAccount, "+
		"name: %s, namespace: %s}]", rbac, m.name(), m.name(), m.pick("one", "two", "default"))
	switch kind := m.pick("Deployment", "Deployment", "ConfigMap", "ServiceAccount", "RoleBinding", "ClusterRole",
		"ClusterRoleBinding"); kind {
	case "Deployment":
		m.workloads = append(m.workloads, "apiVersion: apps/v1, kind: Deployment, "+metadata)
		return "{" + m.workloads[len(m.workloads)-1] + ", " + pods + "}"
	case "ConfigMap", "ServiceAccount":
		return fmt.Sprintf("{apiVersion: v1, kind: %s, %s}", kind, metadata)
	default:
		return fmt.Sprintf("{apiVersion: %s/v1, kind: %s, %s, %s}", rbac, kind, metadata, binding)
	}
}

const rbac = "rbac.authorization.k8s.io"

func (m *referrerMaker) folder(dir, kind string, depth int) {
	first, text := len(m.workloads), "kind: "+kind+"\nresources:\n"
	for i := range 2 + m.IntN(2) {
		name := fmt.Sprint("part", i)
		text += "- " + name + "\n"
		if depth > 0 && m.IntN(2) == 0 {
			m.folder(dir+"/"+name, "Kustomization", depth-1)
		} else {
			fmt.Fprintf(&m.archive, "-- %s/%s --\n%s\n", dir, name, m.object())
		}
	}
	if depth > 0 && m.IntN(4) == 0 {
		m.folder(dir+"/component", "Component", 0)
		text += "components: [component]\n"
	}
	account := "spec: {template: {spec: {serviceAccountName: " + m.name() + "}}}"
	edits := []string{
		"", "commonLabels: {team: a}\n",
		"patches: [{target: {kind: Deployment}, patch: '{kind: A, metadata: {name: a}, " + account + "}'}]\n",
		`patches: [{target: {kind: ConfigMap}, patch: '[{"op": "add", "path": "` +
			m.pick("/immutable", "/immutable", "/metadata/name") + `", "value": "n1"}]'}]` + "\n",
	}
	if len(m.workloads) > first {
		edits = append(edits, "patches: [{patch: '{"+m.workloads[first]+", "+account+"}'}]\n")
	}
	text += m.pick(edits...) + m.pick("", "", "namespace: two\n", "namespace: one\n") +
		m.pick("", "namePrefix: p-\n", "nameSuffix: -s\n") +
		m.pick("", "", fmt.Sprintf("configMapGenerator: [{name: %s, behavior: %s, literals: [k%d=v]}]\n", m.name(),
			m.pick("create", "create", "create", "merge"), depth))
	fmt.Fprintf(&m.archive, "-- %s/kustomization.yaml --\n%s", dir, text)
}

func TestBatchesGiveWhatOneRunGives(t *testing.T) {
	split := 0
	for seed := uint64(740); seed < 800; seed++ { // 774 needs a witness
		m := &referrerMaker{Rand: rand.New(rand.NewPCG(seed, 0))}
		m.folder("top", "Kustomization", 2)
		session := sessionOf(layOut(t, m.archive.String()))
		p := &plan{Reader: session.NewReader(), findings: &findings{}}
		root := p.root(buildQuery{Dir: "top"}, nil)
		got, ok := p.runBatches(root, takeRoll(root).batches(1))
		if !ok {
			continue
		}
		split++
		want, err := p.attempt(root, len(p.steps))
		if diff := cmp.Diff(digestsOf(want), digestsOf(got)); diff != "" || err != nil {
			t.Fatalf("seed %d: %v (-whole +batches):\n%s\n%s", seed, err, diff, m.archive.String())
		}
	}
	if split < 10 {
		t.Errorf("only %d builds were split", split)
	}
}

func TestBatchesFollowWhatALayerRenames(t *testing.T) {
	const objects = `-- top/all.yaml --
{apiVersion: v1, kind: ConfigMap, metadata: {name: first}, data: {names: p-web}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: a}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: b}}
-- top/kustomization.yaml --
resources: [all.yaml]
`
	for edits, splits := range map[string]bool{
		"namePrefix: p-\nreplicas: [{name: p-web, count: 3}]": true,
		"namespace: shop": false,
	} {
		p := &plan{Reader: sessionOf(layOut(t, objects+edits)).NewReader(), findings: &findings{}}
		root := p.root(buildQuery{Dir: "top"}, nil)
		got, ok := p.runBatches(root, takeRoll(root).batches(1))
		want, _ := p.attempt(root, len(p.steps))
		if diff := cmp.Diff(digestsOf(want), digestsOf(got)); ok != splits || ok && diff != "" {
			t.Errorf("%s: split is %v (-whole +batches):\n%s", edits, ok, diff)
		}
	}
}

func digestsOf(products []product) map[int]string {
	digests := map[int]string{}
	for _, each := range products {
		digests[each.origin.index] += string(encode(restore(each.body, each.origin.body, nil)))
	}
	return digests
}
