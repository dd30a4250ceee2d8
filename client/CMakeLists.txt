# The link and rollback, which the load program shares, need no SDL.
sources_in(sources net)
file(GLOB view_state CONFIGURE_DEPENDS state/view_state.c)
add_library(client_net STATIC ${sources} ${view_state})
target_link_libraries(client_net PUBLIC proto PkgConfig::UV PRIVATE platform)

if(NOT WITCHSPACE_CLIENT)
    return()
endif()

need(CJSON)
need(SDL)
need(SDL_TTF)
need(SDL_IMAGE)

sources_in(sources state replay input models render audio ui profile connection screens
           script app)
list(FILTER sources EXCLUDE REGEX "/view_state\\.c$")
add_library(client STATIC ${sources})
target_link_libraries(client PUBLIC client_net PkgConfig::SDL PkgConfig::SDL_TTF
                                    PkgConfig::SDL_IMAGE platform PkgConfig::CJSON)

function(find_font variable file)
    find_file(${variable} ${file}
              PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts
              PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF truetype
              DOC "A font of the client's, ${file}")
    if(NOT ${variable})
        message(FATAL_ERROR "${file} was not found: install fonts-dejavu-core, "
                            "or give its path with -D${variable}=FILE")
    endif()
    set_property(SOURCE render/text.c APPEND PROPERTY
                 COMPILE_DEFINITIONS ${variable}="${${variable}}")
endfunction()
find_font(WITCHSPACE_FONT DejaVuSansMono.ttf)
find_font(WITCHSPACE_HEAVY_FONT DejaVuSansMono-Bold.ttf)
target_link_libraries(client PRIVATE PkgConfig::UTF8PROC)

add_executable(witchspace main.c)
target_link_libraries(witchspace PRIVATE client)
