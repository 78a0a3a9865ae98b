package parallel

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func TestOnlyLargeTextsTakeTurns(t *testing.T) {
	done := InTurn(bulkyBytes)
	InTurn(bulkyBytes - 1)()
	if bulky.TryLock() {
		t.Error("a second large text need not wait")
	}
	done()
	InTurn(bulkyBytes)()
}

func TestEachCallsEveryIndexOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	for count := range 40 {
		calls := make([]atomic.Int32, count)
		Each(count, func(i int) { calls[i].Add(1) })
		for i := range calls {
			if got := calls[i].Load(); got != 1 {
				t.Errorf("index %d of %d had %d calls", i, count, got)
			}
		}
	}
}

func TestEachRaisesAPanicInItsCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v", cause)
		}
	}()
	Each(3, func(int) { panic("broken") })
}
