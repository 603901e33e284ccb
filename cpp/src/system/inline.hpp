#pragma once

// For a function that files built for different instruction sets share. The linker could keep any
// one copy of an ordinary inline function, and run it on a CPU that cannot.
#ifdef _MSC_VER
#define RAZZ_INLINE __forceinline
#else
#define RAZZ_INLINE [[gnu::always_inline]] inline
#endif
