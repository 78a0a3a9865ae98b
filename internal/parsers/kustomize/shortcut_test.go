package kustomize

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ownlint/ownlint/internal/load"
)

// outcomeOf builds a folder, and spells out its objects and gaps. settled counts what went round the library.
func outcomeOf(session *load.Session, dir string, wholeInLibrary bool) (lines map[string]bool, settled int) {
	p := &plan{Reader: session.NewReader(), findings: &findings{}, wholeInLibrary: wholeInLibrary}
	lines = map[string]bool{}
	objects := p.run(p.root(buildQuery{Dir: dir}, nil))
	for i, line := range describe(objects) {
		body := objects[i].Body
		lines[fmt.Sprintf("%s %s with its spec at line %d", line, body.Digest(), body.Get("spec").Line())] = true
	}
	for _, gap := range p.gaps {
		lines[fmt.Sprint(gap.At, gap.Reason())] = true
	}
	for _, s := range p.steps {
		if s.settled && s.body != nil {
			settled++
		}
	}
	return lines, settled
}

// An overlayMaker writes random builds from few names, so that patches often meet their targets.
type overlayMaker struct {
	*rand.Rand
	archive strings.Builder
	objects []string // heads
}

// pick favours the earlier choices, which are the ordinary ones.
func (m *overlayMaker) pick(choices ...string) string {
	return choices[min(m.IntN(len(choices)), m.IntN(len(choices)))]
}

func (m *overlayMaker) spec() string {
	return m.pick(`{a: {b: 1}, list: [x]}`, `{a: {c: "2", d: {e: true}}}`, `{list: [{name: y, z: null}], s: t}`,
		`{a: {}, s: 3}`, `{list: []}`, `{s: null}`)
}

func (m *overlayMaker) head() string {
	kind := m.pick("example.com/v1, kind: Queue", "example.com/v1, kind: Topic", "v1, kind: ServiceAccount",
		"example.com/v1, kind: Deployment")
	return fmt.Sprintf("{apiVersion: %s, metadata: {name: n%d%s", kind, len(m.objects), m.pick("", ", namespace: one"))
}

func (m *overlayMaker) document(head string) string {
	return head + m.pick("", ", labels: {tier: web}", ", annotations: {note: x}", ", annotations: {count: 1}") +
		"}, spec: " + m.spec() + "}"
}

func (m *overlayMaker) patch(first int) string {
	if len(m.objects) > first && m.IntN(2) == 0 {
		return fmt.Sprintf("{patch: '%s'}", m.document(m.objects[first+m.IntN(len(m.objects)-first)]))
	}
	target := m.pick("{kind: Queue}", "{name: 'n[0-2]'}", "{namespace: one}", "{labelSelector: tier=web}",
		"{namespace: default, group: example.com}", "{annotationSelector: note}")
	patch := m.pick(m.document("{apiVersion: v9, kind: Any, metadata: {name: any"), m.document(m.head()),
		`[{"op": "add", "path": "/spec/added", "value": 1}]`)
	return fmt.Sprintf("{target: %s, patch: '%s'}", target, patch)
}

func (m *overlayMaker) folder(dir, kind string, depth int) {
	first, text := len(m.objects), "kind: "+kind+"\nresources:\n"
	for i := range 1 + m.IntN(3) {
		name := fmt.Sprint("part", i)
		text += "- " + name + "\n"
		if depth > 0 && m.IntN(2) == 0 {
			m.folder(dir+"/"+name, "Kustomization", depth-1)
			continue
		}
		m.objects = append(m.objects, m.head())
		fmt.Fprintf(&m.archive, "-- %s/%s --\n%s\n", dir, name, m.document(m.objects[len(m.objects)-1]))
	}
	if depth > 0 && m.IntN(4) == 0 {
		m.folder(dir+"/component", "Component", 0)
		text += "components: [component]\n"
	}
	text += "patches:\n"
	for range m.IntN(3) {
		text += "- " + m.patch(first) + "\n"
	}
	text += m.pick("", "namespace: two\n", "namespace: one\n")
	text += m.pick("", "labels: [{pairs: {tier: web}}]\n", "commonLabels: {team: a}\n",
		"commonAnnotations: {note: y}\n", "configMapGenerator: [{name: "+fmt.Sprint("c", first, depth)+"}]\n",
		"namePrefix: p-\n")
	fmt.Fprintf(&m.archive, "-- %s/kustomization.yaml --\n%s", dir, text)
}

func TestShortcutGivesWhatTheLibraryGives(t *testing.T) {
	settled := 0
	for seed := range uint64(60) {
		m := &overlayMaker{Rand: rand.New(rand.NewPCG(seed, 0))}
		m.folder("top", "Kustomization", 2)
		session := sessionOf(layOut(t, m.archive.String()))
		want, _ := outcomeOf(session, "top", true)
		got, count := outcomeOf(session, "top", false)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("seed %d (-library +shortcut):\n%s\n%s", seed, diff, m.archive.String())
		}
		settled += count
	}
	if settled < 30 {
		t.Errorf("only %d objects took the shortcut", settled)
	}
}

func TestPatchForAnAbsentKindIsIdleUnlessAnEditMayMakeThatKind(t *testing.T) {
	for path, wantIdle := range map[string]bool{"/metadata/generateName": true, "/kind": false} {
		session := sessionOf(layOut(t, `-- top/account.yaml --
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}
-- top/kustomization.yaml --
resources: [account.yaml]
patches:
- {target: {name: a}, patch: '[{"op": "add", "path": "`+path+`", "value": "Queue"}]'}
- {target: {kind: Queue}, patch: '{apiVersion: v1, kind: Queue, metadata: {name: any}, spec: {size: 1}}'}
`))
		p := &plan{Reader: session.NewReader(), findings: &findings{}}
		objects := p.run(p.root(buildQuery{Dir: "top"}, nil))
		idle, patched := p.steps[len(p.steps)-1].settled, objects[0].Body.Get("spec").IsSet()
		if idle != wantIdle || patched == wantIdle {
			t.Errorf("after an edit of %s: idle is %t, and patched is %t", path, idle, patched)
		}
	}
}
