/* The recording format, and a writer that builds it in memory for its owner to store.
 *
 * After a short header, a recording is a series of chunks in time order. There is no trailer, so a
 * file that is cut off anywhere is valid up to the cut. Every two seconds a key chunk marks a place
 * where playback can start, and the messages that still apply, such as the scores, follow it.
 * docs/protocol/recording.md has the layout. */
#pragma once

#include "proto/codec/limits.h"
#include "proto/messages/message.h"
#include "proto/recording/recording_frame.h"

#define RECORDING_MAGIC "WSREC\r\n\x1a"

enum {
    RECORDING_VERSION = 1,
    RECORDING_MAGIC_BYTES = sizeof RECORDING_MAGIC - 1,
    RECORDING_HEADER_BYTES = RECORDING_MAGIC_BYTES + 1,
    CHUNK_HEADER_BYTES = 8,
    CHUNK_BYTES_MAX = 1 << 19,
    TICKS_PER_KEY = 2 * TICKS_PER_SECOND,
};

typedef enum {
    CHUNK_KEY = 1,
    CHUNK_FRAME,
    CHUNK_MESSAGE,
    CHUNK_RECAP, /* an earlier message that still applies, with the tick when it arrived */
    CHUNK_HIT,
    CHUNK_KIND_END,
} ChunkKind;

typedef struct {
    ChunkKind kind;
    Tick tick; /* from the start of the recording */
    size_t size;
} ChunkHeader;

void chunk_header_encode(ChunkHeader header, uint8_t bytes[CHUNK_HEADER_BYTES]);

/* False if these bytes cannot be a chunk's header. */
bool chunk_header_decode(ChunkHeader *header, const uint8_t bytes[CHUNK_HEADER_BYTES]);

/* Reads a CHUNK_MESSAGE or CHUNK_RECAP, and gives the tick on which the message arrived. */
bool chunk_message_decode(const ChunkHeader *header, const uint8_t *bytes, Message *message,
                          Tick *arrived);

/* A hit on a pilot's ship. */
typedef struct {
    char victim[NAME_SIZE], attacker[NAME_SIZE];
    Cause cause;
    uint16_t damage;
} RecordedHit;

/* The body of a CHUNK_HIT, in both directions. */
void code_hit(Bits *bits, RecordedHit *hit);

enum { RECAP_KINDS = 5 };

/* Starts as all zeros. Ticks are the caller's own, and never go back. */
typedef struct {
    bool started;
    Tick first, next_key;
    uint8_t *bytes; /* written and not yet taken: the owner stores them, and zeroes `size` */
    size_t size, capacity;
    struct RecapMessage {
        Tick arrived;
        size_t size;
        uint8_t bytes[PAYLOAD_BYTES_MAX];
    } recap[RECAP_KINDS];
} RecordingWriter;

/* Begins a new recording. */
void recording_writer_start(RecordingWriter *writer, Tick tick);
void recording_writer_free(RecordingWriter *writer);

/* Keeps the messages that a replay shows, and ignores the rest. Before it has started, the
 * writer still remembers the latest of each kind, to put at the start of the recording. */
void recording_writer_add_message(RecordingWriter *writer, Tick tick, const Message *message);

/* Only after recording_writer_start. */
void recording_writer_add_frame(RecordingWriter *writer, Tick tick, RecordingFrame *frame);
void recording_writer_add_hit(RecordingWriter *writer, Tick tick, RecordedHit hit);
