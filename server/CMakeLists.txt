need(UV libuv)
need(SQLITE sqlite3)
need(CJSON libcjson)
need(HTTP libmicrohttpd)

# The game's rules. They link no libuv and no SQLite: time, sockets and files stay outside.
sources_in(sources world view game match career)
add_library(server_rules STATIC ${sources})
target_link_libraries(server_rules PUBLIC proto)

sources_in(sources . net store admin ctl)
add_library(server STATIC ${sources})
target_link_libraries(server PUBLIC server_rules PkgConfig::UV program PkgConfig::SQLITE
                                    PkgConfig::CJSON PkgConfig::HTTP)
