/* A ticket proves that a client can receive at the address from which it sends. A server answers a
 * connect that has no valid ticket with this out-of-band reply, and the client connects again. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TICKET_REPLY_BYTES_MAX = 12 };

typedef struct {
    uint32_t shown;  /* the data of the connect that is being answered */
    uint32_t ticket; /* the data for the next connect */
} TicketReply;

size_t ticket_reply_encode(TicketReply reply, uint8_t out[TICKET_REPLY_BYTES_MAX]);
bool ticket_reply_decode(TicketReply *reply, const uint8_t *in, size_t size);
