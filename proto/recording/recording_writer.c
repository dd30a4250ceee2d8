#include "proto/recording/recording_writer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"

enum { STAMP_BYTES = 4, OBJECT_BYTES_MAX = 120, HIT_BYTES_MAX = 2 * NAME_SIZE + 8 };
_Static_assert((SLOT_COUNT + RECORDED_BLASTS_MAX + 1) * OBJECT_BYTES_MAX <= CHUNK_BYTES_MAX,
               "the fullest frame fits a chunk");

static const MessageType RECAP_TYPES[RECAP_KINDS] = {MSG_WELCOME, MSG_SCORES, MSG_MATCH, MSG_DUEL,
                                                     MSG_OBJECTIVE};

static void code_chunk_header(Bits bits, ChunkHeader *header)
{
    header->kind = bits_field(&bits, header->kind, 8);
    header->size = bits_field(&bits, (uint32_t)header->size, 24);
    header->tick = bits_field(&bits, (uint32_t)header->tick, 32);
    bits_finish(&bits);
}

void chunk_header_encode(ChunkHeader header, uint8_t bytes[CHUNK_HEADER_BYTES])
{
    code_chunk_header(bits_writer(bytes, CHUNK_HEADER_BYTES), &header);
}

bool chunk_header_decode(ChunkHeader *header, const uint8_t bytes[CHUNK_HEADER_BYTES])
{
    *header = (ChunkHeader){0};
    code_chunk_header(bits_reader(bytes, CHUNK_HEADER_BYTES), header);
    return header->kind >= CHUNK_KEY && header->kind < CHUNK_KIND_END &&
           header->size <= CHUNK_BYTES_MAX;
}

bool chunk_message_decode(const ChunkHeader *header, const uint8_t *bytes, Message *message,
                          Tick *arrived)
{
    size_t skip = header->kind == CHUNK_RECAP ? STAMP_BYTES : 0;
    if (header->size <= skip || header->size - skip > PAYLOAD_BYTES_MAX)
        return false;
    Bits stamp = bits_reader(bytes, skip);
    *arrived = skip ? bits_signed(&stamp, 0, 32) : header->tick;
    return message_decode(message, bytes + skip, header->size - skip);
}

void code_hit(Bits *bits, RecordedHit *hit)
{
    code_short_text(bits, hit->victim);
    code_short_text(bits, hit->attacker);
    hit->cause = bits_field(bits, hit->cause, 8);
    hit->damage = (uint16_t)bits_field(bits, hit->damage, 16);
    bits->failed |= hit->cause >= CAUSE_COUNT;
}

/* Makes room for a chunk, and returns where its body goes. */
static uint8_t *open_chunk(RecordingWriter *writer, size_t size_max)
{
    size_t need = writer->size + CHUNK_HEADER_BYTES + size_max;
    if (need > writer->capacity) {
        writer->bytes = array_grow(writer->bytes, writer->capacity, 2 * need, 1);
        writer->capacity = 2 * need;
    }
    return writer->bytes + writer->size + CHUNK_HEADER_BYTES;
}

static void close_chunk(RecordingWriter *writer, ChunkKind kind, Tick tick, size_t size)
{
    chunk_header_encode((ChunkHeader){kind, tick - writer->first, size},
                        writer->bytes + writer->size);
    writer->size += CHUNK_HEADER_BYTES + size;
}

static void add_key(RecordingWriter *writer, Tick tick)
{
    writer->next_key = tick + TICKS_PER_KEY;
    open_chunk(writer, 0);
    close_chunk(writer, CHUNK_KEY, tick, 0);
    for (int i = 0; i < RECAP_KINDS; i++) {
        const struct RecapMessage *recap = &writer->recap[i];
        if (recap->size == 0)
            continue;
        uint8_t *body = open_chunk(writer, STAMP_BYTES + recap->size);
        Bits stamp = bits_writer(body, STAMP_BYTES);
        bits_signed(&stamp, (int32_t)(recap->arrived - writer->first), 32);
        bits_finish(&stamp);
        memcpy(body + STAMP_BYTES, recap->bytes, recap->size);
        close_chunk(writer, CHUNK_RECAP, tick, STAMP_BYTES + recap->size);
    }
}

void recording_writer_start(RecordingWriter *writer, Tick tick)
{
    writer->started = true;
    writer->first = tick;
    writer->size = 0;
    open_chunk(writer, RECORDING_HEADER_BYTES);
    memcpy(writer->bytes, RECORDING_MAGIC, RECORDING_MAGIC_BYTES);
    writer->bytes[RECORDING_MAGIC_BYTES] = RECORDING_VERSION;
    writer->size = RECORDING_HEADER_BYTES;
    add_key(writer, tick);
}

void recording_writer_free(RecordingWriter *writer)
{
    free(writer->bytes);
    *writer = (RecordingWriter){0};
}

/* What is left over from before a change of mode. */
static MessageType standings_of_other_modes(const MsgWelcome *welcome)
{
    return welcome->mode == MODE_DUEL ? MSG_SCORES : MSG_DUEL;
}

void recording_writer_add_message(RecordingWriter *writer, Tick tick, const Message *message)
{
    struct RecapMessage passing, *kept = message->type == MSG_KILL ? &passing : NULL;
    for (int i = 0; i < RECAP_KINDS; i++) {
        if (message->type == MSG_WELCOME &&
            RECAP_TYPES[i] == standings_of_other_modes(&message->welcome))
            writer->recap[i].size = 0;
        if (message->type == RECAP_TYPES[i])
            kept = &writer->recap[i];
    }
    if (!kept)
        return;
    kept->arrived = tick;
    kept->size = message_encode(message, kept->bytes, sizeof kept->bytes);
    if (!writer->started)
        return;
    memcpy(open_chunk(writer, kept->size), kept->bytes, kept->size);
    close_chunk(writer, CHUNK_MESSAGE, tick, kept->size);
}

void recording_writer_add_frame(RecordingWriter *writer, Tick tick, RecordingFrame *frame)
{
    assert(writer->started);
    if (tick >= writer->next_key)
        add_key(writer, tick);
    size_t room = (size_t)(frame->object_count + frame->blast_count + 1) * OBJECT_BYTES_MAX;
    Bits bits = bits_writer(open_chunk(writer, room), room);
    code_recording_frame(&bits, frame);
    size_t size = bits_finish(&bits);
    if (size > 0)
        close_chunk(writer, CHUNK_FRAME, tick, size);
}

void recording_writer_add_hit(RecordingWriter *writer, Tick tick, RecordedHit hit)
{
    assert(writer->started);
    Bits bits = bits_writer(open_chunk(writer, HIT_BYTES_MAX), HIT_BYTES_MAX);
    code_hit(&bits, &hit);
    close_chunk(writer, CHUNK_HIT, tick, bits_finish(&bits));
}
