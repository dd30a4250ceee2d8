/* What a long list costs the client: the real browser fetches 5,000 servers at 60 frames a second
 * from a directory in this process. It runs in a network namespace, since a browser broadcasts.
 *
 *     bench_directory [PROGRAM ARGUMENT...]    serves that program the list instead */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "client/net/browser.h"

#include "common/util.h"
#include "server/directory/directory.h"
#include "tests/support/network.h"
#include "tests/support/program.h"

enum { SERVERS = 5000, FRAME_MS = 16 };

typedef struct {
    Directory *directory;
    ENetSocket socket;
    bool filling;
    Postcard last_reply;
} Office;

static void reply(void *context, Address to, const Postcard *postcard)
{
    Office *office = context;
    office->last_reply = *postcard;
    if (!office->filling)
        postcard_send(office->socket, to, postcard);
}

/* Time stands still, so that no listing lapses. */
static void hear(void *context, Address from, const Postcard *postcard)
{
    directory_hear(((Office *)context)->directory, from, postcard, 0);
}

static void fill(Office *office)
{
    office->filling = true;
    for (int i = 0; i < SERVERS; i++) {
        Address from = {ENET_HOST_TO_NET_32(0x0A000001 + (uint32_t)i), DEFAULT_PORT};
        Postcard card = {.kind = POSTCARD_ANNOUNCE,
                         .advert = {.version = PROTOCOL_VERSION,
                                    .mode = "universe",
                                    .pilots = (uint16_t)(i * 37 % 65),
                                    .max_pilots = 64,
                                    .locked = i % 7 == 0}};
        snprintf(card.advert.name, sizeof card.advert.name, "Station %d", i);
        hear(office, from, &card);
        memcpy(card.cookie, office->last_reply.cookie, COOKIE_BYTES);
        hear(office, from, &card);
    }
    office->filling = false;
}

static void fetch(Office *office)
{
    Browser browser;
    browser_open(&browser, "127.0.0.1", "", "");
    double start_s = program_clock_seconds(), total_s = 0, longest_s = 0;
    while (browser.lists[SOURCE_DIRECTORY].count < SERVERS) {
        double before_s = program_clock_seconds();
        assert_true(before_s - start_s < PATIENCE_SECONDS);
        browser_update(&browser, before_s);
        double took_s = program_clock_seconds() - before_s;
        total_s += took_s;
        longest_s = fmax(longest_s, took_s);
        postcard_drain(office->socket, hear, office);
        uv_sleep(FRAME_MS);
    }
    printf("%d servers in %.2f s: %.1f ms of work, %.1f ms in the longest frame\n", SERVERS,
           program_clock_seconds() - start_s, total_s * 1e3, longest_s * 1e3);
    browser_close(&browser);
}

int main(int argc, char **argv)
{
    machine_create();
    Office office = {.socket = postcard_open((Address){.port = DIRECTORY_PORT}, false)};
    office.directory = directory_create(reply, &office);
    fill(&office);
    if (argc > 1) {
        Program *program = program_start(argv[1], (const char *const *)argv + 2);
        for (; program_running(program); uv_sleep(GLANCE_MS))
            postcard_drain(office.socket, hear, &office);
        printf("%s%s", program_output(program), program_errors(program));
    } else {
        fetch(&office);
    }
    directory_destroy(office.directory);
    return programs_end(NULL);
}
