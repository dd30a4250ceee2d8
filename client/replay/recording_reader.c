#include "client/replay/recording_reader.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/files.h"

bool recording_reader_next(RecordingReader *reader)
{
    uint8_t header[CHUNK_HEADER_BYTES];
    ChunkHeader *chunk = &reader->chunk;
    if (reader->offset >= reader->end || fread(header, sizeof header, 1, reader->file) != 1 ||
        !chunk_header_decode(chunk, header) ||
        fread(reader->body, 1, chunk->size, reader->file) != chunk->size)
        return false;
    reader->offset += CHUNK_HEADER_BYTES + (int64_t)chunk->size;
    return true;
}

static void index_chunk(RecordingReader *reader, int64_t offset)
{
    const ChunkHeader *chunk = &reader->chunk;
    Keyframe *key = reader->key_count ? &reader->keys[reader->key_count - 1] : NULL;
    Message message;
    Tick received_tick;
    if (!key || (chunk->kind == CHUNK_KEY && chunk->tick >= key->tick + TICKS_PER_KEY)) {
        reader->keys =
            array_reserve(reader->keys, reader->key_count, &reader->key_capacity, sizeof(Keyframe));
        reader->keys[reader->key_count++] = (Keyframe){chunk->tick, offset, 0};
    } else if (chunk->kind == CHUNK_FRAME) {
        reader->length = chunk->tick;
    } else if (chunk->kind == CHUNK_HIT) {
        key->hits++;
    } else if (chunk->kind == CHUNK_MESSAGE &&
               chunk_message_decode(chunk, reader->body, &message, &received_tick) &&
               message.type == MSG_KILL) {
        reader->kills =
            array_reserve(reader->kills, reader->kill_count, &reader->kill_capacity, sizeof(Tick));
        reader->kills[reader->kill_count++] = received_tick;
    }
}

static void build_index(RecordingReader *reader)
{
    int64_t good = reader->offset = RECORDING_HEADER_BYTES;
    for (Tick latest = 0; recording_reader_next(reader) && reader->chunk.tick >= latest;) {
        index_chunk(reader, good);
        latest = reader->chunk.tick;
        good = reader->offset;
    }
    reader->end = good;
}

static bool read_file(RecordingReader *reader, const char *path, Error *error)
{
    PathKind kind = path_info(path).kind;
    if (kind != PATH_FILE && kind != PATH_MISSING)
        return error_set(error, "%s is not a Witchspace recording: it is not a file", path);
    reader->file = file_open(path, FILE_OPEN_READ, error);
    if (!reader->file)
        return false;

    uint8_t header[RECORDING_HEADER_BYTES];
    size_t got = fread(header, 1, sizeof header, reader->file);
    if (got == 0 || memcmp(header, RECORDING_MAGIC, min_int((int)got, RECORDING_MAGIC_BYTES)) != 0)
        return error_set(error, "%s is not a Witchspace recording", path);
    if (got == sizeof header && header[RECORDING_MAGIC_BYTES] != RECORDING_VERSION)
        return error_set(error, "%s is a recording of version %d, and this program plays %d", path,
                         header[RECORDING_MAGIC_BYTES], RECORDING_VERSION);
    reader->body = allocate(CHUNK_BYTES_MAX, 1);
    build_index(reader);
    return reader->length >= 0 || error_set(error, "%s is cut off before its first scene", path);
}

bool recording_reader_open(RecordingReader *reader, const char *path, Error *error)
{
    *reader = (RecordingReader){.end = INT64_MAX, .length = -1};
    if (!read_file(reader, path, error)) {
        recording_reader_close(reader);
        return false;
    }
    recording_reader_seek(reader, 0);
    return true;
}

void recording_reader_close(RecordingReader *reader)
{
    if (reader->file)
        fclose(reader->file);
    free(reader->keys);
    free(reader->kills);
    free(reader->body);
    *reader = (RecordingReader){0};
}

void recording_reader_seek(RecordingReader *reader, Tick tick)
{
    int low = 0, high = reader->key_count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(reader->keys[middle].tick <= tick ? &low : &high) = middle;
    }
    reader->offset = reader->keys[low].offset;
    if (fseeko(reader->file, reader->offset, SEEK_SET) != 0)
        reader->offset = reader->end;
}
