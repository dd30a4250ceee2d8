#include "proto/messages/message.h"

#include "proto/codec/limits.h"

void describe_welcome(Wire *w, MsgWelcome *m)
{
    WIRE_INT(w, m->mode, 0, MODE_UNIVERSE);
    wire_text(w, m->server_name, sizeof m->server_name);
    wire_text(w, m->greeting, sizeof m->greeting);
    wire_text(w, m->name, sizeof m->name);
    wire_bool(w, &m->spectator);
}

void describe_epoch_ended(Wire *w, MsgEpochEnded *m)
{
    WIRE_INT(w, m->epoch, 0, EPOCH_COUNT - 1);
}

void describe_notice(Wire *w, MsgNotice *m)
{
    WIRE_INT(w, m->code, 1, NOTICE_COUNT - 1);
}

void describe_kill(Wire *w, MsgKill *m)
{
    wire_text(w, m->victim, sizeof m->victim);
    wire_text(w, m->killer, sizeof m->killer);
    WIRE_INT(w, m->killer_type, 0, TYPE_COUNT - 1);
    WIRE_INT(w, m->cause, 0, CAUSE_COUNT - 1);
    wire_bool(w, &m->you_died);
    wire_bool(w, &m->you_killed);
    WIRE_INT(w, m->respawn_s, 0, UINT16_MAX);
}

void describe_scores(Wire *w, MsgScores *m)
{
    WIRE_INT(w, m->pilot_count, 0, UINT16_MAX);
    WIRE_LIST(w, m->row_count, SCORE_ROWS_MAX);
    for (int i = 0; i < m->row_count; i++) {
        ScoreRow *row = &m->rows[i];
        wire_begin(w);
        wire_text(w, row->name, sizeof row->name);
        WIRE_INT(w, row->place, 1, UINT16_MAX);
        WIRE_INT(w, row->kills, 0, UINT32_MAX);
        WIRE_INT(w, row->deaths, 0, UINT32_MAX);
        wire_bool(w, &row->bot);
        wire_bool(w, &row->you);
        WIRE_INT(w, row->team, 0, NO_TEAM);
        wire_end(w);
    }
    wire_end(w);
}

void describe_announcement(Wire *w, MsgAnnouncement *m)
{
    wire_text(w, m->text, sizeof m->text);
}

void describe_watch(Wire *w, MsgWatch *m)
{
    WIRE_INT(w, m->step, -1, 1);
}
