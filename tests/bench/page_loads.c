/* The visitors for pages.sh. Each fetches all that a browser with an empty cache needs for a
 * universe's front page.
 *
 *     bench_page_loads PORT LOADS_PER_SECOND SECONDS */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "tests/support/tcp_peer.h"

static const char *const PATHS[] = {"/",
                                    "/front/front.css",
                                    "/front/main.js",
                                    "/front/elements.js",
                                    "/front/sections.js",
                                    "/front/map.js",
                                    "/front/witchspace.svg",
                                    "/api/status",
                                    "/api/events",
                                    "/api/news",
                                    "/api/leaderboard",
                                    "/api/galaxy/1"};

static bool load_page(uv_loop_t *loop, int port)
{
    TcpPeer peers[COUNT_OF(PATHS)];
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        char request[128];
        snprintf(request, sizeof request, "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", PATHS[i]);
        tcp_peer_connect(&peers[i], loop, port);
        tcp_peer_send(&peers[i], request, strlen(request));
    }
    bool whole = true;
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        whole &= strstr(tcp_peer_await(&peers[i], NULL), "HTTP/1.1 200") != NULL;
        tcp_peer_close(&peers[i]);
    }
    return whole;
}

int main(int argc, char **argv)
{
    uv_loop_t loop;
    if (argc != 4 || uv_loop_init(&loop) != 0)
        return EXIT_FAILURE;
    double per_s = strtod(argv[2], NULL), seconds = strtod(argv[3], NULL), began_s = monotonic_s();
    int loads = 0;
    for (; monotonic_s() - began_s < seconds; loads++) {
        if (!load_page(&loop, (int)strtol(argv[1], NULL, 10)))
            return EXIT_FAILURE;
        while (monotonic_s() - began_s < loads / per_s)
            sleep_ms(1);
    }
    printf("%.0f\n", loads / seconds);
    return uv_loop_close(&loop) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
