#include "proto/codec/wire_scan.h"

typedef enum { REFUSED, SCALAR, BYTES, ARRAY } Kind;

/* `width` bytes follow the tag: a scalar's value, or else a big-endian length. */
typedef struct {
    Kind kind;
    uint8_t width;
    uint8_t length; /* when the tag itself holds it */
} Format;

static Format format_of(uint8_t tag)
{
    static const Format TAGGED[256] = {
        [0xc2] = {SCALAR, 0, 0}, [0xc3] = {SCALAR, 0, 0}, [0xc4] = {BYTES, 1, 0},
        [0xc5] = {BYTES, 2, 0},  [0xc6] = {BYTES, 4, 0},  [0xcc] = {SCALAR, 1, 0},
        [0xcd] = {SCALAR, 2, 0}, [0xce] = {SCALAR, 4, 0}, [0xcf] = {SCALAR, 8, 0},
        [0xd0] = {SCALAR, 1, 0}, [0xd1] = {SCALAR, 2, 0}, [0xd2] = {SCALAR, 4, 0},
        [0xd3] = {SCALAR, 8, 0}, [0xd9] = {BYTES, 1, 0},  [0xda] = {BYTES, 2, 0},
        [0xdb] = {BYTES, 4, 0},  [0xdc] = {ARRAY, 2, 0},  [0xdd] = {ARRAY, 4, 0},
    };
    if (tag < 0x80 || tag >= 0xe0) /* fixint */
        return (Format){SCALAR, 0, 0};
    if ((tag & 0xf0) == 0x90) /* fixarray */
        return (Format){ARRAY, 0, tag & 0x0f};
    if ((tag & 0xe0) == 0xa0) /* fixstr */
        return (Format){BYTES, 0, tag & 0x1f};
    return TAGGED[tag];
}

bool wire_scan(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    for (uint64_t remaining = 1; remaining > 0; remaining--) {
        if (remaining > size - at) /* each value still to come takes at least a byte */
            return false;
        Format format = format_of(bytes[at++]);
        if (format.kind == REFUSED || format.width > size - at)
            return false;
        uint64_t length = format.length;
        for (int i = 0; i < format.width; i++)
            length = length << 8 | bytes[at++];
        if (format.kind == ARRAY) {
            remaining += length;
        } else if (format.kind == BYTES) {
            if (length > size - at)
                return false;
            at += length;
        }
    }
    return at == size;
}
