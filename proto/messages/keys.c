#include "proto/messages/message.h"

void describe_keys(Wire *w, MsgKeys *m)
{
    WIRE_INT(w, m->action, 0, KEYS_ACTION_COUNT - 1);
    WIRE_INT(w, m->outcome, 0, KEYS_OUTCOME_COUNT - 1);
    WIRE_INT(w, m->added, 0, ADDED_KEYS_MAX);
    wire_text(w, m->code.text, sizeof m->code.text);
}

void describe_ask_keys(Wire *w, MsgAskKeys *m)
{
    WIRE_INT(w, m->action, 0, KEYS_ACTION_COUNT - 1);
}
