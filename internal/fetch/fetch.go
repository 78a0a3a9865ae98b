// Package fetch downloads remote sources into the store. It is the only package that opens a socket.
//
// An address may come from a stranger's pull request. So every connection passes the guard, credentials go only to
// the host that they are kept for, nothing that is downloaded is run, and no text from a server is shown.
//
// A new kind of source needs a parser in remote's syntaxes and, if its protocol is new, a case in download.
package fetch

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/remote"
)

// Options holds what a fetcher takes from its surroundings. The zero value uses the process's own.
type Options struct {
	Getenv func(string) string
	// Progress, when not nil, is called from any goroutine with the sources dealt with, and those known so far.
	Progress func(done, total int)

	// Tests replace the network.
	dial   func(ctx context.Context, network, address string) (net.Conn, error)
	lookUp func(ctx context.Context, network, host string) ([]netip.Addr, error)
	tls    *tls.Config
}

// An Outcome is what became of one source.
type Outcome struct {
	// Refs are the spellings that asked for it.
	Refs []graph.Ref
	// Source is its address and version, as named. Version is the one that a range or a branch led to, or "".
	Source, Version string
	// Failure completes "it was not fetched, as". It is "" on success.
	Failure string
}

// A Fetcher serves one run, and asks for each source once.
type Fetcher struct {
	Options
	store  *remote.Store
	guard  *guard
	client *http.Client
	logins *logins
	memo   sync.Map // memoKey → func() (any, error)
	// parsing is held while a chart index is parsed.
	parsing sync.Mutex

	tried    map[graph.Ref]bool
	outcomes []Outcome
	added    atomic.Int64
}

// New returns a fetcher that fills a store.
func New(store *remote.Store, options Options) *Fetcher {
	if options.Getenv == nil {
		options.Getenv = os.Getenv
	}
	f := &Fetcher{Options: options, store: store, guard: newGuard(options), tried: map[graph.Ref]bool{}}
	f.logins = newLogins(options.Getenv)
	f.client = f.newClient()
	return f
}

// parallelDownloads is low enough that the public hosts do not throttle it.
const parallelDownloads = 8

// Fetch downloads the sources that it has not been asked for before. It reports whether the store holds more now.
// The only error is that of ctx.
func (f *Fetcher) Fetch(ctx context.Context, refs []graph.Ref) (gained bool, err error) {
	wanted := lists.Group(f.untried(refs), func(r request) string { return cmp.Or(r.key, r.ref.Address()) })
	before, outcomes := len(f.outcomes), make([]Outcome, len(wanted))
	var mutex sync.Mutex
	done := before
	advance := func(count int) {
		mutex.Lock()
		defer mutex.Unlock()
		done += count
		if f.Progress != nil {
			f.Progress(done, before+len(wanted))
		}
	}
	advance(0)
	var found atomic.Bool
	var group errgroup.Group
	group.SetLimit(parallelDownloads)
	for i, spellings := range wanted {
		group.Go(func() error {
			outcomes[i] = f.fetchAny(ctx, spellings, before+i)
			if _, there := f.store.Lookup(spellings[0].address); there {
				found.Store(true)
			}
			advance(1)
			return ctx.Err()
		})
	}
	err = group.Wait()
	f.outcomes = append(f.outcomes, outcomes...)
	return found.Load(), err
}

// Failures counts the sources that could not be fetched so far.
func (f *Fetcher) Failures() int {
	return len(lists.Filter(f.outcomes, func(o Outcome) bool { return o.Failure != "" }))
}

// Close brings the store back within its size, and returns what became of each source, sorted.
func (f *Fetcher) Close() []Outcome {
	f.guard.transport.CloseIdleConnections()
	f.store.Trim(limits.StoreBytes)
	slices.SortStableFunc(f.outcomes, func(a, b Outcome) int { return cmp.Compare(a.Source, b.Source) })
	return f.outcomes
}

// A request is one spelling of a source. err says why it is refused.
type request struct {
	ref     graph.Ref
	address remote.Address
	key     string
	err     error
}

