need(UTF8PROC)
sources_in(sources base rules)
add_library(common STATIC ${sources})
target_link_libraries(common PUBLIC m PRIVATE PkgConfig::UTF8PROC)

# Every call to the operating system. It is a target of its own, so that no rule can link to it.
need(INIH)
need(CJSON)
need(UV)
sources_in(sources platform)
add_library(platform STATIC ${sources})
target_link_libraries(platform PUBLIC common PRIVATE PkgConfig::INIH PkgConfig::CJSON PkgConfig::UV)
