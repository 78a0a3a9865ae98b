package kustomize

import (
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/value"
)

// The library cannot be stopped once it runs, so its work is estimated first. One step is about a microsecond.
const (
	layerSteps  = 700
	objectSteps = 100
	valueSteps  = 10
)

func isAffordable(runs ...*layer) bool {
	total := 0
	for _, root := range runs {
		work, _ := workOf(root)
		total += work
	}
	return total <= limits.KustomizeWork
}

// workOf estimates a run of the library, which compares the objects of each layer with each other.
func workOf(l *layer) (work, objects int) {
	for _, s := range l.flatSteps() {
		switch {
		case s.layer != nil:
			below, included := workOf(s.layer)
			work, objects = work+below, objects+included
		case s.body != nil || s.generates != "":
			work, objects = work+valueSteps*countValues(s.body), objects+1
		}
	}
	return work + layerSteps + objects*(objectSteps+objects), objects
}

func countValues(v *value.Value) int {
	count := 1
	for _, item := range v.Items() {
		count += countValues(item)
	}
	for key, item := range v.Fields() {
		if key != schemaKey {
			count += countValues(item)
		}
	}
	return count
}
