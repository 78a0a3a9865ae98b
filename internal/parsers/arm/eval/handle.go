package eval

import (
	"strconv"

	"github.com/ownlint/ownlint/internal/parsers/arm/funcs"
	"github.com/ownlint/ownlint/internal/value"
)

// A handle lets a resource pass through expressions as an unknown value, whose properties are worked out on demand.
type handle struct {
	instance *Instance
	part     part
}

type part int

const (
	wholeResource part = iota
	plainOutputs       // as Bicep reads them
	stateOfModule      // what reference gives in JSON
	typedOutputs       // as JSON reads them, each under "value"
)

func (ev *Evaluator) newHandle(h handle) *value.Value {
	origin := ev.Unit + " " + h.instance.Address + " part " + strconv.Itoa(int(h.part))
	ev.handles[origin] = h
	return value.NewUnknown(origin)
}

// property takes a key in lower case.
func (h handle) property(key string) *value.Value {
	in := h.instance
	switch {
	case h.part == plainOutputs:
		return in.output(key)
	case h.part == typedOutputs:
		return value.NewMap(value.Field{Key: "value", Value: in.output(key)})
	case h.part == stateOfModule && key == "outputs":
		return in.home.newHandle(handle{in, typedOutputs})
	case in.Module != nil && key == "outputs":
		return in.home.newHandle(handle{in, plainOutputs})
	case in.Module != nil && key == "properties":
		return in.home.newHandle(handle{in, stateOfModule})
	case key == "name":
		return in.home.once(slot{"name", in.Address}, func() *value.Value {
			return in.Property("name").Or(funcs.Derive("name", in.self))
		})
	case key == "id":
		return in.ID().value()
	case key == "type":
		return value.NewString(in.kind())
	case key == "apiversion":
		return in.scope.eval(in.APIVersion)
	default:
		return stateOf(in.ID().value(), key)
	}
}
