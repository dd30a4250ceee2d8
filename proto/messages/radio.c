#include "proto/messages/message.h"

void describe_radio_call(Wire *w, RadioCall *m)
{
    wire_registration(w, &m->sender);
    wire_registration(w, &m->recipient);
    WIRE_INT(w, m->code, 0, RADIO_CODE_COUNT - 1);
}

void describe_chat(Wire *w, MsgChat *m)
{
    WIRE_INT(w, m->audience, 0, AUDIENCE_COUNT - 1);
    wire_text(w, m->name, sizeof m->name);
    wire_registration(w, &m->registration);
    wire_text(w, m->to, sizeof m->to);
    wire_text(w, m->text, sizeof m->text);
    wire_bool(w, &m->own);
}

void describe_chat_refused(Wire *w, MsgChatRefused *m)
{
    WIRE_INT(w, m->why, 0, CHAT_REFUSAL_COUNT - 1);
}

void describe_identified(Wire *w, IffReading *m)
{
    WIRE_INT(w, m->type, 0, TYPE_COUNT - 1);
    wire_require(w, object_has_model(m->type));
    wire_registration(w, &m->registration);
}

void describe_say(Wire *w, MsgSay *m)
{
    WIRE_INT(w, m->audience, 0, AUDIENCE_COUNT - 1);
    wire_text(w, m->to, sizeof m->to);
    wire_text(w, m->text, sizeof m->text);
}
