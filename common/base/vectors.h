/* For the few hot loops that gain from newer instructions, such as wider SIMD, than every x86-64
 * has. */
#pragma once

#include <stdint.h> /* which defines __GLIBC__ */

/* gcc compiles the function twice, and the loader picks one. Both give the same results. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__clang__)
#define WIDEST_VECTORS __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define WIDEST_VECTORS
#endif
