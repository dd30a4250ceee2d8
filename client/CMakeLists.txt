need(CJSON)

# The state, link and rollback, which the load program shares, need no SDL.
sources_in(sources state net)
add_library(client_net STATIC ${sources})
target_link_libraries(client_net PUBLIC proto PkgConfig::CJSON PRIVATE platform)

if(NOT WITCHSPACE_CLIENT)
    return()
endif()

need(SDL)
need(SDL_IMAGE)
need(FREETYPE)
need(HARFBUZZ)
need(FRIBIDI)

sources_in(sources replay input models render audio ui profile connection screens
           script app)
add_library(client STATIC ${sources})
target_link_libraries(client PUBLIC client_net PkgConfig::SDL PkgConfig::SDL_IMAGE platform
                                    PkgConfig::FREETYPE PkgConfig::HARFBUZZ
                             PRIVATE PkgConfig::FRIBIDI PkgConfig::UTF8PROC)
set(WITCHSPACE_DIRECTORY "" CACHE STRING "A directory to offer to players who have none: HOST[:PORT]")
set_property(SOURCE profile/default_directory.c APPEND PROPERTY
             COMPILE_DEFINITIONS WITCHSPACE_DIRECTORY="${WITCHSPACE_DIRECTORY}")
# SDL's headers pull in every vector intrinsic, which the client never uses. That triples compile time.
foreach(header IMMINTRIN MMINTRIN XMMINTRIN EMMINTRIN PMMINTRIN MM3DNOW)
    target_compile_definitions(client PUBLIC SDL_DISABLE_${header}_H)
endforeach()

add_executable(witchspace main.c)
target_link_libraries(witchspace PRIVATE client)
