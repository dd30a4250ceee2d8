/* Checks a datagram before ENet acts on it. ENet trusts its input too much: one fragment can make
 * it allocate megabytes. Only whole commands of the kinds that a link needs get through. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    DATAGRAM_JUNK,
    DATAGRAM_TRUNCATED,
    DATAGRAM_OVERSIZED,
    DATAGRAM_OUT_OF_BAND,
    DATAGRAM_CONNECT,
    DATAGRAM_LINK, /* belongs to a connection */
} DatagramKind;

typedef struct {
    DatagramKind kind;
    uint32_t ticket; /* DATAGRAM_CONNECT */
    size_t slot;     /* DATAGRAM_LINK: the receiver's number for the sender */
    /* DATAGRAM_OUT_OF_BAND: what follows the mark.
     * DATAGRAM_LINK: the first unreliable packet, or NULL if there is none. */
    const uint8_t *body;
    size_t body_size;
} Datagram;

Datagram datagram_inspect(const uint8_t *bytes, size_t size);
