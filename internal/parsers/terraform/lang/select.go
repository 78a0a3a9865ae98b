package lang

import (
	"slices"
	"strconv"

	"github.com/ownlint/ownlint/internal/lists"
)

// selected answers the calls that ask a collection for one thing. cty would read all of it first, and copy the
// answer. It returns nil for any other call.
func (r *Run) selected(call Call) *Value {
	switch name, args := call.Name, call.Args; {
	case name == "lookup" && lists.All(args, func(arg *Value) bool { return arg.plain }):
		return typedLookup(args)
	case name == "lookup":
		return lookup(args)
	case len(args) == 0 || !args[0].isCollection() || args[0].open:
		return nil
	case name == "length" && len(args) == 1:
		return Int(len(args[0].items))
	case name == "element" && len(args) == 2:
		return element(args[0], args[1])
	case len(args) != 2 || !args[0].known || !args[1].IsString():
		return nil
	case name == "contains" && args[0].isSequence():
		if at := r.position(call); at.known || at.failed {
			return boolean(at.known)
		}
		return nil
	case name == "index" && args[0].IsList():
		return r.position(call)
	default:
		return nil
	}
}

func element(list, index *Value) *Value {
	text, _ := index.Text()
	i, err := strconv.Atoi(text)
	if err != nil || i < 0 || !list.IsList() || len(list.items) == 0 {
		return nil
	}
	return list.items[i%len(list.items)]
}

func lookup(args []*Value) *Value {
	if len(args) < 2 || len(args) > 3 || !args[0].isMapping() {
		return nil
	}
	key, known := args[1].Text()
	if !known {
		return nil
	}
	found := args[0].Get(key)
	_, listed := slices.BinarySearch(args[0].keys, key)
	switch {
	case found.failed && len(args) == 3:
		return args[2]
	case args[0].tentative, args[0].open && !listed:
		return nil
	default:
		return found
	}
}

// typedLookup is lookup where all is known, so that the default for a map must have the type of its elements.
func typedLookup(args []*Value) *Value {
	if len(args) == 3 && args[0].exact().Type().IsMapType() {
		fallback := convertExact(args[2], args[0].exact().Type().ElementType())
		if fallback.failed {
			return failure
		}
		args = []*Value{args[0], args[1], fallback}
	}
	return lookup(args)
}

// position returns where a known sequence first holds the string that a call seeks in it, or a failure.
func (r *Run) position(call Call) *Value {
	list, wanted := call.Args[0], call.Args[1].exact().AsString()
	return r.operate(operation{site: "position"}, call.At, call.Args[:1], func() *Value {
		first := map[string]int{}
		for i, item := range slices.Backward(list.items) {
			if item.IsString() {
				first[item.exact().AsString()] = i
			}
		}
		return Lazy(Object{Get: func(text string) *Value {
			if i, found := first[text]; found {
				return Int(i)
			}
			return nil
		}})
	}).Get(wanted)
}
