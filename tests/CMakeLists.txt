need(CMOCKA)

# The load program's pilots, which tests fly too. They need no SDL.
sources_in(sources load)
add_library(load_pilots STATIC ${sources})
target_link_libraries(load_pilots PUBLIC client_net)
add_executable(witchspace-load load/main.c)
target_link_libraries(witchspace-load PRIVATE load_pilots platform)

sources_in(sources support)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC server client load_pilots PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC
    PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    SOURCE_DIR="${PROJECT_SOURCE_DIR}")

set(kinds unit e2e)
if(WIN32)
    set(kinds unit)
    target_include_directories(test_support PUBLIC support/windows/include)
    target_compile_options(test_support PUBLIC -include posix.h)
    target_link_libraries(test_support PUBLIC -Wl,--undefined=posix_skip) # and its constructor
endif()

# Every test_NAME.c is a cmocka program: build it as KIND_NAME, run it with `ctest -R KIND_NAME`.
# End-to-end tests mostly wait, so they start first, and each counts as a third of a core.
set(unit_properties PROCESSORS 3)
set(e2e_properties PROCESSORS 1 COST 100)
foreach(kind ${kinds})
    add_custom_target(${kind}_tests)
    file(GLOB files CONFIGURE_DEPENDS ${kind}/test_*.c ${kind}/${PLATFORM_FOLDER}/test_*.c)
    foreach(file ${files})
        get_filename_component(stem ${file} NAME_WE)
        string(REGEX REPLACE "^test" ${kind} name ${stem})
        add_executable(${name} ${file})
        add_dependencies(${kind}_tests ${name})
        target_link_libraries(${name} PRIVATE test_support)
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${kind} TIMEOUT 400 ${${kind}_properties})
    endforeach()
endforeach()

# The layout test intercepts each function that layout/ names in a WRAP().
sources_in(sources layout)
target_sources(unit_screen_layout PRIVATE ${sources})
target_compile_options(unit_screen_layout PRIVATE -Wno-missing-field-initializers)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source ${sources})
    file(STRINGS ${source} wrapped REGEX "^WRAP\\(")
    list(TRANSFORM wrapped REPLACE "^WRAP\\([^,]*, ([a-z_]+).*" "LINKER:--wrap=\\1")
    target_link_options(unit_screen_layout PRIVATE ${wrapped})
endforeach()

if(WIN32)
    return() # the benchmarks and the fuzz targets need POSIX
endif()

# Every postgres/test_NAME.c is a program, postgres_NAME, that long/cluster.sh runs.
add_custom_target(postgres_tests DEPENDS programs unit_store)
file(GLOB files CONFIGURE_DEPENDS postgres/test_*.c)
foreach(file ${files})
    get_filename_component(stem ${file} NAME_WE)
    string(REGEX REPLACE "^test" postgres name ${stem})
    add_executable(${name} ${file})
    add_dependencies(postgres_tests ${name})
    target_link_libraries(${name} PRIVATE test_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

# Every bench/NAME.c is a program, bench_NAME, that bench.sh runs.
add_custom_target(benchmarks DEPENDS programs)
file(GLOB files CONFIGURE_DEPENDS bench/*.c)
foreach(file ${files})
    get_filename_component(stem ${file} NAME_WE)
    add_executable(bench_${stem} ${file})
    add_dependencies(benchmarks bench_${stem})
    target_link_libraries(bench_${stem} PRIVATE test_support)
    set_target_properties(bench_${stem} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

# The fuzz targets, which unit_fuzz replays and fuzz/run.sh puts under libFuzzer.
sources_in(sources fuzz)
add_library(fuzz_targets STATIC ${sources})
target_link_libraries(fuzz_targets PUBLIC test_support)
target_link_libraries(unit_fuzz PRIVATE fuzz_targets)
if(WITCHSPACE_FUZZ)
    add_executable(witchspace-fuzz fuzz/main.c)
    target_link_libraries(witchspace-fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()

add_test(NAME includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_check_includes.sh)
