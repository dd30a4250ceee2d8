# shellcheck shell=bash disable=SC2034,SC2154
package=libsdl2-image
uses=(sdl)

build() {
    # PNG only, through the decoder and encoder that it carries.
    compile -Iinclude -DSDL_DISABLE_IMMINTRIN_H -DUSE_STBIMAGE -DLOAD_PNG -DSDL_IMAGE_SAVE_JPG=0 src/IMG*.c
    headers . include/SDL_image.h
    library SDL2_image '' -lsdl2
}
