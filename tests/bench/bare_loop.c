/* The least that a server could cost: it wakes as often as snapshots are due, and answers each
 * datagram with one of a snapshot's size. cost.sh runs both ends. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/fatal.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/process.h"
#include "common/rules/flight/tick.h"
#include "proto/codec/limits.h"
#include "proto/transport/udp_socket.h"

enum {
    ROUNDS_PER_SECOND = TICKS_PER_SECOND / TICKS_PER_SNAPSHOT,
    INPUT_BYTES = 40,
    BUFFER_BYTES = 4 << 20,
    WARM_UP_S = 1,
};

static UdpSocket *open_socket(void)
{
    UdpSocket *socket = udp_socket_open((Address){.ip = ip_loopback()}, UDP_PORT_EXCLUSIVE);
    if (!socket)
        fatal("cannot open a socket");
    return socket;
}

static void sleep_until_next_round(double began_s)
{
    double rounds = (monotonic_s() - began_s) * ROUNDS_PER_SECOND;
    sleep_ms((int)ceil((floor(rounds) + 1 - rounds) * 1000 / ROUNDS_PER_SECOND));
}

/* Returns how many datagrams were answered. */
static long answer_for(UdpSocket *socket, size_t answer_size, int seconds)
{
    uint8_t bytes[LINK_MTU_BYTES] = {0};
    long answers = 0;
    Address from;
    for (double began_s = monotonic_s(); monotonic_s() - began_s < seconds;) {
        sleep_until_next_round(began_s);
        while (udp_socket_receive(socket, &from, bytes, sizeof bytes, &(size_t){0}) == UDP_RECEIVED)
            answers += udp_socket_send(socket, from, bytes, answer_size);
    }
    return answers;
}

static void serve(size_t answer_size, int seconds)
{
    UdpSocket *socket = open_socket();
    udp_socket_request_buffers(socket, BUFFER_BYTES);
    printf("port %d\n", udp_socket_address(socket).port);
    fflush(stdout);
    answer_for(socket, answer_size, WARM_UP_S);
    double began_cpu_s = process_cpu_s();
    long answers = answer_for(socket, answer_size, seconds);
    printf("cpu_seconds %f\nanswers %ld\n", process_cpu_s() - began_cpu_s, answers);
    udp_socket_close(socket);
}

static void ask(uint16_t port, int clients, int seconds)
{
    process_allow_many_files();
    UdpSocket **sockets = (UdpSocket **)allocate(clients, sizeof(UdpSocket *));
    for (int i = 0; i < clients; i++)
        sockets[i] = open_socket();
    uint8_t bytes[LINK_MTU_BYTES] = {0};
    for (double began_s = monotonic_s(); monotonic_s() - began_s < WARM_UP_S + seconds;) {
        for (int i = 0; i < clients; i++) {
            while (udp_socket_receive(sockets[i], &(Address){0}, bytes, sizeof bytes,
                                      &(size_t){0}) == UDP_RECEIVED)
                continue;
            udp_socket_send(sockets[i], (Address){ip_loopback(), port}, bytes, INPUT_BYTES);
        }
        sleep_until_next_round(began_s);
    }
    for (int i = 0; i < clients; i++)
        udp_socket_close(sockets[i]);
    free((void *)sockets);
}

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc == 4 && strcmp(argv[1], "serve") == 0) {
        serve(clamp_int(number(argv[2]), 1, LINK_MTU_BYTES), number(argv[3]));
    } else if (argc == 5 && strcmp(argv[1], "ask") == 0) {
        ask((uint16_t)number(argv[2]), number(argv[3]), number(argv[4]));
    } else {
        fputs("usage: bench_bare_loop serve BYTES SECONDS | ask PORT CLIENTS SECONDS\n", stderr);
        return 2;
    }
    return EXIT_SUCCESS;
}
