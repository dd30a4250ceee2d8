/* The TCP transport's records, the headers that decide who a request is from, and one-time codes.
 */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "proto/messages/key_code.h"
#include "proto/transport/stream.h"
#include "proto/transport/stream_record.h"
#include "server/instance/who.h"
#include "server/web/access.h"
#include "tests/fuzz/target.h"

typedef struct {
    TransportConnection *connection; /* NULL once the carrier has been closed */
    bool received;
} Echo;

static void check_written(UNUSED void *context, const uint8_t *bytes, size_t size)
{
    assert(size <= STREAM_MESSAGE_BYTES_MAX);
    for (StreamRecord record; stream_record_read(&record, &bytes, &size);)
        continue;
    assert(size == 0);
}

static size_t no_backlog(UNUSED void *context)
{
    return 0;
}

static void on_hang_up(void *echo)
{
    ((Echo *)echo)->connection = NULL;
}

static void on_connected(UNUSED void *context, UNUSED TransportConnection *connection)
{
}

static void on_received(void *echo, TransportConnection *connection, Channel channel,
                        const uint8_t *bytes, size_t size)
{
    ((Echo *)echo)->received = true;
    transport_send(connection, channel, bytes, size);
}

static void on_closed(UNUSED void *context, UNUSED TransportConnection *connection, Refusal why)
{
    assert(why > REFUSAL_NONE && why < REFUSAL_COUNT);
}

/* Each piece is a message, and its tag is the tenths of a second before the next poll. */
static bool run_stream(UNUSED void *fixture, Bytes input)
{
    Echo echo = {0};
    Transport *transport = stream_transport_open("tcp", (StreamHooks){0});
    transport->handlers = (TransportHandlers){
        .connected = on_connected, .received = on_received, .closed = on_closed, .context = &echo};
    echo.connection = stream_connect(transport, (Address){.port = 1},
                                     (Carrier){check_written, no_backlog, on_hang_up, &echo});
    double now_s = 0;
    for (Piece piece; echo.connection && piece_next(&input, &piece);) {
        stream_receive(echo.connection, piece.body.bytes, piece.body.size);
        now_s += piece.tag / 10.0;
        transport_poll(transport, now_s);
        transport_flush(transport);
    }
    transport_close(transport);
    return echo.received;
}

static void seed_stream(SeedWriter *seeds)
{
    for (RecordKind kind = RECORD_RELIABLE; kind <= RECORD_CLOSE; kind++) {
        uint8_t message[RECORD_HEADER_BYTES + RECORD_STAMP_BYTES];
        StreamRecord record = {kind, (const uint8_t *)"\1\0\0\0",
                               kind == RECORD_CLOSE ? 1 : RECORD_STAMP_BYTES};
        seed_piece(seeds, 1, message, stream_record_write(record, message));
    }
    seed_end(seeds);
}

const FuzzTarget fuzz_stream = {.name = "stream", .write_seeds = seed_stream, .run = run_stream};

enum { FIELD_HOST, FIELD_ORIGIN, FIELD_FORWARDED_FOR, FIELD_PROXIES, FIELD_COUNT };

static bool run_web_access(UNUSED void *fixture, Bytes input)
{
    char fields[FIELD_COUNT][SETTING_SHORT_LIST_SIZE] = {""};
    for (Piece piece; piece_next(&input, &piece);)
        snprintf(fields[piece.tag % FIELD_COUNT], sizeof *fields, "%.*s", (int)piece.body.size,
                 (const char *)piece.body.bytes);
    WebSettings settings = {.names = "game.example.org", .origins = "https://example.org"};
    memcpy(settings.proxies, fields[FIELD_PROXIES], sizeof settings.proxies);
    HttpRequest request = {.host = fields[FIELD_HOST],
                           .origin = fields[FIELD_ORIGIN],
                           .forwarded_for = fields[FIELD_FORWARDED_FOR],
                           .is_upgrade = true,
                           .from = {.ip = ip_loopback()},
                           .via = VIA_BROWSER};
    HttpResponse response = {0};
    bool allowed = web_access_check(&settings, &request, &response);
    text_buffer_free(&response.body);
    assert(settings.proxies[0] || ip_equal(request.from.ip, ip_loopback()));

    /* Whatever address comes out, a host must be able to ban it as the log prints it. */
    Who printed = who_of_address(request.from.ip), typed;
    assert(who_parse(&typed, printed.text, &(Error){0}) && who_equal(&typed, &printed));
    return allowed;
}

static void seed_web_access(SeedWriter *seeds)
{
    const char *const cases[][FIELD_COUNT] = {
        {"game.example.org:19840", "https://example.org", "192.0.2.1, 10.0.0.1",
         "127.0.0.1 10.0.0.0/8"},
        {"[::1]:80", "http://[::1]", "[2001:db8::1]:4711", "::/0"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        for (int field = 0; field < FIELD_COUNT; field++)
            seed_piece(seeds, field, cases[i][field], strlen(cases[i][field]));
        seed_end(seeds);
    }
}

const FuzzTarget fuzz_web_access = {
    .name = "web_access", .write_seeds = seed_web_access, .run = run_web_access};

static bool run_key_code(UNUSED void *fixture, Bytes input)
{
    char typed[SETTING_NAME_SIZE] = "", shown[KEY_CODE_SHOWN_SIZE], name[NAME_SIZE];
    for (Piece piece; piece_next(&input, &piece);)
        snprintf(typed, sizeof typed, "%.*s", (int)piece.body.size, (const char *)piece.body.bytes);
    KeyCode code, again;
    if (!key_code_parse(&code, typed) && !key_code_from_login(&code, typed))
        return false;
    assert(key_code_parse(&again, key_code_show(&code, shown)) && !strcmp(code.text, again.text));
    assert(key_code_from_login(&again, key_code_to_login(&code, name)) &&
           !strcmp(code.text, again.text));
    return true;
}

static void seed_key_code(SeedWriter *seeds)
{
    const char *const cases[] = {"7g4kq-m2 xOl", "code:7G4KQM2XBD"};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        seed_piece(seeds, 0, cases[i], strlen(cases[i]));
        seed_end(seeds);
    }
}

const FuzzTarget fuzz_key_code = {
    .name = "key_code", .write_seeds = seed_key_code, .run = run_key_code};
