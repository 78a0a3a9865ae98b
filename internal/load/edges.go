package load

import (
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
)

// storedEdges holds the edges of a unit in the store. Graphs that finish them alike share them: both sides of a change,
// and all runs of a process.
type storedEdges struct {
	entry *cache.Entry
	mutex sync.Mutex
	// finished has room for the base and the work tree, the latest first.
	finished [2]finishedEdges
}

type finishedEdges struct {
	way   any
	edges []*graph.Edge
}

// Finish sets Edges, and has finish fill in what only the whole graph tells. Equal ways must finish edges alike. Nobody
// may modify the edges afterwards.
func (r *Result) Finish(way any, finish func(*graph.Edge)) {
	stored := r.stored
	if stored == nil {
		for _, edge := range r.Edges {
			finish(edge)
		}
		return
	}
	stored.mutex.Lock()
	defer stored.mutex.Unlock()
	if stored.finished[0].way != way {
		stored.finished[0], stored.finished[1] = stored.finished[1], stored.finished[0]
	}
	if stored.finished[0].way != way {
		r.OwnEdges()
		r.Finish(way, finish)
		stored.finished[0] = finishedEdges{way, r.Edges}
	}
	r.Edges = stored.finished[0].edges
}

// OwnEdges sets Edges to ones that no other graph has.
func (r *Result) OwnEdges() {
	if r.stored == nil {
		return
	}
	r.Edges = nil
	data, _ := r.stored.entry.Body() // one that is lost does not decode
	if _, err := cache.Decode(data, &r.Edges); err != nil {
		r.Edges = r.again().Edges
	}
	r.stored = nil
}
