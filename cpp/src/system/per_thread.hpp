#pragma once

#include <memory>

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace razz::detail {

/// This thread's own T, which is on the heap and lasts until the thread ends.
template <class T>
T& per_thread() {
#ifdef __MINGW32__
  // mingw-w64 frees a thread's variables before it destroys them, so the pointer is passed apart.
  thread_local T* const own = [] {
    T* const made = new T();
    abi::__cxa_thread_atexit([](void* object) { delete static_cast<T*>(object); }, made, nullptr);
    return made;
  }();
#else
  thread_local const auto own = std::make_unique<T>();
#endif
  return *own;
}

}  // namespace razz::detail
