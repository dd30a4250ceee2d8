sources_in(sources . career galaxy)
add_library(common STATIC ${sources})
target_link_libraries(common PUBLIC m)
