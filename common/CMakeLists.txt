sources_in(sources . career galaxy base rules/*)
add_library(common STATIC ${sources})
target_link_libraries(common PUBLIC m)

# What the programs share at their edges: the command line, settings and small files. It does I/O,
# so it is a target of its own, which no rule calls.
need(INIH inih)
sources_in(sources program platform)
add_library(program STATIC ${sources})
target_link_libraries(program PUBLIC common PRIVATE PkgConfig::INIH)
