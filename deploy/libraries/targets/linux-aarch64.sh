# shellcheck shell=bash disable=SC2034
system=linux
cc=aarch64-linux-gnu-gcc
ar=aarch64-linux-gnu-ar
cflags=(-O2 -ffunction-sections -fdata-sections)
libraries=(libuv enet msgpack sodium sqlite inih utf8proc cjson miniupnpc mbedtls websockets
    sdl sdl_image freetype harfbuzz fribidi cmocka)