func (f *Fetcher) untried(refs []graph.Ref) (requests []request) {
	for _, ref := range refs {
		if f.tried[ref] {
			continue
		}
		f.tried[ref] = true
		address, err := remote.Parse(ref)
		switch _, there := f.store.Lookup(address); {
		case errors.Is(err, remote.ErrUnknown), err == nil && there:
		case err != nil:
			f.store.Refuse(ref, err.Error())
			requests = append(requests, request{ref: ref, err: err})
		default:
			requests = append(requests, request{ref: ref, address: address, key: address.Key()})
		}
	}
	return requests
}

// fetchAny tries each spelling of one source: someone with no SSH key can still get it over HTTPS.
func (f *Fetcher) fetchAny(ctx context.Context, spellings []request, number int) Outcome {
	first := spellings[0]
	outcome := Outcome{Refs: lists.Map(spellings, func(r request) graph.Ref { return r.ref })}
	if first.err != nil {
		outcome.Source, outcome.Failure = first.ref.Address(), first.err.Error()
		return outcome
	}
	var pin remote.Pin
	var err error = failure(fmt.Sprintf("one run fetches at most %d sources", limits.FetchedSources))
	for _, spelling := range spellings {
		if err != nil && number < limits.FetchedSources {
			pin, err = f.getInTime(ctx, spelling.address)
		}
	}
	if err == nil {
		err = f.store.Record(first.address, pin)
	}
	outcome.Source = first.address.String()
	if err != nil {
		outcome.Failure = explain(err)
		if ctx.Err() == nil {
			_ = f.store.Record(first.address, remote.Pin{Failure: outcome.Failure}) // this run knows it all the same
		}
	} else if pin.Floats {
		_, outcome.Version = graph.FetchedSource(graph.FetchedDir + pin.Name)
	}
	return outcome
}

func (f *Fetcher) getInTime(ctx context.Context, address remote.Address) (remote.Pin, error) {
	ctx, cancel := context.WithTimeout(ctx, limits.FetchTime)
	defer cancel()
	return f.get(ctx, address)
}

// get returns a source from the store, or else downloads it.
func (f *Fetcher) get(ctx context.Context, address remote.Address) (remote.Pin, error) {
	address.Subdir = ""
	return once(f, "source", fmt.Sprintf("%q", []string{address.Key(), address.URL}), func() (remote.Pin, error) {
		if pin, there := f.store.Lookup(address); there {
			return pin, nil
		}
		if f.added.Load() > limits.StoreBytes {
			return remote.Pin{}, failure(fmt.Sprintf("one run fetches at most %d GiB", limits.StoreBytes>>30))
		}
		return f.download(ctx, address)
	})
}

func (f *Fetcher) download(ctx context.Context, address remote.Address) (remote.Pin, error) {
	switch address.Protocol {
	case remote.Git:
		return f.getGit(ctx, address)
	case remote.Registry:
		return f.getRegistryModule(ctx, address)
	case remote.Archive:
		return f.getArchive(ctx, address)
	case remote.Chart:
		return f.getChart(ctx, address)
	case remote.HelmAlias:
		return f.getAliasedChart(ctx, address)
	case remote.OCI, remote.Xpkg:
		return f.getArtifact(ctx, address)
	case remote.File:
		return f.getFile(ctx, address)
	default:
		return remote.Pin{}, failure("sources of its kind are not fetched")
	}
}

// add keeps a tree whose name is known only once it is downloaded.
func (f *Fetcher) add(fill func(*tree) (name string, err error)) (string, error) {
	name, size, err := f.store.Add(func(dir string) (string, error) {
		into, err := openTree(dir)
		if err != nil {
			return "", err
		}
		defer into.close()
		name, err := fill(into)
		if err == nil {
			into.makeLinks()
		}
		return name, err
	})
	f.added.Add(size)
	return name, err
}

// addNamed downloads a tree unless the store has it, as when a range leads to a version that is named elsewhere.
func (f *Fetcher) addNamed(name string, fill func(*tree) error) error {
	_, err := once(f, "tree", name, func() (string, error) {
		if f.store.Has(name) {
			return name, nil
		}
		return f.add(func(into *tree) (string, error) { return name, fill(into) })
	})
	return err
}

type memoKey struct{ topic, key string }

// once does some work once in a run, however many sources need it.
func once[T any](f *Fetcher, topic, key string, work func() (T, error)) (T, error) {
	kept, _ := f.memo.LoadOrStore(memoKey{topic, key}, sync.OnceValues(work))
	return kept.(func() (T, error))()
}
