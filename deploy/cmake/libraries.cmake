# The libraries that Witchspace uses, and the oldest version of each that it accepts.
find_package(PkgConfig REQUIRED)

# Each row is a library's minimum version, and then the names that pkg-config may know it by.
set(LIBRARY_CJSON 1.7.15 libcjson)
set(LIBRARY_CMOCKA 1.1.5 cmocka)
set(LIBRARY_ENET 1.3.13 libenet)
set(LIBRARY_FREETYPE 24.1.18 freetype2) # the number of its interface: the release is 2.11.1
set(LIBRARY_FRIBIDI 1.0.8 fribidi)
set(LIBRARY_HARFBUZZ 2.7.4 harfbuzz)
set(LIBRARY_INIH 53 inih)
set(LIBRARY_MSGPACK 3.3.0 msgpack-c msgpack)
set(LIBRARY_POSTGRES 14 libpq)
set(LIBRARY_SDL 2.0.20 sdl2)
set(LIBRARY_SDL_IMAGE 2.0.5 SDL2_image)
set(LIBRARY_SODIUM 1.0.18 libsodium)
set(LIBRARY_SQLITE 3.37.0 sqlite3)
set(LIBRARY_UPNP 2.2.3 miniupnpc)
set(LIBRARY_UTF8PROC 2.6.0 libutf8proc)
set(LIBRARY_UV 1.43.0 libuv)
set(LIBRARY_WEBSOCKETS 4.1.6 libwebsockets)

# Makes the target PkgConfig::NAME for one row above, or stops and says what to install.
function(need name)
    if(TARGET PkgConfig::${name})
        return()
    endif()
    set(modules ${LIBRARY_${name}})
    list(POP_FRONT modules minimum)
    list(TRANSFORM modules APPEND ">=${minimum}" OUTPUT_VARIABLE wanted)
    pkg_search_module(${name} IMPORTED_TARGET GLOBAL ${wanted})
    if(NOT ${name}_FOUND)
        list(JOIN modules " or " names)
        message(FATAL_ERROR "Witchspace needs ${names}, version ${minimum} or later, with its "
                            "headers. deploy/packages.sh names the Debian packages.")
    endif()
    # Debian 13's msgpack-c names a relative folder, which CMake refuses. Its headers are in the
    # compiler's own search path, so that entry can be dropped.
    set(folders ${${name}_INCLUDE_DIRS})
    list(FILTER folders INCLUDE REGEX "^(/|[A-Za-z]:)")
    set_property(TARGET PkgConfig::${name} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${folders})
endfunction()
