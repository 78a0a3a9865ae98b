//go:build engines

package tofu

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

type repetition int

const (
	single repetition = iota
	counted
	keyed
)

// key spells the instance key for one of a block's names.
func (r repetition) key(i int, name string) string {
	return [...]string{"", fmt.Sprintf("[%d]", i), fmt.Sprintf("[%q]", name)}[r]
}

// A call is a module call with one instance. Its folder stays when it is renamed.
type call struct {
	label, folder string
	repetition
}

func (c *call) instance() string { return "module." + c.label + c.key(0, "only") }

// A block is a resource block with one instance for each name. in is nil in the root.
type block struct {
	label string
	in    *call
	repetition
	names []string
}

func (b *block) address() string {
	if b.in == nil {
		return "terraform_data." + b.label
	}
	return b.in.instance() + ".terraform_data." + b.label
}

func (b *block) instances() []string {
	var addresses []string
	for i, name := range b.names {
		addresses = append(addresses, b.address()+b.key(i, name))
	}
	return addresses
}

// A layout is a configuration that can be refactored.
type layout struct {
	random *rand.Rand
	calls  []*call
	blocks []*block
	// statements holds the moved and removed blocks of each folder.
	statements map[string]string
	// dropsInstance is true once a block has lost one of its names, which no statement can mend.
	dropsInstance bool
}

func newLayout(seed uint64) *layout {
	l := &layout{random: rand.New(rand.NewPCG(seed, 2)), statements: map[string]string{}}
	for _, label := range []string{"east", "west"} {
		l.calls = append(l.calls, &call{label, label, repetition(l.random.IntN(3))})
	}
	for i := range 6 {
		b := &block{
			label: fmt.Sprint("r", i), in: l.anyPlace(), repetition: repetition(l.random.IntN(3)),
			names: []string{fmt.Sprint("a", i)},
		}
		if b.repetition != single {
			b.names = append(b.names, fmt.Sprint("b", i), fmt.Sprint("c", i))[:1+l.random.IntN(3)]
		}
		l.blocks = append(l.blocks, b)
	}
	return l
}

func (l *layout) anyPlace() *call {
	return slices.Concat(l.calls, []*call{nil, nil})[l.random.IntN(len(l.calls)+2)]
}

func (l *layout) files() files {
	f := files{"main.tf": ""}
	for _, c := range l.calls {
		repeat := [...]string{"", "count = 1", `for_each = toset(["only"])`}[c.repetition]
		f["main.tf"] += fmt.Sprintf("module %q {\n  source = \"./modules/%s\"\n  %s\n}\n", c.label, c.folder, repeat)
		f["modules/"+c.folder+"/main.tf"] = "locals {}\n"
	}
	for _, b := range l.blocks {
		list := `["` + strings.Join(b.names, `", "`) + `"]`
		body := [...]string{
			fmt.Sprintf("triggers_replace = %q", b.names[0]),
			fmt.Sprintf("count = %d\n  triggers_replace = %s[count.index]", len(b.names), list),
			fmt.Sprintf("for_each = toset(%s)\n  triggers_replace = each.key", list),
		}[b.repetition]
		f[b.file()] += fmt.Sprintf("resource \"terraform_data\" %q {\n  %s\n}\n", b.label, body)
	}
	for name, text := range l.statements {
		f[name] += text
	}
	return f
}

func (b *block) file() string {
	if b.in == nil {
		return "main.tf"
	}
	return "modules/" + b.in.folder + "/main.tf"
}

func (l *layout) moved(file, from, to string) {
	if from != to {
		l.statements[file] += fmt.Sprintf("moved {\n  from = %s\n  to = %s\n}\n", from, to)
	}
}

// refactor changes some blocks and then perhaps a call, each with or without its statement.
func (l *layout) refactor() {
	for _, i := range l.random.Perm(len(l.blocks))[:1+l.random.IntN(3)] {
		l.refactorBlock(l.blocks[i], l.random.IntN(2) == 0)
	}
	l.blocks = slices.DeleteFunc(l.blocks, func(b *block) bool { return len(b.names) == 0 })
	c, stated := l.calls[0], l.random.IntN(2) == 0
	// Statements about a call and about what crosses its edge would have to be ordered.
	if l.random.IntN(2) == 0 || strings.Contains(l.statements["main.tf"], "module."+c.label) {
		return
	}
	from, fromCall := c.instance(), "module."+c.label
	if l.random.IntN(2) == 0 {
		c.label += "_new"
		if stated {
			l.moved("main.tf", fromCall, "module."+c.label)
		}
	} else if c.repetition = (c.repetition + repetition(1+l.random.IntN(2))) % 3; stated {
		l.moved("main.tf", from, c.instance())
	}
}

func (l *layout) refactorBlock(b *block, stated bool) {
	label, from := b.label, b.instances()
	switch l.random.IntN(9) {
	case 0, 1:
		b.label += "_new"
		if stated {
			l.moved(b.file(), "terraform_data."+label, "terraform_data."+b.label)
		}
		return
	case 2, 3:
		b.in = l.anyPlace()
	case 4, 5, 6:
		b.repetition = repetition(l.random.IntN(3))
		if b.repetition == single && len(b.names) > 1 {
			b.repetition = keyed
		}
	case 7:
		b.names = nil
		if stated {
			l.statements[b.file()] += fmt.Sprintf("removed {\n  from = terraform_data.%s\n  lifecycle {\n    "+
				"destroy = %v\n  }\n}\n", label, l.random.IntN(3) == 0)
		}
		return
	default:
		gone := l.random.IntN(len(b.names))
		b.names = slices.Delete(b.names, gone, gone+1)
		l.dropsInstance = l.dropsInstance || len(b.names) > 0
		return
	}
	for i, to := range b.instances() {
		if stated {
			l.moved("main.tf", from[i], to)
		}
	}
}
