/* How many well-aimed shots score over a slow and lossy network, by TCP and by UDP. The real server
 * and load program run in two network namespaces. This program is the wire between them, and delays
 * and drops whole IP packets, so the system's own TCP does the resending. */
#include <fcntl.h>
#include <linux/if.h>
#include <linux/if_tun.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/base/rng.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/process.h"
#include "tests/support/network.h"
#include "tests/support/program.h"

enum { ROUND_TRIP_MS = 150, MTU_BYTES = 1500, PACKETS_IN_FLIGHT_MAX = 4096 };

typedef struct {
    double due_s;
    int to;
    size_t size;
    uint8_t bytes[MTU_BYTES];
} Packet;

typedef struct {
    Machine machines[2];
    struct pollfd ends[2];
    double loss;
    Rng rng;
    Packet packets[PACKETS_IN_FLIGHT_MAX]; /* a ring */
    int first, count;
} Wire;

static void plug_in(Wire *wire, int end)
{
    wire->machines[end] = machine_create();
    int device = open("/dev/net/tun", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    struct ifreq request = {.ifr_name = "wire", .ifr_flags = IFF_TUN | IFF_NO_PI};
    assert_int_equal(ioctl(device, TUNSETIFF, &request), 0);
    wire->ends[end] = (struct pollfd){.fd = device, .events = POLLIN};
    machine_run(wire->machines[end],
                scratch_text("ip address add 10.0.0.%d/24 dev wire; ip link set wire up", end + 1));
}

static void take_packets(Wire *wire, int end)
{
    while (wire->count < PACKETS_IN_FLIGHT_MAX) {
        Packet *packet = &wire->packets[(wire->first + wire->count) % PACKETS_IN_FLIGHT_MAX];
        ssize_t size = read(wire->ends[end].fd, packet->bytes, sizeof packet->bytes);
        if (size <= 0)
            return;
        packet->size = (size_t)size;
        packet->to = wire->ends[!end].fd;
        packet->due_s = monotonic_s() + ROUND_TRIP_MS / 2000.0;
        wire->count += rng_real(&wire->rng, 0, 1) >= wire->loss;
    }
}

static void carry(Wire *wire)
{
    poll(wire->ends, COUNT_OF(wire->ends), 1);
    for (int end = 0; end < COUNT_OF(wire->ends); end++)
        take_packets(wire, end);
    for (; wire->count > 0 && wire->packets[wire->first].due_s <= monotonic_s(); wire->count--) {
        const Packet *packet = &wire->packets[wire->first];
        assert_int_equal(write(packet->to, packet->bytes, packet->size), packet->size);
        wire->first = (wire->first + 1) % PACKETS_IN_FLIGHT_MAX;
    }
}

static double figure(const char *output, const char *name)
{
    const char *line = strstr(output, name);
    assert_non_null(line);
    return strtod(line + strlen(name), NULL);
}

static void measure(Wire *wire, const char *transport, int loss_percent, const char *goal)
{
    wire->loss = loss_percent / 100.0;
    machine_enter(wire->machines[0]);
    Program *server =
        program_start("witchspace-server",
                      ARGS("--data", scratch_folder(), "--set", "server.mode=deathmatch", "--set",
                           "match.score_limit=0", "--set", "match.protection_seconds=0"));
    program_await(server, "listening");
    machine_enter(wire->machines[1]);
    const char *seconds = environment_get("SHOT_SECS");
    Program *load = program_start("witchspace-load",
                                  ARGS("10.0.0.1:19840", "--transport", transport, "--pilots", "16",
                                       "--seconds", seconds ? seconds : "30"));
    while (program_running(load))
        carry(wire);
    const char *output = program_output(load);
    double shots = figure(output, "shots_in_sights");
    printf("Shots that score by %s, %d ms and %d%% loss each way (of %.0f, at %.0f snapshots a "
           "second)\t%.1f\t%%\t%s\n",
           transport, ROUND_TRIP_MS, loss_percent, shots, figure(output, "snapshots_per_pilot_s"),
           100 * figure(output, "shots_confirmed") / shots, goal);
    fflush(stdout);
    programs_end(NULL);
}

int main(void)
{
    Wire *wire = allocate(1, sizeof *wire);
    wire->rng = (Rng){1};
    plug_in(wire, 0);
    plug_in(wire, 1);
    measure(wire, "tcp", 1, ">= 95");
    measure(wire, "tcp", 5, "");
    measure(wire, "udp", 5, "");
    free(wire);
    return EXIT_SUCCESS;
}
