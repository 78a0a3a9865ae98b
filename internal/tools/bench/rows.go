package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ownlint/ownlint/internal/lists"
)

// The rows that can be asked for. The last three concern no folder.
var allRows = []string{"cold", "hook", "editor", "typing", "engines", "scanners", "scale", "growth", "version"}

// startsPerRun repeats the runs that take milliseconds, since those vary most.
const startsPerRun = 10

type bench struct {
	ownlint, self, scratch string
	sources                string
	helmValues             string
	runs, peerRuns, edits  int
	limit                  time.Duration
}

// A folder is an input, with the rows to print for it.
type folder struct {
	name, dir string
	rows      []string
	// generated folders have no target against the floor or the peers.
	generated bool

	survey
	rendered int
}

func (f *folder) wants(row string) bool { return slices.Contains(f.rows, row) }

func (f *folder) target(ratio float64) float64 {
	if f.generated {
		return 0
	}
	return ratio
}

// home keeps a program away from the user's caches and settings.
func (b *bench) home(name string) []string {
	dir := filepath.Join(b.scratch, "home", name)
	return []string{"HOME=" + dir, "XDG_CACHE_HOME=" + dir, "XDG_CONFIG_HOME=" + dir, "LocalAppData=" + dir}
}

// linkSources puts a filled store where ownlint looks for it, on Linux and on macOS.
func (b *bench) linkSources() error {
	sources, err := filepath.Abs(b.sources)
	for _, caches := range []string{".", "Library/Caches"} {
		dir := filepath.Join(b.scratch, "home", "ownlint", caches, "ownlint")
		err = errors.Join(err, os.MkdirAll(dir, 0o700), os.Symlink(sources, filepath.Join(dir, "sources")))
	}
	return err
}

func (b *bench) check(dir string, flags ...string) command {
	return command{
		args: append([]string{b.ownlint, "check", "--fail-on", "never"}, flags...), dir: dir, env: b.home("ownlint"),
	}
}

func (b *bench) cold(f *folder) *series {
	return &series{runs: b.runs, measure: b.check(f.dir, "--no-cache").measure}
}

func (b *bench) starts(args ...string) *series {
	return &series{runs: b.runs * startsPerRun, measure: command{args: args}.measure}
}

// takeSurvey also brings the files into memory. It uses a process of its own because Linux counts the
// size of a parent in the peak of its children.
func (b *bench) takeSurvey(f *folder) error {
	if err := decodeOutput(command{args: []string{b.self, "folder scan", b.ownlint, f.dir}}, &f.survey); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "%s: %d units, %d resources; the hook edits %s\n", f.name, f.Units, f.Resources, f.Edit)
	return nil
}

func (b *bench) printFolder(f *folder) {
	floor, cold := &series{runs: b.runs, measure: command{args: []string{b.self, "floor", f.dir}}.measure}, b.cold(f)
	var all []*series
	var printers []func()
	add := func(show func(), needs ...*series) {
		all, printers = lists.AppendNew(all, needs...), append(printers, show)
	}
	if f.wants("cold") {
		add(func() { comparison{f.name, "cold", cold, "floor", floor}.print(atMost(f.floorTarget())) }, floor, cold)
	}
	if f.wants("engines") && len(f.Renders) > 0 {
		engines := b.render(f)
		add(func() {
			peer := fmt.Sprintf("%d of %d kustomize and helm commands", f.rendered, len(f.Renders))
			comparison{f.name, "cold", cold, peer, engines}.print(asFast(f.target(6)))
		}, cold, engines)
	}
	if f.wants("scanners") {
		for _, s := range scanners {
			peer := b.scan(f.dir, s)
			add(func() {
				comparison{f.name, "cold", cold, s.args[0], peer}.print(asFast(f.target(s.target)))
			}, cold, peer)
		}
	}
	if f.wants("hook") {
		hook, moved := b.hook(f, addComment), b.hook(f, moveLines)
		add(func() {
			comparison{f.name, "hook", hook, "floor", floor}.print(atMost(0))
			comparison{f.name, "hook, with another graph", moved, "floor", floor}.print(atMost(0))
		}, floor, hook, moved)
	}
	interleave(all)
	for _, show := range printers {
		show()
	}
	b.printEditor(f)
}

// floorTarget is none for a folder that is mostly rendered, since the floor renders nothing.
func (f *folder) floorTarget() float64 {
	if f.wants("engines") && len(f.Renders) > 0 {
		return 0
	}
	return f.target(2.5)
}

// printPlatform prints the rows of the generated platform, and compares it with one ten times its size.
func (b *bench) printPlatform(services int, rows []string) error {
	small := &folder{name: "generated", dir: filepath.Join(b.scratch, "small"), rows: rows, generated: true}
	if err := generate(small.dir, services); err != nil {
		return err
	}
	if err := b.takeSurvey(small); err != nil {
		return err
	}
	small.name = fmt.Sprintf("generated, %d resources", small.Resources)
	b.printFolder(small)
	if !small.wants("scale") {
		return nil
	}
	large := &folder{dir: filepath.Join(b.scratch, "large")}
	if err := generate(large.dir, 10*services); err != nil {
		return err
	}
	ours, theirs := b.cold(large), b.cold(small)
	interleave([]*series{theirs, ours})
	comparison{"generated, ten times that", "cold", ours, "a tenth of the size", theirs}.print(tenfold)
	comparison{"generated, ten times that", "cold", ours, "a tenth of the size", theirs}.print(within(1536))
	return nil
}

func (b *bench) printVersion() {
	program, err := b.linkOnly()
	ours, theirs := b.starts(b.ownlint, "version"), b.starts(program)
	theirs.err = err
	interleave([]*series{ours, theirs})
	comparison{"none", "version", ours, "the libraries alone", theirs}.print(atMost(1.5))
}
