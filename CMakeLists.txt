cmake_minimum_required(VERSION 3.18)
project(Witchspace VERSION 0.2.0 LANGUAGES C)

option(WITCHSPACE_SERVER "Build the server, witchspace-ctl and the directory" ON)
option(WITCHSPACE_CLIENT "Build the SDL client" ON)
include(CMakeDependentOption)
cmake_dependent_option(WITCHSPACE_TESTS "Build the tests and the load program" ON
                       "WITCHSPACE_SERVER;WITCHSPACE_CLIENT" OFF)
cmake_dependent_option(WITCHSPACE_POSTGRES "Let the server keep its store in PostgreSQL" ON
                       "UNIX;NOT EMSCRIPTEN" OFF)
option(WITCHSPACE_WERROR "Treat warnings as errors" OFF)
option(WITCHSPACE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(WITCHSPACE_FUZZ "Build witchspace-fuzz, which needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g") # assertions stay on
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_DEFAULT_SOURCE WITCHSPACE_VERSION="${PROJECT_VERSION}")
# Fused multiply-add would make the two ends of a link round the flight step differently.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
                    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation> -Wundef -Wvla)
# Clang also warns of the fields that a nested initialiser leaves at zero, which tables rely on.
add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-missing-field-initializers>)
if(WITCHSPACE_WERROR)
    add_compile_options(-Werror)
endif()
if(WITCHSPACE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()
if(WITCHSPACE_FUZZ)
    # Comparisons are traced only where bytes are parsed: elsewhere they take most of the time.
    set(parses "$<IN_LIST:$<TARGET_PROPERTY:NAME>,proto$<SEMICOLON>platform>")
    add_compile_options(-fsanitize=fuzzer-no-link "$<$<NOT:${parses}>:-fno-sanitize-coverage=trace-cmp>")
endif()

include(deploy/cmake/libraries.cmake)

# Sets VARIABLE to the C files in and below the given folders, except any program's main.c. A
# subfolder named after a platform is for that platform alone, and its files replace those of the
# same name in the folder above.
function(sources_in variable)
    list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
    list(FILTER found EXCLUDE REGEX "(^|/)main\\.c$")
    set(own ${found})
    list(FILTER own INCLUDE REGEX "(^|/)${PLATFORM_FOLDER}/")
    list(FILTER found EXCLUDE REGEX "(^|/)(browser|posix|windows)/")
    foreach(file ${own})
        string(REPLACE "${PLATFORM_FOLDER}/" "" replaced ${file})
        list(REMOVE_ITEM found ${replaced})
    endforeach()
    set(${variable} ${found} ${own} PARENT_SCOPE)
endfunction()

if(EMSCRIPTEN)
    set(PLATFORM_FOLDER browser)
    add_subdirectory(client/browser)
    return()
elseif(WIN32)
    set(PLATFORM_FOLDER windows)
    add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _FILE_OFFSET_BITS=64 _WIN32_WINNT=0x0A00
                            WIN32_LEAN_AND_MEAN NOGDI)
    # MinGW's headers draw false warnings: formats are checked against Microsoft's printf, isnan()
    # narrows its argument, and assert() may return.
    add_compile_options(-Wformat=0 -Wno-float-conversion -Wno-array-bounds)
    add_link_options(-static -Wl,--stack,8388608) # the stack that Linux gives
else()
    set(PLATFORM_FOLDER posix)
endif()

add_subdirectory(common)
add_subdirectory(proto)
if(WITCHSPACE_SERVER)
    add_subdirectory(server)
endif()
add_subdirectory(client)
if(WITCHSPACE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

# What people run, without the tests: whichever of these the options above left in.
add_custom_target(programs)
foreach(name witchspace witchspace-server witchspace-ctl witchspace-directory witchspace-load)
    if(TARGET ${name})
        add_dependencies(programs ${name})
    endif()
endforeach()

if(WIN32)
    include(deploy/windows/programs.cmake)
else()
    add_subdirectory(deploy)
endif()
