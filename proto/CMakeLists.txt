need(ENET libenet)
need(MSGPACK msgpack-c msgpack)
need(SODIUM libsodium)
need(UTF8PROC libutf8proc)

sources_in(sources . *)
add_library(proto STATIC ${sources})
target_link_libraries(proto PUBLIC common PkgConfig::ENET PkgConfig::MSGPACK PkgConfig::SODIUM
                                   PkgConfig::UTF8PROC PRIVATE program)
