package terraform

import (
	"strconv"
	"testing"
)

func TestEachNameHasOneSlot(t *testing.T) {
	var all slots
	for range 2 {
		for i := range 3 * fewSlots {
			name := memoName{".", strconv.Itoa(i)}
			if s := all.get(name); s.name != name || s != all.get(name) {
				t.Fatalf("%v has no slot of its own", name)
			}
		}
	}
	if count := len(all.few) + len(all.rest); count != 3*fewSlots {
		t.Errorf("there are %d slots, want %d", count, 3*fewSlots)
	}
}
