package fetch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/errdef"
	orasremote "oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"

	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/remote"
)

const (
	chartLayer = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"
	// bicepLayer is a compiled template, in no archive. Bicep's own cache calls it bicepFile.
	bicepLayer = "application/vnd.ms.bicep.module.layer.v1+json"
	bicepFile  = "main.json"
	// packageFile is all that Crossplane reads of a package, from the layer that packageLayer annotates.
	packageFile  = "package.yaml"
	packageLayer = "io.crossplane.xpkg"
	// maxTags ends a list of tags whose pages never do.
	maxTags = 200_000
)

// A manifest is an image's, or an index of images.
type manifest struct {
	Layers, Manifests []ocispec.Descriptor
}

func (f *Fetcher) openRepository(address string) (*orasremote.Repository, error) {
	repository, err := orasremote.NewRepository(address)
	if err != nil {
		return nil, failure("its address is not understood")
	}
	repository.Client, _ = once(f, "registry client", "", func() (*auth.Client, error) {
		return &auth.Client{
			Client: f.client, Cache: auth.NewCache(), Credential: f.logins.registry,
			Header: http.Header{"User-Agent": {userAgent}},
		}, nil
	})
	return repository, nil
}

// getArtifact gets a chart, a Flux artifact, a module or a Crossplane package from a container registry.
func (f *Fetcher) getArtifact(ctx context.Context, address remote.Address) (remote.Pin, error) {
	repository, err := f.openRepository(address.URL)
	if err != nil {
		return remote.Pin{}, err
	}
	version := address.Version
	if !remote.IsRange(version) {
		pin, err := f.getTag(ctx, repository, address, strings.ReplaceAll(version, "+", "_"))
		if !errors.Is(err, errdef.ErrNotFound) {
			return pin, err
		}
	}
	// What is no tag may be a range, as 1.2 is, or a tag with a v before it.
	tags, err := once(f, "tags", address.URL, func() ([]string, error) { return listTags(ctx, repository) })
	if err != nil {
		return remote.Pin{}, err
	}
	tag, found := remote.Newest(version, tags)
	if !found {
		return remote.Pin{}, noVersion(version)
	}
	pin, err := f.getTag(ctx, repository, address, tag)
	pin.Floats = !remote.IsExact(version)
	return pin, err
}

func listTags(ctx context.Context, repository *orasremote.Repository) (tags []string, err error) {
	pages := 0
	err = repository.Tags(ctx, "", func(page []string) error {
		tags, pages = append(tags, page...), pages+1
		if len(tags) > maxTags || pages > maxTags/10 {
			return errAnswer
		}
		return nil
	})
	return tags, err
}

func (f *Fetcher) getTag(
	ctx context.Context, repository *orasremote.Repository, address remote.Address, tag string,
) (remote.Pin, error) {
	pin := remote.Pin{Name: address.Named(tag), Floats: !remote.IsExact(strings.ReplaceAll(tag, "_", "+")) &&
		!strings.Contains(tag, ":")}
	if !pin.Floats && f.store.Has(pin.Name) {
		return pin, nil
	}
	image, digest, err := readManifest(ctx, repository, tag)
	if err == nil && len(image.Layers) == 0 && len(image.Manifests) > 0 {
		image, _, err = readManifest(ctx, repository, image.Manifests[0].Digest.String())
	}
	if err != nil {
		return pin, err
	}
	if pin.Floats {
		pin.Name = address.Named(tag + "~" + digest[:shortID])
	}
	return pin, f.addNamed(pin.Name, func(into *tree) error {
		if address.Protocol == remote.Xpkg {
			into.only = packageFile
		}
		layers := contentLayers(image.Layers, address.Protocol)
		if len(layers) == 0 {
			return failure("it is an artifact with no files")
		}
		for _, layer := range layers {
			if err := unpackLayer(ctx, repository, layer, into); err != nil {
				return err
			}
		}
		return nil
	})
}

func readManifest(ctx context.Context, repository *orasremote.Repository, tag string) (manifest, string, error) {
	var image manifest
	descriptor, body, err := repository.FetchReference(ctx, tag)
	if err != nil {
		return image, "", err
	}
	defer body.Close()
	if descriptor.Size > limits.FileBytes {
		return image, "", errAnswer
	}
	text, err := content.ReadAll(body, descriptor)
	if err != nil {
		return image, "", errDigest
	}
	return image, digestOf(text), json.Unmarshal(text, &image)
}

// contentLayers chooses as each consumer does: Helm and Bicep by type, Crossplane by annotation or else all,
// Flux the first.
func contentLayers(layers []ocispec.Descriptor, protocol remote.Protocol) []ocispec.Descriptor {
	i := slices.IndexFunc(layers, func(layer ocispec.Descriptor) bool {
		return layer.MediaType == chartLayer || layer.MediaType == bicepLayer ||
			layer.Annotations[packageLayer] == "base"
	})
	switch {
	case i >= 0:
		return layers[i : i+1]
	case protocol == remote.Xpkg:
		return layers
	default:
		return layers[:min(1, len(layers))]
	}
}

func unpackLayer(ctx context.Context, repository *orasremote.Repository, layer ocispec.Descriptor, into *tree) error {
	if layer.Size > limits.DownloadBytes {
		return errDownloadTooLarge
	}
	if layer.Digest.Validate() != nil {
		return errAnswer
	}
	body, err := repository.Blobs().Fetch(ctx, layer)
	if err != nil {
		return err
	}
	defer body.Close()
	var data bytes.Buffer
	verified := content.NewVerifyReader(body, layer)
	if _, err := data.ReadFrom(verified); err != nil {
		return err
	}
	if verified.Verify() != nil {
		return errDigest
	}
	if layer.MediaType == bicepLayer {
		return into.write(bicepFile, &data)
	}
	into.isChart = layer.MediaType == chartLayer
	return into.unpack(data.Bytes())
}
