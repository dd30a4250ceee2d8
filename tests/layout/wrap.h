/* Begins the definition of __wrap_NAME, which the linker calls in place of NAME when it is given
 * --wrap=NAME. The original is __real_NAME. tests/CMakeLists.txt finds each use of this macro. */
#pragma once

#define WRAP(Result, name, ...)        \
    Result __real_##name(__VA_ARGS__); \
    Result __wrap_##name(__VA_ARGS__); \
    Result __wrap_##name(__VA_ARGS__)
