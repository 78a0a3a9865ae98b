package kustomize

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/limits"
)

// repair builds all that can be built. While the build fails, it bisects for the first step that
// breaks it and leaves that out. The library's errors quote values and name no line, so this is also
// how a failure gets its place. repeats lists the objects left out for being in the build already.
func (p *plan) repair(root *layer) (products []product, repeats []*step) {
	good, work := 0, 0
	for {
		whole, err := p.attempt(root, len(p.steps))
		switch {
		case err == nil:
			return whole, repeats
		case errors.Is(err, errTooLarge):
			p.lose(graph.Gap{Cause: fmt.Sprintf("build is larger than the limit of %d MiB", limits.RenderedBytes>>20)})
			return nil, nil
		case good == len(p.steps) || work > limits.RepairWork:
			// What was built so far lacks later edits, so its names cannot be trusted.
			p.lose(graph.Gap{Cause: "Kustomize cannot build it", Fix: "run kustomize build to see why"})
			return nil, nil
		}
		suspects := p.suspects(good, err)
		work += suspects[0].index // what the failed attempt had built
		for len(suspects) > 1 {
			half := len(suspects) / 2
			steps := suspects[half-1].index + 1
			work += steps
			if _, failure := p.attempt(root, steps); failure != nil {
				suspects, err = suspects[:half], failure
			} else {
				suspects = suspects[half:]
			}
		}
		culprit := suspects[0]
		culprit.failed, good = true, culprit.index+1
		if culprit.body != nil && mentions(err, "already registered id", "ID conflict") {
			repeats = append(repeats, culprit)
		} else {
			p.explain(culprit, err)
		}
	}
}

// suspects returns the steps from good on that may have caused an error. The commonest error, that of a
// patch for an object of a remote base, names the object.
func (p *plan) suspects(good int, err error) []*step {
	message := err.Error()
	named := slices.DeleteFunc(slices.Clone(p.steps[good:]), func(s *step) bool {
		return s.effect == nil || s.effect.id == nil ||
			!strings.Contains(message, "failed to find unique target for patch "+s.effect.id.Gvk.String()+"/"+
				s.effect.id.Name+".")
	})
	if len(named) > 0 {
		return named
	}
	return p.steps[good:]
}

func mentions(err error, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(err.Error(), phrase) })
}

func (p *plan) explain(culprit *step, err error) {
	gap := graph.Gap{
		At: culprit.at, Cause: "Kustomize rejects this entry", Source: culprit.field,
		Fix: "run kustomize build to see why",
	}
	switch {
	case mentions(err, "no resource matches", "no matches for", "nothing selected by", "cannot merge or replace",
		"does not match a config"):
		if p.partial {
			return // the target is likely among what an earlier gap hides
		}
		gap.Cause, gap.Fix = "kustomization edits an object that its build lacks", ""
	case culprit.body != nil:
		gap.Cause, gap.Source = "Kustomize rejects this object", ""
		p.partial = true
	default:
		p.unseenEdits = true
	}
	p.gaps = append(p.gaps, gap)
}
