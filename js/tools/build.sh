#!/bin/sh
# Builds the package into js/dist/, and the page for players into js/site/. `make js` calls this.
set -eu
cd "$(dirname "$0")/.."

node tools/abi.js
emcmake cmake -S . -B ../build/js --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
  -DRAZZ_WERROR="${WERROR:-OFF}"
MAKEFLAGS=--no-print-directory cmake --build ../build/js --parallel "$(getconf _NPROCESSORS_ONLN)"

rm -rf dist site
tsc
bundle() { esbuild --bundle --target=es2022 --log-level=warning "$@"; }
bundle src/index.ts --format=esm --outfile=dist/index.js
# With no import or export, it runs as a script or as a module, wherever it is copied.
bundle src/worker.ts --format=iife --outfile=dist/razz-worker.js
cp -R ../build/js/razz.wasm ../data/expert.strategy ../data/value.networks ../data/schemas \
  ../LICENSE dist/

bundle page/main.ts --format=esm --alias:razz=./dist/index.js --outfile=site/main.js
cp page/index.html page/style.css dist/razz-worker.js dist/razz.wasm dist/expert.strategy \
  dist/value.networks site/
