package kustomize

import (
	"cmp"
	"maps"
	"slices"

	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/parsers/kube"
	"github.com/ownlint/ownlint/internal/value"
)

// The library compares every object of a build with every other, so 1,500 take it ten seconds. But most edits treat
// each object by itself, and an object depends only on those that it names. So a large build goes to the library
// in batches, each with the edits that reach its objects, and with copies of the objects that any of these name.

const batchSize = 64

// anywhere is the namespace of what has none, or may have any.
const anywhere = "*"

// A member is an object of a build, with the identity that the layers give it.
type member struct {
	step *step
	// names lists all that it has had, the last one last. namespaces is likewise.
	names, namespaces []string
	edits             []*step
}

func (m *member) kind() string { return m.step.body.Get("kind").Raw() }

func (m *member) name() string { return m.names[len(m.names)-1] }

func (m *member) namespace() string { return m.namespaces[len(m.namespaces)-1] }

// A directory goes by any name that an object has had, and then by its last namespace.
type directory map[string]map[string][]*member

func (d directory) enter(m *member) {
	for _, name := range m.names {
		if d[name] == nil {
			d[name] = map[string][]*member{}
		}
		d[name][m.namespace()] = append(d[name][m.namespace()], m)
	}
}

// A roll lists the objects that a build leaves to the library.
type roll struct {
	members []*member
	byName  directory
	// generated holds those that generators make.
	generated directory
	// witnesses holds, for each namespace that objects begin in, one object of every sort that a binding tells apart.
	// Its subject {name: a, namespace: x} is sought among those that began in x if there is any, and else among
	// those that end there.
	witnesses map[string][]*member
	// idle holds the edits that reach no object. The library may still reject them.
	idle []*step
	// tangled is true when an edit may rename an object, or copy from one into another.
	tangled bool
}

func takeRoll(root *layer) *roll {
	r := &roll{byName: directory{}, generated: directory{}, witnesses: map[string][]*member{}}
	r.visit(root, 0)
	type sort struct {
		first, last string
		isAccount   bool
	}
	witnessed := map[sort]bool{}
	for _, m := range r.members {
		r.byName.enter(m)
		first := m.namespaces[0]
		if m.step.body == nil {
			first = cmp.Or(m.step.generatesIn, resid.DefaultNamespace)
		}
		if own := (sort{first, m.namespace(), m.kind() == "ServiceAccount"}); !witnessed[own] && first != anywhere {
			witnessed[own], r.witnesses[first] = true, append(r.witnesses[first], m)
		}
		if m.step.body == nil {
			r.generated.enter(m)
		}
	}
	return r
}

// visit enters a layer whose edits reach the members from first on.
func (r *roll) visit(l *layer, first int) {
	var edits []*step
	for _, s := range l.steps {
		switch {
		case s.layer != nil && s.layer.component:
			r.visit(s.layer, first)
		case s.layer != nil:
			r.visit(s.layer, len(r.members))
		case s.settled || s.failed:
		case s.body != nil || s.generates != "":
			r.enter(s)
		default:
			edits, r.tangled = append(edits, s), r.tangled || !s.local
		}
	}
	for _, m := range r.members[first:] {
		if prefix := l.naming.NamePrefix; prefix != "" {
			m.names = append(m.names, prefix+m.name())
		}
		if suffix := l.naming.NameSuffix; suffix != "" {
			m.names = append(m.names, m.name()+suffix)
		}
		if l.naming.Namespace != "" && (m.step.body == nil || m.namespace() != anywhere) {
			m.namespaces = append(m.namespaces, l.naming.Namespace)
		}
	}
	for _, edit := range edits { // replicas may go by the name that this layer gives
		r.reach(edit, r.members[first:])
	}
}

func (r *roll) enter(s *step) {
	m := &member{step: s, names: []string{s.generates}, namespaces: []string{anywhere}}
	if s.body != nil {
		m.names[0] = kube.NameOf(s.body)
		r.tangled = r.tangled || m.names[0] == "" || s.body.Get("metadata", "namespace").Kind() == value.Unknown
		loadSchema()
		if gvk := gvkOf(s.body); !resid.NewGvk(gvk.Group, gvk.Version, gvk.Kind).IsClusterScoped() {
			m.namespaces[0] = namespaceOf(s.body)
		}
	}
	r.members = append(r.members, m)
}

func (r *roll) reach(edit *step, members []*member) {
	reached := false
	for _, m := range members {
		if edit.only == "" || slices.Contains(m.names, edit.only) {
			m.edits, reached = append(m.edits, edit), true
		}
	}
	if !reached {
		r.idle = append(r.idle, edit)
	}
}

// A batch is the steps of one run of the library. Those that are true give its share of the objects.
type batch map[*step]bool

