/* A look at a datagram before ENet acts on it. ENet trusts too much: one fragment can make it
 * allocate megabytes. Only the commands that a link needs, whole, get through. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { OUT_OF_BAND_MARK_BYTES = 4, OUT_OF_BAND_MARK = 0xff };

typedef enum {
    DATAGRAM_JUNK,
    DATAGRAM_TRUNCATED,
    DATAGRAM_OVERSIZED,
    DATAGRAM_OUT_OF_BAND,
    DATAGRAM_CONNECT,
    DATAGRAM_LINK,
} DatagramKind;

typedef struct {
    DatagramKind kind;
    uint32_t ticket;           /* of a connect */
    size_t slot;               /* of a link: the receiver's number for the sender */
    const uint8_t *unreliable; /* of a link: its first unreliable packet, if it has one */
    size_t unreliable_size;
} Datagram;

Datagram datagram_inspect(const uint8_t *bytes, size_t size);
