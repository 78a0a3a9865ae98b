package worker

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

var probe = &Task[string, string]{
	Name: "probe", Bounds: Bounds{Memory: 64 << 20, Time: 300 * time.Millisecond}, Run: misbehave,
}

// patient has the time to fill its memory on a slow machine.
var patient = &Task[string, string]{
	Name: "patient", Bounds: Bounds{Memory: probe.Bounds.Memory, Time: 10 * time.Second}, Run: misbehave,
}

var hoard [][]byte

func misbehave(how string, progress func(string)) string {
	progress("at " + how)
	switch how {
	case "spin":
		for range time.Tick(time.Nanosecond) {
			progress("at spin")
		}
	case "grow":
		for text := "a"; ; {
			text += text
		}
	case "hoard":
		hoard = append(hoard, make([]byte, 40<<20))
		time.Sleep(100 * time.Millisecond) // for the watch to see it
	case "wait":
		time.Sleep(time.Hour)
	case "identify":
		return strconv.Itoa(os.Getpid())
	case "die":
		os.Exit(3)
	}
	return how + os.Getenv("SECRET")
}

var summing = &Dialogue[int, int, int, int]{
	Name: "summing", Bounds: probe.Bounds,
	Run: func(count int, ask func(int) int) (sum int) {
		for i := count - 1; i != -1; i-- {
			sum += ask(i)
		}
		return sum
	},
}

func TestDialogueGetsItsAnswersAndStaysBounded(t *testing.T) {
	square := func(n int) int { return n * n }
	if got, err := summing.Call(t.Context(), 4, square); got != 14 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
	var exceeded *Exceeded
	if _, err := summing.Call(t.Context(), -1, square); !errors.As(err, &exceeded) {
		t.Errorf("endless questions: got %v", err)
	}
}

func TestMain(m *testing.M) {
	summing.ServeIfChild()
	probe.ServeIfChild()
	patient.ServeIfChild()
	m.Run()
	StopIdle()
}

func TestBoundsEndOneCallAndNotTheNext(t *testing.T) {
	t.Setenv("SECRET", " leaked")
	for how, task := range map[string]*Task[string, string]{"spin": probe, "grow": patient} {
		_, err := task.Call(t.Context(), how)
		var exceeded *Exceeded
		if !errors.As(err, &exceeded) || exceeded.Memory != (how == "grow") || exceeded.Progress != "at "+how {
			t.Errorf("%s: got %v, %+v", how, err, exceeded)
		}
		if got, err := task.Call(t.Context(), "echo"); got != "echo" || err != nil {
			t.Errorf("after %s: got %q, %v", how, got, err)
		}
	}
	if _, err := probe.Call(t.Context(), "die"); !errors.Is(err, errDied) {
		t.Errorf("die: got %v", err)
	}
}

func TestCallIsNotBlamedForTheMemoryOfEarlierOnes(t *testing.T) {
	for i := range 3 {
		if _, err := patient.Call(t.Context(), "hoard"); err != nil {
			t.Errorf("call %d: %v", i, err)
		}
	}
}

func TestCallEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := probe.Call(ctx, "wait"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestCallsShareAsManyChildrenAsThereAreCores(t *testing.T) {
	cores := runtime.GOMAXPROCS(0)
	ids := make([]string, 4*cores)
	var calls sync.WaitGroup
	for i := range ids {
		calls.Go(func() { ids[i], _ = patient.Call(t.Context(), "identify") })
	}
	calls.Wait()
	slices.Sort(ids)
	if ids = slices.Compact(ids); len(ids) > cores || ids[0] == "" {
		t.Errorf("the calls on %d cores ran in the processes %q", cores, ids)
	}
}

func TestCallThatIsCancelledInTheQueueLosesNoTurn(t *testing.T) {
	const task = "queued"
	for range runtime.GOMAXPROCS(0) {
		<-join(task, 0).turn
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := take(ctx, task, 0); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	next, freed := join(task, 0), &child{}
	endTurn(task, freed)
	if <-next.turn != freed {
		t.Error("the next call did not get the child")
	}
}

func TestChildGoesToACallOnItsTopic(t *testing.T) {
	const task = "topical"
	for range runtime.GOMAXPROCS(0) {
		<-join(task, 0).turn
	}
	first, second, freed := join(task, 1), join(task, 2), &child{}
	freed.remember(2)
	endTurn(task, freed)
	if len(first.turn) != 0 || len(second.turn) != 1 {
		t.Error("the child went to the call that has to send its chart again")
	}
}
