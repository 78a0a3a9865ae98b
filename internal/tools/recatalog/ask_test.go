package main

import (
	"encoding/json"
	"errors"
	"io"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/ownlint/ownlint/internal/catalog"
)

const diskSchema = `{"resource_schemas": {"acme_disk": {"block": {
  "attributes": {
    "name": {"type": "string", "required": true}, "note": {"type": "string", "optional": true},
    "size": {"type": "number", "required": true}, "tier": {"type": "string", "optional": true},
    "zone": {"type": "string", "optional": true, "computed": true}, "fussy": {"type": "string", "optional": true}},
  "block_types": {"key": {"nesting_mode": "list", "max_items": 1, "block": {"attributes": {
    "name": {"type": "string", "required": true}}}}}}}}}`

// A diskProvider can grow a disk, and change its tier unless that is archive.
type diskProvider struct{}

func (diskProvider) validate(_ string, config cty.Value) []string {
	if config.GetAttr("tier").RawEquals(cty.StringVal(marker)) {
		return []string{`expected tier to be one of ["hot" "cool" "archive"], got ` + marker}
	}
	return nil
}

func (diskProvider) plan(_ string, prior, proposed, _ cty.Value) (cty.Value, []string, error) {
	values := proposed.AsValueMap()
	if !values["fussy"].IsNull() {
		return cty.NilVal, nil, errors.New("fussy needs the cloud")
	}
	if values["tier"].IsNull() {
		values["tier"] = cty.StringVal("hot")
	}
	if values["zone"].IsNull() {
		values["zone"] = cty.UnknownVal(cty.String)
	}
	if prior.IsNull() {
		return cty.ObjectVal(values), nil, nil
	}
	var replacing []string
	for _, name := range []string{"name", "zone", "key"} {
		if !values[name].RawEquals(prior.GetAttr(name)) {
			replacing = append(replacing, name)
		}
	}
	if values["size"].LessThan(prior.GetAttr("size")).True() {
		replacing = append(replacing, "size")
	}
	if prior.GetAttr("tier").AsString() == "archive" && values["tier"].AsString() != "archive" {
		replacing = append(replacing, "tier")
	}
	return cty.ObjectVal(values), replacing, nil
}

func TestAskFindsWhatReplaces(t *testing.T) {
	i := interview{published: parseTable("type\tforce_new_attrs\nacme_disk\tfussy,note\n"), report: io.Discard}
	i.schema = &tfjson.ProviderSchema{}
	if err := json.Unmarshal([]byte(diskSchema), i.schema); err != nil {
		t.Fatal(err)
	}
	findings, err := i.ask(diskProvider{}, "acme_disk")
	if err != nil {
		t.Fatal(err)
	}
	rows := parseReplacements(replacementsHeader + "acme_gone\tname\t\t\t*>*\nacme_disk\tstale\t\t\t*>*\n")
	rows.set("acme_disk", findings)
	want := replacementsHeader +
		"acme_disk\tfussy\t\t\t*>*\n" +
		"acme_disk\tname\t\t\t*>*\n" +
		"acme_disk\tsize\t\t\tshrinks\n" +
		"acme_disk\ttier\t\thot\tarchive>cool|hot;archive>\n" +
		"acme_disk\tzone\tcomputed\t\t*>*;>*\n" +
		"acme_disk\tkey\tblock\t\t>*;*>\n" +
		"acme_disk\tkey.name\t\t\t*>*\n" +
		"acme_gone\tname\t\t\t*>*\n"
	if diff := cmp.Diff(want, rows.String()); diff != "" {
		t.Error(diff)
	}
}

func TestCreateOnlyKeepsWhatAllRegionsAgreeOn(t *testing.T) {
	schema := func(kind, pointers string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`{"typeName": "` + kind + `", "createOnlyProperties": [` + pointers + `]}`)}
	}
	rows, err := createOnly(fstest.MapFS{
		"a.json": schema("AWS::RDS::DBInstance", `"/properties/Port", "/properties/Key/*/Id"`),
		"b.json": schema("AWS::RDS::DBInstance", `"/properties/Key/*/Id"`),
		"c.json": schema("AWS::IAM::Role", `"/properties/Path"`),
	}, catalog.New(nil))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(replacementsHeader+"AWS::RDS::DBInstance\tKey.Id\t\t\t*>*;>*;*>\n", rows.String()); diff != "" {
		t.Error(diff)
	}
}

func TestSetupsAreReadable(t *testing.T) {
	if setups, err := readSetups(); err != nil || setups["azurerm"].Answers["/token"] == "" {
		t.Errorf("got %v, %v", setups, err)
	}
}
