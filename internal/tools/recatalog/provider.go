package main

import (
	"errors"
	"fmt"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// A planner answers as a provider does.
type planner interface {
	// validate returns the errors in a configuration.
	validate(kind string, config cty.Value) []string
	// plan takes a null prior state for a create. replacing lists the attributes that force a replacement.
	plan(kind string, prior, proposed, config cty.Value) (planned cty.Value, replacing []string, err error)
}

// A provider is a configured plugin, which is started again when a question makes it crash.
type provider struct {
	binary      string
	environment []string
	config      cty.Value
	running     *plugin
	// failure is set once the plugin cannot be started, after which no answer means anything.
	failure error
}

func dynamicValue(v cty.Value) []byte {
	encoded, err := msgpack.Marshal(v, v.Type())
	if err != nil {
		return nil // the provider refuses the request
	}
	return message{}.with(1, encoded)
}

func (p *provider) start() error {
	running, err := startPlugin(p.binary, p.environment)
	if err != nil {
		return err
	}
	p.running = running
	answer, err := running.call("Configure", message{}.with(1, []byte("1.11.0")).with(2, dynamicValue(p.config)))
	if refusals := answer.errorsIn(1); len(refusals) > 0 {
		return fmt.Errorf("configuring %s: %s", p.binary, strings.Join(refusals, "; "))
	}
	return err
}

func (p *provider) stop() {
	if p.running != nil {
		p.running.stop()
		p.running = nil
	}
}

func (p *provider) call(method string, request message) (message, error) {
	if p.running == nil && p.failure == nil {
		p.failure = p.start()
	}
	if p.failure != nil {
		return nil, p.failure
	}
	answer, err := p.running.call(method, request)
	if err != nil {
		p.stop()
		return nil, errors.Join(errCrashed, err)
	}
	return answer, nil
}

var errCrashed = errors.New("the provider crashed")

func (p *provider) validate(kind string, config cty.Value) []string {
	answer, err := p.call("ValidateResourceTypeConfig", message{}.with(1, []byte(kind)).with(2, dynamicValue(config)))
	if err != nil {
		return []string{err.Error()}
	}
	return answer.errorsIn(1)
}

func (p *provider) plan(kind string, prior, proposed, config cty.Value) (cty.Value, []string, error) {
	answer, err := p.call("PlanResourceChange", message{}.with(1, []byte(kind)).
		with(2, dynamicValue(prior)).with(3, dynamicValue(proposed)).with(4, dynamicValue(config)))
	if err != nil {
		return cty.NilVal, nil, err
	}
	if refusals := answer.errorsIn(4); len(refusals) > 0 {
		return cty.NilVal, nil, errors.New(strings.Join(refusals, "; "))
	}
	var replacing []string
	for _, path := range answer.all(2) {
		var names []string
		for _, step := range path.all(1) {
			if name := step.first(1); name != nil {
				names = append(names, string(name))
			}
		}
		replacing = append(replacing, strings.Join(names, "."))
	}
	planned, err := msgpack.Unmarshal(answer.first(1).first(1), config.Type())
	return planned, replacing, err
}

// typeOf returns the type of a block's values.
func typeOf(block *tfjson.SchemaBlock) cty.Type {
	types := map[string]cty.Type{}
	for name, attribute := range block.Attributes {
		types[name] = attribute.AttributeType
	}
	for name, nested := range block.NestedBlocks {
		switch inner := typeOf(nested.Block); nested.NestingMode {
		case tfjson.SchemaNestingModeList:
			types[name] = cty.List(inner)
		case tfjson.SchemaNestingModeSet:
			types[name] = cty.Set(inner)
		default:
			types[name] = inner
		}
	}
	return cty.Object(types)
}
