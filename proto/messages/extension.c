#include "proto/messages/message.h"

void describe_extensions(Wire *w, MsgExtensions *m)
{
    WIRE_INT(w, m->granted, 0, UINT32_MAX);
}

Extensions message_extension(MessageType type)
{
    switch (type) {
#define CASE(number, NAME, member, Type) case MSG_##NAME:
#define X(bit, NAME, LIST, context) LIST(CASE) return EXTENSION_##NAME;
        EXTENSIONS(X, )
#undef X
#undef CASE
    default:
        return 0;
    }
}
