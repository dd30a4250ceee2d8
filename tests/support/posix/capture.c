#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "tests/support/capture.h"

#include <arpa/inet.h>
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/check.h"

enum { FRAME_BYTES = 4096, FRAME_COUNT = 16384, RING_BYTES = FRAME_BYTES * FRAME_COUNT };

/* The system fills the ring by itself, so nothing has to read while the test is busy. */
Capture capture_start(Machine machine)
{
    machine_enter(machine);
    Capture capture = {.socket = socket(AF_PACKET, SOCK_RAW | SOCK_CLOEXEC, htons(ETH_P_ALL))};
    const struct tpacket_req ring = {FRAME_BYTES, FRAME_COUNT, FRAME_BYTES, FRAME_COUNT};
    assert_int_equal(setsockopt(capture.socket, SOL_PACKET, PACKET_RX_RING, &ring, sizeof ring), 0);
    capture.frames = mmap(NULL, RING_BYTES, PROT_READ, MAP_SHARED, capture.socket, 0);
    assert_ptr_not_equal(capture.frames, MAP_FAILED);
    return capture;
}

bool capture_holds(Capture capture, const char *text)
{
    struct tpacket_stats stats;
    assert_int_equal(getsockopt(capture.socket, SOL_PACKET, PACKET_STATISTICS, &stats,
                                &(socklen_t){sizeof stats}),
                     0);
    assert_int_equal(stats.tp_drops, 0);
    return memmem(capture.frames, RING_BYTES, text, strlen(text));
}

void capture_end(Capture capture)
{
    munmap(capture.frames, RING_BYTES);
    close(capture.socket);
}
