#include "proto/transport/enet/ticket.h"

#include "proto/codec/wire.h"

/* Discovery packets use the same ports, and leave this number free as DISCOVERY_TICKET. */
enum { TICKET_REPLY_KIND = 11 };

static void describe_ticket_reply(Wire *w, void *value)
{
    TicketReply *reply = value;
    wire_int(w, TICKET_REPLY_KIND, TICKET_REPLY_KIND, TICKET_REPLY_KIND);
    WIRE_INT(w, reply->shown, 0, UINT32_MAX);
    WIRE_INT(w, reply->ticket, 0, UINT32_MAX);
}

size_t ticket_reply_encode(TicketReply reply, uint8_t out[TICKET_REPLY_BYTES_MAX])
{
    return wire_encode(describe_ticket_reply, &reply, out, TICKET_REPLY_BYTES_MAX);
}

bool ticket_reply_decode(TicketReply *reply, const uint8_t *in, size_t size)
{
    return wire_decode(describe_ticket_reply, reply, in, size);
}
