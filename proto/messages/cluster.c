#include "proto/messages/message.h"

void describe_nodes(Wire *w, MsgNodes *m)
{
    WIRE_LIST(w, m->count, NODES_LISTED_MAX);
    for (int i = 0; i < m->count; i++)
        wire_text(w, m->addresses[i], NODE_ADDRESS_SIZE);
    wire_end(w);
}

void describe_hand_over(Wire *w, MsgHandOver *m)
{
    wire_text(w, m->address, sizeof m->address);
    wire_text(w, m->watch, sizeof m->watch);
}
