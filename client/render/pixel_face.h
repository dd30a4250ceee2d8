/* Faces of 8 by 8 dots, as home computers had. They have the printable characters of ASCII. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PIXEL_FACE_SIDE = 8,
    PIXEL_FACE_ASCENT = 7, /* rows above the baseline */
    PIXEL_STRIP_GLYPHS = 11,
    PIXEL_STRIPS = 9,
};

/* Each strip is a picture of some characters side by side, in order from the space. */
typedef struct {
    const char *strips[PIXEL_STRIPS][PIXEL_FACE_SIDE];
} PixelFace;

extern const PixelFace PIXEL_FACE_SPECTRUM, PIXEL_FACE_C64;

static inline bool pixel_face_has(uint32_t code_point)
{
    return code_point >= ' ' && code_point <= '~';
}

static inline bool pixel_face_dot(const PixelFace *face, uint32_t code_point, int x, int y)
{
    uint32_t index = code_point - ' ';
    const char *row = face->strips[index / PIXEL_STRIP_GLYPHS][y];
    return row[index % PIXEL_STRIP_GLYPHS * PIXEL_FACE_SIDE + (uint32_t)x] == '#';
}
