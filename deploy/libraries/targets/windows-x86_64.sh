# shellcheck shell=bash disable=SC2034
system=windows
cc=x86_64-w64-mingw32-gcc-posix
ar=x86_64-w64-mingw32-ar
cflags=(-O2 -D_WIN32_WINNT=0x0A00)
libraries=(libuv enet msgpack sodium sqlite inih utf8proc cjson miniupnpc mbedtls websockets
    sdl sdl_image freetype harfbuzz fribidi cmocka)
