#!/usr/bin/env bash
# Downloads the release that the action's tag names. Without one, it gives the key under which to cache a build.
set -euo pipefail

output() { echo "$1=$2" >> "$GITHUB_OUTPUT"; }

case $RUNNER_OS in
  Windows) os=windows program=ownlint.exe format=zip caches=$LOCALAPPDATA ;;
  macOS) os=darwin program=ownlint format=tar.gz caches=$HOME/Library/Caches ;;
  *) os=linux program=ownlint format=tar.gz caches=${XDG_CACHE_HOME:-$HOME/.cache} ;;
esac
case $RUNNER_ARCH in
  X64) arch=amd64 ;;
  ARM64) arch=arm64 ;;
  *) arch=$RUNNER_ARCH ;;
esac

bin=$RUNNER_TEMP/ownlint-bin
mkdir -p "$bin"
echo "$bin" >> "$GITHUB_PATH"
output binary "$bin/$program"
output store "$caches/ownlint/sources"
output source "$GITHUB_ACTION_PATH"

name=ownlint_${ACTION_REF}_${os}_$arch
download() {
  curl --fail --silent --show-error --location --retry 2 --remote-name \
    "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$1"
}
sha256() { if command -v sha256sum > /dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1; }

if [[ $ACTION_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+ ]]; then
  cd "$(mktemp -d "$RUNNER_TEMP/ownlint.XXXXXX")"
  if download checksums.txt && download "$name.$format"; then
    if ! grep -qxF "$(sha256 < "$name.$format")  $name.$format" checksums.txt; then
      echo "::error::$name.$format does not match the release's checksums.txt"
      exit 1
    fi
    if [[ $format == zip ]]; then unzip -q "$name.zip"; else tar -xzf "$name.tar.gz"; fi
    mv "$name/$program" "$bin"
    exit
  fi
  echo "::notice::$ACTION_REF has no release that could be downloaded for $os/$arch, so ownlint is built from source"
fi

cd "$GITHUB_ACTION_PATH"
digest=$(find go.mod go.sum analyzers cmd graph internal rules -type f -print0 | sort -z | xargs -0 cat | sha256)
output build-key "ownlint-build-$os-$arch-$digest"
