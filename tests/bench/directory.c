/* What a long list costs the client: the real browser fetches 500 and 5,000 servers at 60 frames a
 * second from a directory in this process. It runs in a network namespace, since a browser
 * broadcasts.
 *
 *     bench_directory [PROGRAM ARGUMENT...]    serves that program the long list instead */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "client/net/server_browser.h"
#include "common/base/util.h"
#include "server/directory/directory.h"
#include "tests/support/measure.h"
#include "tests/support/network.h"
#include "tests/support/program.h"

enum { SERVERS = 500, FRAME_MS = 16 };

typedef struct {
    Directory *directory;
    UdpSocket *socket;
    bool filling;
    DiscoveryPacket last_reply;
} Rig;

static void reply(void *context, Sender to, const DiscoveryPacket *packet)
{
    Rig *rig = context;
    rig->last_reply = *packet;
    if (!rig->filling)
        discovery_socket_send(rig->socket, to.address, packet);
}

/* The clock is fixed, so that no listing expires. */
static void on_packet(void *context, Address from, const DiscoveryPacket *packet)
{
    directory_receive(((Rig *)context)->directory, (Sender){.address = from}, packet, 0);
}

static void fill(Rig *rig, int servers)
{
    rig->filling = true;
    for (int i = 0; i < servers; i++) {
        Address from = {ip_from_v4(htonl(0x0A000001 + (uint32_t)i)), DEFAULT_PORT};
        DiscoveryPacket packet = {.kind = DISCOVERY_ANNOUNCE,
                                  .info = {.version = PROTOCOL_VERSION,
                                           .mode = "universe",
                                           .pilots = (uint16_t)(i * 37 % 65),
                                           .max_pilots = 64,
                                           .locked = i % 7 == 0}};
        snprintf(packet.info.name, sizeof packet.info.name, "Station %d", i);
        on_packet(rig, from, &packet);
        memcpy(packet.cookie, rig->last_reply.cookie, COOKIE_BYTES);
        on_packet(rig, from, &packet);
    }
    rig->filling = false;
}

typedef struct {
    double wait_ms, work_ms, worst_frame_ms;
} Costs;

static Costs fetch(Rig *rig, int servers)
{
    fill(rig, servers);
    ServerBrowser browser;
    server_browser_open(&browser, "127.0.0.1", "", "");
    Costs costs = {0};
    double start_ms = measure_wall_ms();
    while (browser.lists[SOURCE_DIRECTORY].count < servers) {
        double began_ms = measure_cpu_ms();
        server_browser_update(&browser, measure_wall_ms() / 1000);
        double took_ms = measure_cpu_ms() - began_ms;
        costs.work_ms += took_ms;
        costs.worst_frame_ms = fmax(costs.worst_frame_ms, took_ms);
        costs.wait_ms = measure_wall_ms() - start_ms;
        assert_true(costs.wait_ms < 1000 * TIMEOUT_SECONDS);
        discovery_socket_drain(rig->socket, on_packet, rig);
        uv_sleep(FRAME_MS);
    }
    server_browser_close(&browser);
    return costs;
}

static void measure(Rig *rig)
{
    const char *what = "A directory of 500 → 5,000 servers";
    Costs usual = fetch(rig, SERVERS), large = fetch(rig, SERVERS * GROWTH);
    measure_growth(usual.wait_ms, large.wait_ms, "ms", "%s: the whole list", what);
    measure_growth(usual.work_ms, large.work_ms, "ms", "%s: the client's work", what);
    measure_growth(usual.worst_frame_ms, large.worst_frame_ms, "ms", "%s: its worst frame", what);
}

static void serve(Rig *rig, char **command)
{
    fill(rig, SERVERS * GROWTH);
    Program *program = program_start(command[0], (const char *const *)command + 1);
    for (; program_running(program); uv_sleep(POLL_MS))
        discovery_socket_drain(rig->socket, on_packet, rig);
    printf("%s%s", program_output(program), program_errors(program));
}

int main(int argc, char **argv)
{
    machine_create();
    Rig rig = {.socket = udp_socket_open((Address){.port = DIRECTORY_PORT}, UDP_PORT_EXCLUSIVE)};
    rig.directory = directory_create(reply, NULL, &rig);
    if (argc > 1)
        serve(&rig, argv + 1);
    else
        measure(&rig);
    directory_destroy(rig.directory);
    return programs_end(NULL);
}
