#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/util.h"
#include "common/platform/cli.h"
#include "common/platform/log.h"
#include "server/directory/directory.h"

enum { FLAG_BIND, FLAG_PORT };

static const CliFlag FLAGS[] = {
    [FLAG_BIND] = {"--bind", "ADDR", "the IPv4 address to listen on (every one)"},
    [FLAG_PORT] = {"--port", "N", "the UDP port (19841); 0 takes any free one"},
};

static const CliSpec CLI_SPEC = {
    .program = "witchspace-directory",
    .usage = "[--bind ADDR] [--port N]",
    .summary = "Lists the Witchspace servers that announce themselves to it, and introduces "
               "players to them.",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
};

typedef struct {
    ENetSocket socket;
    Directory *directory;
    uv_poll_t poll;
    uv_signal_t interrupt, terminate;
} Office;

static Address read_flags(char **argv)
{
    Address local = {ENET_HOST_ANY, DIRECTORY_PORT};
    for (Cli cli = cli_begin(&CLI_SPEC, argv); cli_next(&cli);) {
        if (cli.flag == FLAG_PORT)
            local.port = (uint16_t)cli_integer(&cli, 0, UINT16_MAX);
        else if (cli.flag != FLAG_BIND)
            cli_fail(&CLI_SPEC, "'%s' was not expected", cli.value);
        else if (uv_inet_pton(AF_INET, cli.value, &local.host) != 0)
            cli_fail(&CLI_SPEC, "'%s' is not an IPv4 address such as 127.0.0.1", cli.value);
    }
    return local;
}

static void send_discovery_packet(void *context, Address to, const DiscoveryPacket *packet)
{
    const Office *office = context;
    discovery_packet_send(office->socket, to, packet);
}

static void hear_discovery_packet(void *context, Address from, const DiscoveryPacket *packet)
{
    Office *office = context;
    directory_hear(office->directory, from, packet, (double)uv_now(office->poll.loop) / 1000);
}

static void on_readable(uv_poll_t *poll, int status UNUSED, int events UNUSED)
{
    Office *office = poll->loop->data;
    discovery_socket_drain(office->socket, hear_discovery_packet, office);
}

static void on_signal(uv_signal_t *signal, int number UNUSED)
{
    Office *office = signal->loop->data;
    uv_close((uv_handle_t *)&office->poll, NULL);
    uv_close((uv_handle_t *)&office->interrupt, NULL);
    uv_close((uv_handle_t *)&office->terminate, NULL);
}

static void serve(Office *office)
{
    uv_loop_t *loop = uv_default_loop();
    loop->data = office;
    uv_signal_init(loop, &office->interrupt);
    uv_signal_start(&office->interrupt, on_signal, SIGINT);
    uv_signal_init(loop, &office->terminate);
    uv_signal_start(&office->terminate, on_signal, SIGTERM);
    uv_poll_init_socket(loop, &office->poll, office->socket);
    uv_poll_start(&office->poll, UV_READABLE, on_readable);

    ENetAddress bound;
    char text[ENDPOINT_TEXT_SIZE];
    enet_socket_get_address(office->socket, &bound);
    log_info("listening on %s", address_with_port((Address){bound.host, bound.port}, text));
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

int main(int argc UNUSED, char **argv)
{
    Address local = read_flags(argv);
    signal(SIGPIPE, SIG_IGN);
    Office office = {.socket = discovery_socket_open(local, false)};
    if (office.socket == ENET_SOCKET_NULL) {
        fprintf(stderr, "%s: cannot listen on UDP port %u: %s\n", CLI_SPEC.program, local.port,
                strerror(errno));
        return EXIT_FAILURE;
    }
    office.directory = directory_create(send_discovery_packet, &office);
    serve(&office);
    directory_destroy(office.directory);
    enet_socket_destroy(office.socket);
    return EXIT_SUCCESS;
}
