#include "proto/messages/message.h"

#include <string.h>

#include "common/base/util.h"
#include "proto/codec/dials_code.h"

enum { DIALS_BYTES_MAX = 64 };

bool recording_name_is_safe(const char *name)
{
    size_t stem = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-");
    return stem > 0 && strcmp(name + stem, RECORDING_SUFFIX) == 0 &&
           strlen(name) < RECORDING_NAME_SIZE;
}

static void describe_file_name(Wire *w, char name[RECORDING_NAME_SIZE])
{
    wire_text(w, name, RECORDING_NAME_SIZE);
    wire_require(w, recording_name_is_safe(name));
}

static void describe_watchable(Wire *w, WatchablePilot *pilot)
{
    wire_begin(w);
    wire_text(w, pilot->name, sizeof pilot->name);
    wire_bool(w, &pilot->bot);
    WIRE_INT(w, pilot->doing, 0, ACTIVITY_COUNT - 1);
    WIRE_INT(w, pilot->system.galaxy, 0, GALAXY_COUNT - 1);
    WIRE_INT(w, pilot->system.index, 0, GALAXY_SYSTEMS - 1);
    wire_end(w);
}

void describe_watching(Wire *w, MsgWatching *m)
{
    describe_watchable(w, &m->pilot);
    WIRE_INT(w, m->delay_s, 0, WATCH_DELAY_SECONDS_MAX);
    WIRE_INT(w, m->wait_s, 0, WATCH_DELAY_SECONDS_MAX);
}

void describe_watch_list(Wire *w, MsgWatchList *m)
{
    WIRE_INT(w, m->first, 0, UINT16_MAX);
    WIRE_INT(w, m->total, 0, UINT16_MAX);
    WIRE_LIST(w, m->row_count, WATCH_LIST_ROWS);
    for (int i = 0; i < m->row_count; i++)
        describe_watchable(w, &m->rows[i]);
    wire_end(w);
}

static size_t code_second_dials(Bits bits, MsgSecondShip *m)
{
    code_dials(&bits, &m->handling, &m->motion, &m->cockpit);
    return bits_finish(&bits);
}

void describe_second_ship(Wire *w, MsgSecondShip *m)
{
    WIRE_INT(w, m->slot, 0, SLOT_NONE);
    if (m->slot == SLOT_NONE)
        return;
    uint8_t bytes[DIALS_BYTES_MAX];
    size_t size = 0;
    if (!wire_reading(w)) {
        MsgSecondShip copy = *m;
        size = code_second_dials(bits_writer(bytes, sizeof bytes), &copy);
    }
    wire_blob(w, bytes, &size, sizeof bytes);
    if (wire_reading(w))
        wire_require(w, code_second_dials(bits_reader(bytes, size), m) > 0);
}

void describe_recordings(Wire *w, MsgRecordings *m)
{
    WIRE_LIST(w, m->count, RECORDINGS_LISTED_MAX);
    for (int i = 0; i < m->count; i++) {
        wire_begin(w);
        describe_file_name(w, m->files[i].name);
        WIRE_INT(w, m->files[i].bytes, 0, UINT32_MAX);
        wire_end(w);
    }
    wire_end(w);
}

void describe_recording_part(Wire *w, MsgRecordingPart *m)
{
    describe_file_name(w, m->name);
    WIRE_INT(w, m->offset, 0, UINT32_MAX);
    wire_blob(w, m->bytes, &m->size, sizeof m->bytes);
}

void describe_watch_pilot(Wire *w, MsgWatchPilot *m)
{
    wire_text(w, m->name, sizeof m->name);
    wire_text(w, m->second, sizeof m->second);
}

void describe_ask_watch_list(Wire *w, MsgAskWatchList *m)
{
    WIRE_INT(w, m->first, 0, UINT16_MAX);
}

void describe_ask_recordings(UNUSED Wire *w, UNUSED MsgAskRecordings *m)
{
}

void describe_fetch_recording(Wire *w, MsgFetchRecording *m)
{
    describe_file_name(w, m->name);
    WIRE_INT(w, m->offset, 0, UINT32_MAX);
}
