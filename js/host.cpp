// What the WebAssembly module has beyond the C interface.
#include <razz.h>

#include <cstddef>
#include <cstdint>

#include "razz/error.hpp"
#include "value/built_in.hpp"

extern "C" {

[[clang::import_module("razz"), clang::import_name("progress")]] void tell_progress(double done,
                                                                                    double total);

/// Copies the value networks' file if it has room, and gives its length: 0 until it is fetched.
[[clang::import_module("razz"), clang::import_name("networks")]] std::size_t copy_networks(
    char* to, std::size_t room);

/// JavaScript cannot make a C function pointer. It stops long work by ending the worker.
[[clang::export_name("progress_function")]] razz_progress_fn progress_function() {
  return [](std::int64_t done, std::int64_t total, void* /*context*/) {
    tell_progress(static_cast<double>(done), static_cast<double>(total));
    return 0;
  };
}

/// Whether the file that `copy_networks` gives holds value networks.
[[clang::export_name("open_networks")]] bool open_networks() {
  try {
    razz::detail::value::built_in_network(3);
    return true;
  } catch (const razz::Error&) {
    return false;
  }
}

/// What the solver takes for the machine's memory. It is less than the module may grow to, since
/// loading a solution from a worker takes half as much again as solving it.
// NOLINTNEXTLINE(*-reserved-identifier, *-identifier-naming): the linker's name for a replacement
std::size_t __wrap_emscripten_get_heap_max() { return 1'600'000'000; }
}

std::string razz::detail::built_in_network_file() {
  std::string file(copy_networks(nullptr, 0), '\0');
  if (file.empty())
    throw Error("the value networks have not been fetched yet: await razz.expert() first");
  copy_networks(file.data(), file.size());
  return file;
}
