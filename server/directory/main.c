#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/util.h"
#include "common/platform/cli.h"
#include "common/platform/log.h"
#include "common/platform/process.h"
#include "proto/discovery/discovery_socket.h"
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
    UdpSocket *socket;
    Directory *directory;
    uv_poll_t poll;
    uv_signal_t interrupt, terminate;
} DirectoryServer;

static Address read_flags(char **argv)
{
    Address local = {.port = DIRECTORY_PORT};
    for (Cli cli = cli_begin(&CLI_SPEC, argv); cli_next(&cli);) {
        if (cli.flag == FLAG_PORT)
            local.port = (uint16_t)cli_integer(&cli, 0, UINT16_MAX);
        else if (cli.flag != FLAG_BIND)
            cli_fail(&CLI_SPEC, "'%s' was not expected", cli.value);
        else if (!ip_from_text(&local.ip, cli.value) || !ip_is_v4(local.ip))
            cli_fail(&CLI_SPEC, "'%s' is not an IPv4 address such as 127.0.0.1", cli.value);
    }
    return local;
}

static void send_discovery_packet(void *context, Address to, const DiscoveryPacket *packet)
{
    const DirectoryServer *server = context;
    discovery_socket_send(server->socket, to, packet);
}

static void on_packet(void *context, Address from, const DiscoveryPacket *packet)
{
    DirectoryServer *server = context;
    directory_receive(server->directory, from, packet, (double)uv_now(server->poll.loop) / 1000);
}

static void on_readable(uv_poll_t *poll, int status UNUSED, int events UNUSED)
{
    DirectoryServer *server = poll->loop->data;
    discovery_socket_drain(server->socket, on_packet, server);
}

static void on_signal(uv_signal_t *signal, int number UNUSED)
{
    DirectoryServer *server = signal->loop->data;
    uv_close((uv_handle_t *)&server->poll, NULL);
    uv_close((uv_handle_t *)&server->interrupt, NULL);
    uv_close((uv_handle_t *)&server->terminate, NULL);
}

static void serve(DirectoryServer *server)
{
    uv_loop_t *loop = uv_default_loop();
    loop->data = server;
    uv_signal_init(loop, &server->interrupt);
    uv_signal_start(&server->interrupt, on_signal, SIGINT);
    uv_signal_init(loop, &server->terminate);
    uv_signal_start(&server->terminate, on_signal, SIGTERM);
    uv_poll_init_socket(loop, &server->poll, (uv_os_sock_t)udp_socket_handle(server->socket));
    uv_poll_start(&server->poll, UV_READABLE, on_readable);

    char text[ENDPOINT_TEXT_SIZE];

    log_info("listening on %s", address_with_port(udp_socket_address(server->socket), text));
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

int main(int argc UNUSED, char **argv)
{
    process_init(CLI_SPEC.program);
    Address local = read_flags(argv);
    DirectoryServer server = {.socket = udp_socket_open(local, UDP_PORT_EXCLUSIVE)};
    if (!server.socket) {
        fprintf(stderr, "%s: cannot listen on UDP port %u: %s\n", CLI_SPEC.program, local.port,
                strerror(errno));
        return EXIT_FAILURE;
    }
    server.directory = directory_create(send_discovery_packet, &server);
    serve(&server);
    directory_destroy(server.directory);
    udp_socket_close(server.socket);
    return EXIT_SUCCESS;
}
