package snapshot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
)

const howToMake = "make one with ownlint graph --format json"

// Parse reads a snapshot, and checks all that the rules rely on. Its errors quote nothing of a file
// that is not a snapshot.
func Parse(data []byte) (*Snapshot, error) {
	var s Snapshot
	err := json.Unmarshal(data, &s)
	if syntax, broken := errors.AsType[*json.SyntaxError](err); broken {
		return nil, fmt.Errorf("line %d is not valid JSON; %s", 1+bytes.Count(data[:syntax.Offset], []byte("\n")),
			howToMake)
	}
	switch mismatch, mismatched := errors.AsType[*json.UnmarshalTypeError](err); {
	case s.Version == 0 || s.Version == version && (s.Units == nil || s.Edges == nil):
		return nil, errors.New("it is not a snapshot; " + howToMake)
	case s.Version != version:
		return nil, fmt.Errorf("it has version %d, and this ownlint reads version %d; upgrade ownlint", s.Version,
			version)
	case mismatched:
		return nil, fmt.Errorf("the field %s has the wrong type; %s", mismatch.Field, howToMake)
	case s.Partial:
		return nil, errors.New("it holds only part of a graph; make it at the repository's root, without paths, " +
			"--level, --focus, --layer or --environment")
	}
	if err := errors.Join(err, s.check()); err != nil {
		return nil, fmt.Errorf("%w; %s", err, howToMake)
	}
	return &s, nil
}

func (s *Snapshot) check() error {
	units := map[string]bool{}
	for i, unit := range s.Units {
		if unit.ID == "" || unit.Engine == "" || unit.At.IsZero() || units[unit.ID] {
			return fmt.Errorf("units[%d] needs an id of its own, an engine and a place", i)
		}
		units[unit.ID] = true
	}
	for i, unit := range s.Units {
		if unit.Parent != "" && !units[unit.Parent] {
			return fmt.Errorf("the parent of units[%d] is not listed", i)
		}
	}
	for i, edge := range s.Edges {
		known := slices.Contains([]graph.Verb{graph.Owns, graph.Mutates, graph.Reads}, edge.Verb)
		if !units[edge.Unit] || !known || edge.Key.IsZero() || edge.Key.Name.IsZero() || edge.Inherited < 0 ||
			len(edge.Locations) <= edge.Inherited {
			return fmt.Errorf("edges[%d] needs a listed unit, a verb, a key and a place", i)
		}
	}
	for i, gap := range s.Gaps {
		if gap.Unit != "" && !units[gap.Unit] {
			return fmt.Errorf("the unit of gaps[%d] is not listed", i)
		}
	}
	return nil
}
