need(UV)
need(SQLITE)
need(CJSON)
need(UPNP)

# The game's rules. They link no libuv and no SQLite: time, sockets and files stay outside.
sources_in(sources world snapshot core spectate modes)
add_library(server_rules STATIC ${sources})
target_link_libraries(server_rules PUBLIC proto)

sources_in(sources store net cluster instance discovery admin web host ctl directory)
if(WITCHSPACE_POSTGRES)
    need(POSTGRES)
    set(postgres PkgConfig::POSTGRES)
    list(REMOVE_ITEM sources store/without_postgres.c)
else()
    list(FILTER sources EXCLUDE REGEX "^store/postgres_")
endif()
include(web/page/embed.cmake)
add_library(server STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/front_page_files.c)
target_link_libraries(server PUBLIC server_rules PkgConfig::UV platform PkgConfig::SQLITE
                                    PkgConfig::CJSON PkgConfig::UPNP ${postgres})

add_executable(witchspace-server host/main.c)
target_link_libraries(witchspace-server PRIVATE server)

add_executable(witchspace-ctl ctl/main.c)
target_link_libraries(witchspace-ctl PRIVATE server)

add_executable(witchspace-directory directory/main.c)
target_link_libraries(witchspace-directory PRIVATE server)

# Rewrites the two files that come from the table in settings.c.
set(defaults ${CMAKE_COMMAND} -E env --unset=WITCHSPACE_PASSWORD --unset=WITCHSPACE_WEBHOOK
             $<TARGET_FILE:witchspace-server> --config /dev/null)
add_custom_target(settings-docs
    COMMAND ${defaults} --print-config > deploy/witchspace.ini
    COMMAND ${defaults} --print-manual > docs/host/settings.md
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
