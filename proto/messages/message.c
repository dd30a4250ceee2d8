#include "proto/messages/message.h"

static void describe_message(Wire *w, void *value)
{
    Message *message = value;
    WIRE_INT(w, message->type, 0, UINT8_MAX);
    switch (message->type) {
#define X(number, NAME, member, Type)           \
    case MSG_##NAME:                            \
        describe_##member(w, &message->member); \
        return;
        MESSAGES(X)
#undef X
    }
    wire_require(w, false);
}

size_t message_encode(const Message *message, uint8_t *out, size_t capacity)
{
    /* Encoding only reads; the description is shared with decoding, which writes. */
    return wire_encode(describe_message, (Message *)message, out, capacity);
}

bool message_decode(Message *message, const uint8_t *in, size_t size)
{
    *message = (Message){0};
    return wire_decode(describe_message, message, in, size);
}
