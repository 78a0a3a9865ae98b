package helm

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"

	"helm.sh/helm/v3/pkg/chartutil"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/ownlint/ownlint/internal/limits"
)

const hooksAPIVersion = "ownlint"

var (
	errOutput    = fmt.Errorf("it prints more than the limit of %d MiB", limits.RenderedBytes>>20)
	errRecursion = errors.New("it calls itself without end")
	errArguments = errors.New("wrong arguments")
)

// hooks is what templates call during one run. Its exported methods are for those that are instrumented.
type hooks struct {
	standIns
	met      encounters
	progress func(template string)
	// running is the name of the template file that the engine is executing.
	running string
	drawn   int
	// recursed is true when tpl nested too deeply.
	recursed bool
}

// Enter notes which file is running. A file that another includes sees the name of the includer.
func (h *hooks) Enter(scope any) string {
	if name := templateIn(scope); name != "" && name != h.running {
		h.running, h.drawn = name, 0
		h.progress(name)
	}
	return ""
}

func templateIn(scope any) string {
	top, _ := asMap(scope)
	current, _ := top["Template"].(chartutil.Values)
	name, _ := current["Name"].(string)
	return name
}

// Nested instruments the text that tpl is about to run. Helm does not bound how deep tpl nests.
func (h *hooks) Nested(text any) (any, error) {
	source, _ := text.(string)
	if !strings.Contains(source, "{{") {
		return text, nil
	}
	if runtime.Callers(limits.TemplateCalls, make([]uintptr, 1)) > 0 {
		h.recursed = true
		return nil, errRecursion
	}
	return instrument(source), nil
}

// Call runs one of hookedFunctions.
func (h *hooks) Call(name string, args ...any) (any, error) { return hookedFunctions[name](h, args) }

// Unread stands for the output of a named template that a missing dependency defines.
func (h *hooks) Unread() string {
	h.met.Unknown = true
	return h.text(h.draw())
}

// draw returns the origin of a new unknown value.
func (h *hooks) draw() string {
	h.drawn++
	return h.Origin + " " + h.running + " " + strconv.Itoa(h.drawn)
}

func (h *hooks) random() string {
	h.met.Random = true
	if h.Mode == emptied {
		return h.standIn(h.draw())
	}
	return h.text(h.draw())
}

// offline answers lookup without a cluster.
type offline struct {
	dynamic.NamespaceableResourceInterface
	hooks *hooks
	// forHooks is true for the calls that instrument added.
	forHooks bool
}

// GetClientFor implements Helm's ClientProvider.
func (o offline) GetClientFor(apiVersion, _ string) (dynamic.NamespaceableResourceInterface, bool, error) {
	o.forHooks = apiVersion == hooksAPIVersion
	return o, false, nil
}

// Get finds nothing, as under helm template, except in the pass that asks what else could be.
func (o offline) Get(
	_ context.Context, name string, _ metav1.GetOptions, _ ...string,
) (*unstructured.Unstructured, error) {
	if o.forHooks {
		return &unstructured.Unstructured{Object: map[string]any{"hooks": o.hooks}}, nil
	}
	o.hooks.met.Lookup = true
	if o.hooks.Mode != emptied {
		return nil, apierrors.NewNotFound(schema.GroupResource{}, name)
	}
	metadata := map[string]any{"name": name, "labels": map[string]any{}, "annotations": map[string]any{}}
	return &unstructured.Unstructured{
		Object: map[string]any{"metadata": metadata, "data": map[string]any{}, "spec": map[string]any{}},
	}, nil
}

// List finds nothing.
func (offline) List(context.Context, metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	return nil, apierrors.NewNotFound(schema.GroupResource{}, "")
}
