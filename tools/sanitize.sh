#!/bin/sh
# Runs the core and the C interface under the sanitizers, with assertions on. `make sanitize` calls
# this.
set -eu

build() {
  folder=build/$1
  # Compiling is most of the time taken, and -Og saves more of that than it costs in running.
  flags="-Og -g1 -w -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all -fsanitize=$2"
  shift 2
  cmake -GNinja -S tests/cpp -B "$folder" --log-level=WARNING -DCMAKE_CXX_FLAGS="$flags"
  cmake --build "$folder" --target "$@" -- --quiet
}

build address address,undefined charts invariants lanes threads fuzz_c_calls
build/address/invariants 500000
build/address/lanes 150000 1500
build/address/charts 400000 1000
build/address/threads
build/address/fuzz_c_calls
echo 'AddressSanitizer and UndefinedBehaviorSanitizer found nothing.'

# ThreadSanitizer cannot lay out its memory under every kernel.
echo 'int main() {}' | "${CXX:-c++}" -fsanitize=thread -x c++ - -o build/thread-probe
if build/thread-probe; then
  build thread thread threads
  build/thread/threads
  echo 'ThreadSanitizer found nothing.'
else
  echo 'ThreadSanitizer does not start on this machine, so it was skipped.'
fi
