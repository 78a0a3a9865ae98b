package load

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/internal/source"
)

// walk asks for the path through a ring of letters, up to where it meets itself.
type walk struct {
	ring  string
	at    int
	calls *atomic.Int32
}

func (w walk) Answer(r *Reader) string {
	w.calls.Add(1)
	if w.ring[w.at] == '.' {
		return "."
	}
	rest, ok := Ask(r, walk{w.ring, (w.at + 1) % len(w.ring), w.calls})
	if !ok {
		rest = "?"
	}
	return w.ring[w.at:w.at+1] + rest
}

func emptySession() *Session {
	tree, _ := source.Open(nil)
	return NewSession(context.Background(), Inputs{Tree: tree})
}

func askAll(ring string) (string, int32) {
	session, calls := emptySession(), &atomic.Int32{}
	answers := make([]string, len(ring))
	parallel.Each(len(ring), func(i int) { answers[i], _ = Ask(session.NewReader(), walk{ring, i, calls}) })
	return strings.Join(answers, " "), calls.Load()
}

func TestAskAnswersEachQueryOnce(t *testing.T) {
	if got, calls := askAll("abc."); got != "abc. bc. c. ." || calls != 4 {
		t.Errorf("got %q after %d calls", got, calls)
	}
}

func TestTheDepthLimitDoesNotDependOnWhatIsKept(t *testing.T) {
	ring := strings.Repeat("a", 2*limits.QueryDepth) + "."
	fresh, _ := Ask(emptySession().NewReader(), walk{ring, 0, &atomic.Int32{}})
	session, calls, primed := emptySession(), &atomic.Int32{}, ""
	for at := len(ring) - 1; at >= 0; at-- {
		primed, _ = Ask(session.NewReader(), walk{ring, at, calls})
	}
	if want := ring[:limits.QueryDepth] + "?"; fresh != want || primed != want {
		t.Errorf("got %q and %q", fresh, primed)
	}
}

func TestAnswersInACycleDoNotDependOnWhoAskedFirst(t *testing.T) {
	for range 200 {
		if got, _ := askAll("abcd"); got != "abcd? bcda? cdab? dabc?" {
			t.Fatalf("got %q", got)
		}
	}
}
