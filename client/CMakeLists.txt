# The link and rollback, which the load program shares, need no SDL.
sources_in(sources net)
add_library(client_net STATIC ${sources})
target_link_libraries(client_net PUBLIC proto PkgConfig::UV)

if(NOT WITCHSPACE_CLIENT)
    return()
endif()

need(SDL sdl2)
need(SDL_TTF SDL2_ttf)
need(SDL_IMAGE SDL2_image)

sources_in(sources . app audio input models render screens ui)
add_library(client STATIC ${sources})
target_link_libraries(client PUBLIC client_net PkgConfig::SDL PkgConfig::SDL_TTF
                                    PkgConfig::SDL_IMAGE program PkgConfig::CJSON)
