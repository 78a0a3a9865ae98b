FROM --platform=$BUILDPLATFORM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION=devel
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -o /ownlint \
    -ldflags "-s -w -X github.com/ownlint/ownlint/internal/cli.version=$VERSION" ./cmd/ownlint

FROM alpine:3.22
# --base needs git, and fetch also needs certificates and SSH. The folder mounted at /repo belongs to another user,
# and any user may write the cache.
RUN apk add --no-cache ca-certificates git openssh-client \
    && git config --system --add safe.directory /repo \
    && mkdir -m 1777 /cache
COPY --from=build /ownlint /usr/local/bin/ownlint
ENV XDG_CACHE_HOME=/cache
WORKDIR /repo
ENTRYPOINT ["ownlint"]
