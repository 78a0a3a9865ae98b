package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/ownlint/ownlint/internal/lint"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/internal/workspace"
	"github.com/ownlint/ownlint/rules"
)

const (
	// pollInterval is how often a project looks at its configuration, its baseline and git's HEAD.
	pollInterval = time.Second
	// idleAfter is a pause in typing.
	idleAfter = 100 * time.Millisecond
)

// A project checks one root, again and again, on a goroutine of its own.
type project struct {
	server *server
	root   string
	stop   context.CancelFunc
	wake   chan struct{}

	// The server's mutex guards these. dirs lists the root, and the repositories that it reads.
	dirs []string
	// cancel ends the running check, or the work that code actions do on the last.
	cancel context.CancelFunc
	// settled is closed once last is the check of the buffers as they are.
	settled chan struct{}
	last    *check
	// edited and refresh say what has happened since the running check began.
	edited, refresh bool

	// These belong to the goroutine.
	session workspace.Session
	base    string
	// polled lists the files that are looked at, and stamp is their status at the last refresh.
	polled []string
	stamp  string
	saved  bool
	output publisher
}

// start needs the server's mutex, as do bufferChanged and diskChanged.
func (s *server) start(root string) {
	if s.projects[root] != nil {
		return
	}
	ctx, stop := context.WithCancel(s.ctx)
	p := &project{
		server: s, root: root, dirs: []string{root}, stop: stop, cancel: func() {}, wake: make(chan struct{}, 1),
		settled: make(chan struct{}), output: publisher{server: s},
	}
	s.projects[root] = p
	p.diskChanged()
	s.running.Go(func() { p.loop(ctx) })
}

func (p *project) bufferChanged() {
	p.edited = true
	p.cancel()
	p.schedule()
}

// diskChanged lets the running check finish, or a program that keeps writing files would keep any from doing so.
func (p *project) diskChanged() {
	p.refresh = true
	p.schedule()
}

func (p *project) schedule() {
	select {
	case <-p.settled:
		p.settled = make(chan struct{})
	default:
	}
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// latest waits for the check of the buffers as they are.
func (p *project) latest(ctx context.Context) (*check, error) {
	p.server.mutex.Lock()
	settled := p.settled
	p.server.mutex.Unlock()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-settled:
	}
	p.server.mutex.Lock()
	defer p.server.mutex.Unlock()
	return p.last, nil
}

func (p *project) loop(ctx context.Context) {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	var idle <-chan time.Time
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-p.wake:
			p.checkOnce(ctx)
			idle = time.After(idleAfter)
		case <-idle:
			go runtime.GC() // now, so that the next check need not stop for it
		case <-poll.C:
			if stampOf(p.polled) != p.stamp {
				p.server.mutex.Lock()
				p.diskChanged()
				p.server.mutex.Unlock()
			}
		}
	}
	p.output.publish(nil)
	p.server.mutex.Lock()
	p.settle(nil)
	p.server.mutex.Unlock()
	if p.last != nil {
		p.last.close()
	}
	p.session.Save()
}

func (p *project) checkOnce(ctx context.Context) {
	s := p.server
	s.mutex.Lock()
	p.cancel()
	c := &check{root: p.root, folders: maps.Clone(s.folders), buffers: map[string]*buffer{}}
	c.ctx, p.cancel = context.WithCancel(ctx)
	for name, doc := range s.documents {
		c.buffers[name] = &buffer{document: *doc, checked: doc.text}
	}
	refresh := p.refresh
	p.edited, p.refresh = false, false
	s.mutex.Unlock()

	if refresh {
		p.lookAtDisk()
	}
	request := s.request
	request.Dir, request.Base, request.Session, request.UseBaseline = p.root, p.base, &p.session, true
	c.run(request)
	if c.ctx.Err() != nil {
		c.close()
		return
	}
	p.finish(c)
	if !refresh && c.result != nil && c.result.Workspace.Tree.IsStale() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		p.diskChanged() // and nobody said so
	}
}

func (p *project) finish(c *check) {
	s := p.server
	s.mutex.Lock()
	previous := p.last
	if c.result != nil {
		p.dirs = lists.Map(c.result.Workspace.Mounts, func(mount source.Mount) string { return mount.Dir })
		for name, b := range c.buffers {
			if doc := s.documents[name]; doc != nil {
				doc.sound = b.sound
			}
		}
	}
	// A root inside this one speaks for its own files.
	isForeign := func(name string) bool { return s.ownerOf(name) != nil && s.ownerOf(name) != p }
	maps.DeleteFunc(c.diagnostics, func(name string, _ []diagnostic) bool { return isForeign(name) })
	s.mutex.Unlock()

	if c.result != nil || errors.Is(c.err, lint.ErrNoCode) {
		p.output.publish(c)
	} else {
		p.output.fail(c)
	}
	s.mutex.Lock()
	p.settle(c)
	s.mutex.Unlock()
	if previous != nil {
		previous.close()
	}
	if c.result != nil && !p.saved {
		p.saved = true
		p.session.Save() // editors often kill their servers
	}
}

// settle takes nil when the project ends.
func (p *project) settle(c *check) {
	if c != nil {
		p.last = c
	}
	select {
	case <-p.settled:
	default:
		if c == nil || !p.edited {
			close(p.settled)
		}
	}
}

// gitFiles change with a commit, a checkout or a reset.
var gitFiles = []string{"HEAD", "logs/HEAD", "index", "reftable/tables.list"}

func (p *project) lookAtDisk() {
	p.polled, p.base = []string{rules.ConfigName, lint.BaselineName}, ""
	args := []string{"rev-parse"}
	for _, name := range gitFiles {
		args = append(args, "--git-path", name)
	}
	if listing, err := source.Git(p.root, args...); err == nil {
		p.polled, p.base = append(p.polled, strings.Split(strings.TrimSpace(string(listing)), "\n")...), "HEAD"
	} else {
		p.polled = append(p.polled, ".git")
	}
	if config := p.server.request.Config; config != "" {
		p.polled[0] = config
	}
	p.polled = lists.Map(p.polled, func(name string) string {
		return workspace.Options{Dir: p.root}.Resolve(filepath.FromSlash(name))
	})
	p.stamp = stampOf(p.polled)
	p.session.Refresh()
}

func stampOf(files []string) string {
	var stamp []byte
	for _, name := range files {
		if info, err := os.Stat(name); err == nil {
			stamp = fmt.Appendln(stamp, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}
