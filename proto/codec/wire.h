/* A msgpack message, described once: the same function encodes it, decodes it and checks ranges.
 *
 *     static void describe_trade(Wire *w, void *value)
 *     {
 *         Trade *trade = value;
 *         WIRE_INT(w, trade->good, 0, GOOD_COUNT - 1);
 *         wire_bool(w, &trade->selling);
 *         WIRE_LIST(w, trade->lot_count, LOTS_MAX);
 *         for (int i = 0; i < trade->lot_count; i++)
 *             WIRE_INT(w, trade->lots[i], 1, 35);
 *         wire_end(w);
 *     }
 *
 * A message is one array, and each call is its next element. Ranges are checked in both
 * directions, and encoding never writes to the value. After the first bad field, reads yield the
 * lowest value allowed, so a description needs no checks of its own to stay in bounds. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Wire Wire;
typedef void (*WireDescribe)(Wire *w, void *value);

/* Returns the size, or 0 if a field is out of range or the message does not fit. */
size_t wire_encode(WireDescribe describe, void *value, uint8_t *out, size_t capacity);

/* True if the bytes are exactly one such message. Nothing is allocated for a datagram's worth. */
bool wire_decode(WireDescribe describe, void *value, const uint8_t *in, size_t size);

bool wire_reading(const Wire *w);

/* Fails the message unless `condition` holds: for rules that span fields. */
void wire_require(Wire *w, bool condition);

/* A nested array of whatever is described until wire_end. */
void wire_begin(Wire *w);
void wire_end(Wire *w);

/* Any integer or enum lvalue, from `low` to `high` inclusive. */
#define WIRE_INT(w, lvalue, low, high)                                                  \
    (wire_reading(w) ? (void)((lvalue) = (__typeof__(lvalue))wire_int(w, 0, low, high)) \
                     : (void)wire_int(w, (int64_t)(lvalue), low, high))

/* Opens an array of `count` (an lvalue) elements, at most `max`; wire_end closes it. An element is
 * one value, so put wire_begin and wire_end around a record. */
#define WIRE_LIST(w, count, max)                                                 \
    (wire_reading(w) ? (void)((count) = (__typeof__(count))wire_list(w, 0, max)) \
                     : (void)wire_list(w, (size_t)(count), max))

/* What the macros call. They return the value that was written or read. */
int64_t wire_int(Wire *w, int64_t value, int64_t low, int64_t high);
size_t wire_list(Wire *w, size_t count, size_t max);

void wire_bool(Wire *w, bool *value);

/* A terminated string in an array of `capacity` bytes: UTF-8 without control characters. */
void wire_text(Wire *w, char *text, size_t capacity);

/* Exactly `size` bytes. */
void wire_bytes(Wire *w, uint8_t *bytes, size_t size);

/* `*size` bytes, at most `capacity`. */
void wire_blob(Wire *w, uint8_t *bytes, size_t *size, size_t capacity);
