need(ENET)
need(MSGPACK)
need(SODIUM)
need(CJSON)
need(UV)
need(WEBSOCKETS)

sources_in(sources . transport/enet)
add_library(proto STATIC ${sources})
target_link_libraries(proto PUBLIC common PkgConfig::ENET PkgConfig::MSGPACK PkgConfig::SODIUM
                                   PRIVATE platform PkgConfig::CJSON PkgConfig::UV
                                           PkgConfig::WEBSOCKETS)
