# shellcheck shell=bash disable=SC2034
system=web
cc=emcc
ar=emar
cflags=(-Os)
libraries=(libuv msgpack sodium inih utf8proc cjson sdl sdl_image freetype harfbuzz fribidi sqlite)