// batches returns nil for a build that is best run whole.
func (r *roll) batches(size int) []batch {
	if r.tangled || len(r.members) <= 2*size {
		return nil
	}
	reachedBy := map[*step][]*member{}
	for _, m := range r.members {
		for _, edit := range m.edits {
			if edit.only != "" {
				reachedBy[edit] = append(reachedBy[edit], m)
			}
		}
	}
	var batches []batch
	pairs := 0
	for own := range slices.Chunk(r.members, size) {
		g := &gathering{roll: r, batch: batch{}, reachedBy: reachedBy, entered: map[*member]bool{}}
		g.gather(own)
		batches, pairs = append(batches, g.batch), pairs+len(g.entered)*len(g.entered)
		if size > 1 && pairs > len(r.members)*len(r.members) {
			return nil
		}
	}
	for _, edit := range r.idle {
		batches[0][edit] = false
	}
	return batches
}

// A gathering fills one batch.
type gathering struct {
	*roll
	batch batch
	// reachedBy holds the objects that bear the name for which an edit asks. It fails without its own.
	reachedBy map[*step][]*member
	entered   map[*member]bool
}

func (g *gathering) gather(own []*member) {
	for _, m := range own {
		g.add(m)
	}
	// An object refers to those of its namespace, and a binding to those of the namespaces that it spells out.
	near, far, read := map[string]bool{anywhere: true}, map[string]bool{}, map[*step]bool{}
	for _, m := range own {
		g.batch[m.step] = true
		words := near
		if m.namespace() == anywhere {
			words = far
			clear(read)
		}
		collectWords(m.step.body.With(nil, "metadata", "name"), words)
		for _, word := range append([]string{m.name()}, m.namespaces...) {
			words[word] = true
		}
		for _, edit := range m.edits {
			if !read[edit] {
				read[edit] = m.namespace() != anywhere
				collectWords(edit.says, words)
			}
		}
	}
	g.addNamed(near, far)
}

// addNamed enters what the words may refer to. Those that are near only reach into the namespaces among them.
func (g *gathering) addNamed(near, far map[string]bool) {
	namespaces := slices.Collect(maps.Keys(near))
	for word := range near {
		g.add(lists.Filter(g.witnesses[word], func(m *member) bool { return near[m.namespace()] })...)
		if named := g.byName[word]; named != nil {
			for _, namespace := range namespaces {
				g.add(named[namespace]...)
			}
		}
	}
	for word := range far {
		g.add(g.witnesses[word][:min(1, len(g.witnesses[word]))]...)
		for _, members := range g.byName[word] {
			g.add(members...)
		}
	}
}

// add enters objects with all that decides their names: their edits, and the generators that merge into them.
func (g *gathering) add(members ...*member) {
	for _, m := range members {
		if g.entered[m] {
			continue
		}
		g.entered[m], g.batch[m.step] = true, false
		for _, edit := range m.edits {
			if _, held := g.batch[edit]; !held {
				g.batch[edit] = false
				g.add(g.reachedBy[edit]...)
			}
		}
		if m.step.body == nil || m.kind() == "ConfigMap" || m.kind() == "Secret" {
			g.addMerged(m)
		}
	}
}

func (g *gathering) addMerged(m *member) {
	for _, name := range m.names {
		named := g.generated[name]
		if m.step.body == nil {
			named = g.byName[name]
		}
		if m.namespace() != anywhere {
			g.add(slices.Concat(named[m.namespace()], named[anywhere])...)
			continue
		}
		for _, members := range named {
			g.add(members...)
		}
	}
}

func collectWords(v *value.Value, words map[string]bool) {
	if v.Kind() == value.Unknown {
		words[standInFor(v)] = true
	} else if text := v.Raw(); text != "" {
		words[text] = true
	}
	for _, item := range v.Items() {
		collectWords(item, words)
	}
	for key, item := range v.Fields() {
		if key != schemaKey {
			collectWords(item, words)
		}
	}
}

// of returns a layer with only the steps of the batch, and whether there are any.
func (b batch) of(l *layer) (part *layer, used bool) {
	part = &layer{component: l.component, naming: l.naming}
	for _, s := range l.steps {
		if s.layer == nil {
			if _, held := b[s]; held {
				part.steps, used = append(part.steps, s), true
			}
		} else if inner, innerUsed := b.of(s.layer); innerUsed || inner.component {
			part.steps, used = append(part.steps, &step{layer: inner}), used || innerUsed
		}
	}
	return part, used
}

// runBatches reports false when a batch fails or they are too much work. The build is then run whole, which finds the
// cause.
func (p *plan) runBatches(root *layer, batches []batch) (products []product, ok bool) {
	parts := make([]*layer, len(batches))
	for i, each := range batches {
		parts[i], _ = each.of(root)
	}
	if !isAffordable(parts...) {
		return nil, false
	}
	for i, each := range batches {
		built, err := p.attempt(parts[i], len(p.steps))
		if err != nil {
			return nil, false
		}
		for _, object := range built {
			own, known := each[object.origin]
			if !known {
				return nil, false
			}
			if own {
				products = append(products, object)
			}
		}
	}
	// The namespace field also renames Namespaces, so that two may come to collide.
	identities := lists.Map(products, func(built product) resid.ResId {
		return resid.ResId{Gvk: gvkOf(built.body), Name: kube.NameOf(built.body), Namespace: namespaceOf(built.body)}
	})
	return products, len(batches) > 0 && len(lists.Distinct(identities)) == len(identities)
}
