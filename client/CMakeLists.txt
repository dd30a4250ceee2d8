need(CJSON)

# The state, link and rollback, which the load program shares, need no SDL.
sources_in(sources state net)
add_library(client_net STATIC ${sources})
target_link_libraries(client_net PUBLIC proto PkgConfig::CJSON PRIVATE platform)

if(NOT WITCHSPACE_CLIENT)
    return()
endif()

need(SDL)
need(SDL_TTF)
need(SDL_IMAGE)

sources_in(sources replay input models render audio ui profile connection screens
           script app)
add_library(client STATIC ${sources})
target_link_libraries(client PUBLIC client_net PkgConfig::SDL PkgConfig::SDL_TTF
                                    PkgConfig::SDL_IMAGE platform)
# SDL's headers pull in every vector intrinsic, which the client never uses. That triples compile time.
foreach(header IMMINTRIN MMINTRIN XMMINTRIN EMMINTRIN PMMINTRIN MM3DNOW)
    target_compile_definitions(client PUBLIC SDL_DISABLE_${header}_H)
endforeach()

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
