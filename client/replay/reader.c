#include "client/replay/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/util.h"

bool reader_next(Reader *reader)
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

static void note_chunk(Reader *reader, int64_t offset)
{
    const ChunkHeader *chunk = &reader->chunk;
    KeyPlace *key = reader->key_count ? &reader->keys[reader->key_count - 1] : NULL;
    Message message;
    Tick came;
    if (!key || (chunk->kind == CHUNK_KEY && chunk->tick >= key->tick + TICKS_PER_KEY)) {
        reader->keys =
            allocate_room(reader->keys, reader->key_count, &reader->key_capacity, sizeof(KeyPlace));
        reader->keys[reader->key_count++] = (KeyPlace){chunk->tick, offset, 0};
    } else if (chunk->kind == CHUNK_FRAME) {
        reader->length = chunk->tick;
    } else if (chunk->kind == CHUNK_HIT) {
        key->hits++;
    } else if (chunk->kind == CHUNK_MESSAGE &&
               chunk_message_decode(chunk, reader->body, &message, &came) &&
               message.type == MSG_KILL) {
        reader->kills =
            allocate_room(reader->kills, reader->kill_count, &reader->kill_capacity, sizeof(Tick));
        reader->kills[reader->kill_count++] = came;
    }
}

static void build_index(Reader *reader)
{
    int64_t good = reader->offset = RECORDING_HEADER_BYTES;
    for (Tick latest = 0; reader_next(reader) && reader->chunk.tick >= latest;) {
        note_chunk(reader, good);
        latest = reader->chunk.tick;
        good = reader->offset;
    }
    reader->end = good;
}

static bool read_file(Reader *reader, const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "%s is not a Witchspace recording: it is not a file", path);
    reader->file = fopen(path, "rbe");
    if (!reader->file)
        return error_set(error, "cannot open %s: %s", path, strerror(errno));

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

bool reader_open(Reader *reader, const char *path, Error *error)
{
    *reader = (Reader){.end = INT64_MAX, .length = -1};
    if (!read_file(reader, path, error)) {
        reader_close(reader);
        return false;
    }
    reader_seek(reader, 0);
    return true;
}

void reader_close(Reader *reader)
{
    if (reader->file)
        fclose(reader->file);
    free(reader->keys);
    free(reader->kills);
    free(reader->body);
    *reader = (Reader){0};
}

void reader_seek(Reader *reader, Tick tick)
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
