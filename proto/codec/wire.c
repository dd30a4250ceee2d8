#include "proto/codec/wire.h"

#include <assert.h>
#include <msgpack.h>
#include <string.h>

#include "common/base/text.h"
#include "proto/codec/limits.h"
#include "proto/codec/wire_scan.h"

enum { DEPTH_MAX = 8, ARRAY_HEADER_BYTES_MAX = 5 };

/* An array that has been opened and not yet ended. */
typedef struct {
    const msgpack_object *items; /* reading */
    size_t start;                /* writing: where its header goes */
    size_t length;               /* SIZE_MAX while writing an array whose length is not yet known */
    size_t done;
} Level;

typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} Output;

struct Wire {
    bool reading, failed;
    Output output;
    msgpack_packer packer;
    Level levels[DEPTH_MAX];
    int depth;
};

bool wire_reading(const Wire *w)
{
    return w->reading;
}

void wire_require(Wire *w, bool condition)
{
    w->failed |= !condition;
}

static int append(void *output, const char *bytes, size_t size)
{
    Output *out = output;
    if (size > out->capacity - out->size)
        return -1;
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
    return 0;
}

/* Counts one more element of the open array, and says whether to write it. */
static bool put(Wire *w, bool valid)
{
    wire_require(w, valid);
    w->levels[w->depth].done++;
    return !w->failed;
}

/* The next element of the open array: nil if there is none, or after a failure. */
static const msgpack_object *take(Wire *w)
{
    static const msgpack_object NIL = {.type = MSGPACK_OBJECT_NIL};
    Level *level = &w->levels[w->depth];
    return w->failed || level->done == level->length ? &NIL : &level->items[level->done++];
}

static size_t open_array(Wire *w, size_t length, size_t max)
{
    Level level = {.start = w->output.size, .length = length};
    if (w->reading) {
        const msgpack_object *item = take(w);
        wire_require(w, item->type == MSGPACK_OBJECT_ARRAY && item->via.array.size <= max);
        level.items = w->failed ? NULL : item->via.array.ptr;
        level.length = w->failed ? 0 : item->via.array.size;
    } else if (put(w, length <= max)) {
        wire_require(w, msgpack_pack_array(&w->packer, 0) == 0);
    }
    assert(w->depth + 1 < DEPTH_MAX);
    w->levels[++w->depth] = level;
    return w->failed ? 0 : level.length;
}

/* An array is begun with a one-byte header. If its length needs a longer one, the elements move. */
static void rewrite_header(Wire *w, const Level *level)
{
    uint8_t bytes[ARRAY_HEADER_BYTES_MAX];
    Output header = {bytes, 0, sizeof bytes};
    msgpack_pack_array(&(msgpack_packer){&header, append}, level->done);
    Output *out = &w->output;
    wire_require(w, header.size - 1 <= out->capacity - out->size);
    if (w->failed)
        return;
    uint8_t *start = out->bytes + level->start;
    memmove(start + header.size, start + 1, out->size - level->start - 1);
    memcpy(start, bytes, header.size);
    out->size += header.size - 1;
}

void wire_begin(Wire *w)
{
    open_array(w, SIZE_MAX, SIZE_MAX);
}

size_t wire_list(Wire *w, size_t count, size_t max)
{
    return open_array(w, count, max);
}

void wire_end(Wire *w)
{
    assert(w->depth > 0);
    const Level *level = &w->levels[w->depth--];
    wire_require(w, level->length == SIZE_MAX || level->done == level->length);
    if (!w->reading)
        rewrite_header(w, level);
}

int64_t wire_int(Wire *w, int64_t value, int64_t low, int64_t high)
{
    if (w->reading) {
        const msgpack_object *item = take(w);
        wire_require(
            w, item->type == MSGPACK_OBJECT_NEGATIVE_INTEGER ||
                   (item->type == MSGPACK_OBJECT_POSITIVE_INTEGER && item->via.u64 <= INT64_MAX));
        value = w->failed ? low : item->via.i64;
        wire_require(w, value >= low && value <= high);
    } else if (put(w, value >= low && value <= high)) {
        wire_require(w, msgpack_pack_int64(&w->packer, value) == 0);
    }
    return w->failed ? low : value;
}

void wire_bool(Wire *w, bool *value)
{
    if (w->reading) {
        const msgpack_object *item = take(w);
        wire_require(w, item->type == MSGPACK_OBJECT_BOOLEAN);
        *value = !w->failed && item->via.boolean;
    } else if (put(w, true)) {
        wire_require(w, (*value ? msgpack_pack_true : msgpack_pack_false)(&w->packer) == 0);
    }
}

void wire_text(Wire *w, char *text, size_t capacity)
{
    if (w->reading) {
        const msgpack_object *item = take(w);
        const msgpack_object_str *str = &item->via.str;
        wire_require(w, item->type == MSGPACK_OBJECT_STR && str->size < capacity &&
                            text_is_plain(str->ptr, str->size));
        size_t size = w->failed ? 0 : str->size;
        if (size > 0)
            memcpy(text, str->ptr, size);
        text[size] = '\0';
        return;
    }
    size_t size = strnlen(text, capacity);
    if (put(w, size < capacity && text_is_plain(text, size)))
        wire_require(w, msgpack_pack_str_with_body(&w->packer, text, size) == 0);
}

void wire_blob(Wire *w, uint8_t *bytes, size_t *size, size_t capacity)
{
    if (w->reading) {
        const msgpack_object *item = take(w);
        wire_require(w, item->type == MSGPACK_OBJECT_BIN && item->via.bin.size <= capacity);
        *size = w->failed ? 0 : item->via.bin.size;
        if (*size > 0)
            memcpy(bytes, item->via.bin.ptr, *size);
    } else if (put(w, *size <= capacity)) {
        wire_require(w, msgpack_pack_bin_with_body(&w->packer, bytes, *size) == 0);
    }
}

void wire_bytes(Wire *w, uint8_t *bytes, size_t size)
{
    size_t actual = size;
    wire_blob(w, bytes, &actual, size);
    wire_require(w, actual == size);
}

static bool describe_message(Wire *w, WireDescribe describe, void *value)
{
    wire_begin(w);
    describe(w, value);
    wire_end(w);
    assert(w->failed || w->depth == 0);
    return !w->failed;
}

size_t wire_encode(WireDescribe describe, void *value, uint8_t *out, size_t capacity)
{
    Wire w = {.output.capacity = capacity};
    w.output.bytes = out;
    msgpack_packer_init(&w.packer, &w.output, append);
    return describe_message(&w, describe, value) ? w.output.size : 0;
}

bool wire_decode(WireDescribe describe, void *value, const uint8_t *in, size_t size)
{
    if (!wire_scan(in, size))
        return false;

    /* The zone starts on the stack, with room for a payload of one-byte values and their padding.
     * Only a longer message makes it take a chunk from the heap. */
    msgpack_object room[PAYLOAD_BYTES_MAX * 3 / 2];
    msgpack_zone zone = {.chunk_list = {.free = sizeof room, .ptr = (char *)room},
                         .chunk_size = sizeof room};
    msgpack_object root;
    Wire w = {.reading = true, .levels[0] = {.items = &root, .length = 1}};
    bool ok =
        msgpack_unpack((const char *)in, size, NULL, &zone, &root) == MSGPACK_UNPACK_SUCCESS &&
        describe_message(&w, describe, value);
    if (zone.chunk_list.head)
        msgpack_zone_destroy(&zone);
    return ok;
}
