package worker

import (
	"errors"
	"testing"
	"time"
)

// blind is served with bounds that it never reaches, like a child whose own watch does not get to run.
var blind = &Task[string, string]{Name: "blind", Bounds: Bounds{Memory: 1 << 30, Time: time.Minute}, Run: misbehave}

func init() { blind.ServeIfChild() }

func TestParentEndsAChildThatDoesNotEndItself(t *testing.T) {
	for how, bounds := range map[string]Bounds{
		"spin": {Memory: blind.Bounds.Memory, Time: 200 * time.Millisecond},
		"grow": {Memory: 16 << 20, Time: blind.Bounds.Time},
	} {
		_, err := (&Task[string, string]{Name: blind.Name, Bounds: bounds}).Call(t.Context(), how)
		want := Exceeded{Memory: how == "grow", Bounds: bounds, Progress: "at " + how}
		if got, ok := errors.AsType[*Exceeded](err); !ok || *got != want {
			t.Errorf("%s: got %#v", how, err)
		}
	}
}
