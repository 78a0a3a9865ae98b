package helm

import (
	"strings"
	"testing"
)

const knot = `{{ $m := dict "name" "knot" }}{{ $_ := set $m "m" $m }}`

func TestEndlessTemplatesAreOneGapAndHideNoOther(t *testing.T) {
	const memory = "more memory than the limit"
	// What grows without end meets the bound of time first on a slow machine, and that of memory on a fast one.
	const timeOrMemory = "than the limit"
	for text, want := range map[string]string{
		knot + `{{ $m }}`:             timeOrMemory,
		`{{ indent 9000000000 "a" }}`: memory,
		`{{ repeat 70000000 "a" }}`:   errOutput.Error(),
		`{{ $a := "a" }}{{ range 40 }}{{ $a = cat $a $a }}{{ end }}`:       timeOrMemory,
		`{{ $_ := set . "again" "{{ tpl .again . }}" }}{{ tpl .again . }}`: errRecursion.Error(),
	} {
		objects, gaps := renderShop(chartsWith(t, map[string]string{"shop/templates/endless.yaml": text}))
		placed := len(gaps) == 1 && gaps[0].At.Path == "shop/templates/endless.yaml"
		if !placed || !strings.Contains(gaps[0].Source, want) || objects["ConfigMap/shop"].Body == nil {
			t.Errorf("%s: %d objects, gaps %v; want %q", text, len(objects), gaps, want)
		}
	}
}

func TestDictThatHoldsItselfIsFineUntilItIsPrinted(t *testing.T) {
	const manifest = "{apiVersion: v1, kind: Secret, metadata: {name: probe}, type: '" + knot + "{{ $m.m.m.name }}'}"
	objects, gaps := renderShop(chartsWith(t, map[string]string{"shop/templates/probe.yaml": manifest}))
	if got := objects["Secret/probe"].Body.Get("type").Text(); got != "knot" || len(gaps) > 0 {
		t.Errorf("got %q and gaps %v", got, gaps)
	}
}
