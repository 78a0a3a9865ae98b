// Package kube is the one path by which Kubernetes objects enter the graph, whoever supplied them: a
// file, a chart, an overlay, Terraform, Pulumi or Crossplane.
package kube

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/value"
)

// An Object is one manifest that is yet to be applied.
type Object struct {
	Body *value.Value
	// Locations holds the document that a person would edit, then what brought it in.
	Locations []graph.Location
}

// GroupKind returns the API group and kind of a manifest. The core group is "".
func GroupKind(body *value.Value) (group, kind string) {
	if group, _, versioned := strings.Cut(body.Get("apiVersion").Raw(), "/"); versioned {
		return group, body.Get("kind").Text()
	}
	return "", body.Get("kind").Text()
}

// NameOf returns an object's name as it is written, with any placeholders.
func NameOf(body *value.Value) string { return body.Get("metadata", "name").Raw() }

// Is reports whether a key names an object of a group and kind.
func Is(key graph.Key, group, kind string) bool { return key.Kind == kind && key.Group == group }

// IsManifest reports whether a document is something that a cluster would store. Configuration files
// in the same style, which have no name, are not.
func IsManifest(body *value.Value) bool { return hasClusterKind(body) && hasName(body) }

// LacksName reports whether a document has metadata, and so is meant for a cluster, but no name.
func LacksName(body *value.Value) bool {
	return !hasName(body) && body.Get("metadata") != nil && hasClusterKind(body) &&
		!strings.HasSuffix(body.Get("kind").Text(), "List")
}

// UnnamedGap is the gap for a document that [LacksName].
func UnnamedGap(at graph.Location) graph.Gap {
	return graph.Gap{At: at, Code: graph.UnnamedObject, Cause: "object has no name", Fix: "set metadata.name"}
}

func hasClusterKind(body *value.Value) bool {
	group, kind := GroupKind(body)
	return kind != "" && body.Get("apiVersion").Raw() != "" && !isToolConfig(group)
}

func hasName(body *value.Value) bool {
	metadata := body.Get("metadata")
	return metadata.Get("name").IsSet() || metadata.Get("generateName").IsSet()
}

func isToolConfig(group string) bool { return slices.Contains(catalog.InCluster().ToolGroups, group) }

// Objects returns the manifests among the documents of a file, with lists unwrapped. Each is located
// at its kind.
func Objects(file string, documents []*value.Value) []Object {
	var objects []Object
	for _, document := range documents {
		kind := document.Get("kind")
		if items := document.Get("items"); strings.HasSuffix(kind.Text(), "List") && items.Kind() == value.List {
			objects = append(objects, Objects(file, items.Items())...)
		} else if IsManifest(document) {
			at := kind.In(file)
			at.Top = document.Line()
			objects = append(objects, Object{Body: document, Locations: []graph.Location{at}})
		}
	}
	return objects
}

// Parse returns the manifests in a file's text, and a gap for each document that is broken or lacks a name.
func Parse(file string, text []byte) ([]Object, []graph.Gap) {
	documents, errs := value.ParseYAML(text)
	var gaps []graph.Gap
	for _, err := range errs {
		gaps = append(gaps, load.SyntaxGap(file, err))
	}
	for _, document := range documents {
		kind := document.Get("kind")
		switch {
		case LacksName(document):
			gaps = append(gaps, UnnamedGap(kind.In(file)))
		case strings.HasPrefix(kind.Raw(), "ENC["): // SOPS without encrypted_regex hides even the kind
			gaps = append(gaps, load.EncryptedGap(kind.In(file), file))
		}
	}
	return Objects(file, documents), gaps
}

// File is the query for the manifests in one file.
type File string

// Manifests is the answer to [File].
type Manifests struct {
	Objects []Object
	Gaps    []graph.Gap
}

// Answer implements load.Query.
func (f File) Answer(r *load.Reader) Manifests {
	text, err := r.Read(string(f))
	if err != nil {
		return Manifests{Gaps: []graph.Gap{load.ReadGap(graph.File(string(f)), string(f), err)}}
	}
	objects, gaps := Parse(string(f), text)
	return Manifests{objects, gaps}
}

// ReadFile returns the manifests in a file, and records its gaps. Callers must not modify the result.
func ReadFile(ctx *load.Context, file string) []Object {
	manifests := load.Get(ctx.Reader, File(file))
	for _, gap := range manifests.Gaps {
		ctx.Gap(gap)
	}
	return manifests.Objects
}

// MayDeploy reports whether text looks as if it held objects that deploy other folders. It only
// decides a candidate's round, so a wrong guess costs time and nothing else.
func MayDeploy(text []byte) bool {
	return bytes.Contains(text, []byte("argoproj.io/v")) && bytes.Contains(text, []byte("Application")) ||
		bytes.Contains(text, []byte("kustomize.toolkit.fluxcd.io/v")) ||
		bytes.Contains(text, []byte("fluxcd.controlplane.io/v"))
}

var ownerReferences = regexp.MustCompile(`(?m)^  ownerReferences:`)

// IsCrossplaneRender reports whether text is the output of crossplane render. It shows what a
// composite makes, and nobody applies it.
func IsCrossplaneRender(text []byte) bool {
	return bytes.Contains(text, []byte(" crossplane.io/composition-resource-name:")) && ownerReferences.Match(text)
}
