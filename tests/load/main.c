#include <stdio.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/cli.h"
#include "common/platform/clock.h"
#include "common/platform/process.h"
#include "proto/control/server_status.h"
#include "proto/discovery/resolve.h"
#include "proto/link/invitation.h"
#include "tests/load/bot.h"

enum { BOTS_MAX = 4000, SECONDS_MAX = 24 * 3600, CROWD_FROM = 200 };

enum {
    FLAG_PILOTS,
    FLAG_SECONDS,
    FLAG_SPECTATORS,
    FLAG_RTT,
    FLAG_JITTER,
    FLAG_LOSS,
    FLAG_TRANSPORT,
    FLAG_SEED,
    FLAG_AT_ONCE,
    FLAG_REGULARS
};

static const CliFlag FLAGS[] = {
    [FLAG_PILOTS] = {"--pilots", "N", "how many pilots fly (8)"},
    [FLAG_SECONDS] = {"--seconds", "S", "how long to measure, once all have joined (10)"},
    [FLAG_SPECTATORS] = {"--spectators", "N", "how many watch (0)"},
    [FLAG_RTT] = {"--rtt", "MS", "round trip added to each link"},
    [FLAG_JITTER] = {"--jitter", "MS", "how far each datagram's delay varies either way"},
    [FLAG_LOSS] = {"--loss", "PERCENT", "datagrams lost in each direction"},
    [FLAG_TRANSPORT] = {"--transport", "KIND", "udp, tcp, or whichever works (auto)"},
    [FLAG_SEED] = {"--seed", "N", "for the pilots' choices and the faults (1)"},
    [FLAG_AT_ONCE] = {"--at-once", "N", "how many may be logging in at a time (32)"},
    [FLAG_REGULARS] = {"--regulars", NULL, "use the same keys on every run, not fresh ones"},
};

static const CliSpec CLI_SPEC = {
    .program = "witchspace-load",
    .usage = "HOST:PORT --pilots N --seconds S [OPTIONS]",
    .summary = "Flies headless pilots on a server of yours, and prints what they measured.",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
};

typedef struct {
    int pilots, spectators, seconds, at_once;
    Invitation invitation;
    char host[IP_TEXT_SIZE];
    BotOptions options;
    Bot *bots; /* the pilots, then the spectators */
    int started;
    double join_s; /* until the last bot had joined or been refused */
} Load;

static void read_flag(Load *load, const Cli *cli)
{
    const int delay_ms_max = 5000;
    Error error;
    switch (cli->flag) {
    case FLAG_PILOTS:
        load->pilots = cli_integer(cli, 0, BOTS_MAX);
        break;
    case FLAG_SECONDS:
        load->seconds = cli_integer(cli, 1, SECONDS_MAX);
        break;
    case FLAG_SPECTATORS:
        load->spectators = cli_integer(cli, 0, BOTS_MAX);
        break;
    case FLAG_RTT:
        load->options.faults.round_trip_ms = cli_integer(cli, 0, delay_ms_max);
        break;
    case FLAG_JITTER:
        load->options.faults.jitter_ms = cli_integer(cli, 0, delay_ms_max);
        break;
    case FLAG_LOSS:
        load->options.faults.loss_percent = cli_integer(cli, 0, 100);
        break;
    case FLAG_TRANSPORT:
        if (!transport_choice_parse(&load->options.transport, cli->value, &error))
            cli_fail(&CLI_SPEC, "%s", error.text);
        break;
    case FLAG_SEED:
        load->options.seed = (uint64_t)cli_integer(cli, 0, INT32_MAX);
        break;
    case FLAG_AT_ONCE:
        load->at_once = cli_integer(cli, 1, 2 * BOTS_MAX);
        break;
    case FLAG_REGULARS:
        load->options.regulars = true;
        break;
    default:
        if (load->options.address || !invitation_parse(&load->invitation, cli->value, &error))
            cli_fail(&CLI_SPEC, "'%s' is not the one address, HOST:PORT, that is needed",
                     cli->value);
        load->options.address = cli->value;
    }
}

/* A bad link is a UDP proxy, which needs the server's IPv4 address. */
static bool find_server(Load *load)
{
    const ServerAddress *server = invitation_main_address(&load->invitation);
    Lookup *lookup = lookup_start(server->host);
    Address address = {0};
    LookupState state;
    while ((state = resolve_poll(lookup, server->port, &address)) == LOOKUP_WAITING)
        sleep_ms(1);
    lookup_end(lookup);
    load->options.host = ip_to_text(address.ip, load->host);
    load->options.port = server->port;
    return state == LOOKUP_FOUND;
}

static void run_bots(Load *load)
{
    double began_s = monotonic_s();
    for (int i = 0; i < load->started; i++)
        if (bot_is_due(&load->bots[i], began_s))
            bot_update(&load->bots[i], monotonic_s());
    if (monotonic_s() - began_s < 0.001)
        sleep_ms(1);
}

static bool join_all(Load *load)
{
    int total = load->pilots + load->spectators;
    for (double began_s = monotonic_s();; load->join_s = monotonic_s() - began_s) {
        int joining = 0;
        for (int i = 0; i < load->started; i++)
            joining += !load->bots[i].joined && !bot_ended(&load->bots[i]);
        if (joining == 0 && load->started == total)
            return true;
        for (; joining < load->at_once && load->started < total; joining++, load->started++)
            if (!bot_start(&load->bots[load->started], &load->options, load->started,
                           load->started >= load->pilots, monotonic_s()))
                return false;
        run_bots(load);
    }
}

typedef struct {
    int connected, dropped;
    BotCounts counts;
} Tally;

static Tally tally(const Bot *bots, int count)
{
    Tally tally = {0};
    for (const Bot *bot = bots; bot < bots + count; bot++) {
        tally.connected += bot->joined;
        tally.dropped += bot->joined && bot_ended(bot);
        BotCounts counts = bot_counts(bot);
        for (int i = 0; i < COUNT_KINDS; i++)
            tally.counts.of[i] += counts.of[i];
    }
    return tally;
}

static double since(const Tally *start, const Tally *end, Count count)
{
    return (double)(end->counts.of[count] - start->counts.of[count]);
}

static void print_traffic(const char *who, const Tally *start, const Tally *end, double seconds)
{
    double client_seconds = fmax(end->connected, 1) * seconds;
    printf("%ss_connected %d\n", who, end->connected);
    printf("%ss_dropped %d\n", who, end->dropped);
    printf("snapshots_per_%s_s %.2f\n", who, since(start, end, COUNT_SNAPSHOTS) / client_seconds);
    printf("down_bytes_per_%s_s %.0f\n", who, since(start, end, COUNT_BYTES_DOWN) / client_seconds);
    printf("up_bytes_per_%s_s %.0f\n", who, since(start, end, COUNT_BYTES_UP) / client_seconds);
}

static void measure(Load *load)
{
    const Bot *spectators = load->bots + load->pilots;
    Tally pilots_start = tally(load->bots, load->pilots);
    Tally spectators_start = tally(spectators, load->spectators);
    fprintf(stderr, "measuring for %d s\n", load->seconds);
    double start_s = monotonic_s();
    while (monotonic_s() - start_s < load->seconds)
        run_bots(load);
    double seconds = monotonic_s() - start_s;

    Tally pilots = tally(load->bots, load->pilots), watchers = tally(spectators, load->spectators);
    if (load->spectators > 0)
        print_traffic("spectator", &spectators_start, &watchers, seconds);
    print_traffic("pilot", &pilots_start, &pilots, seconds);
    printf("join_seconds %.3f\n", load->join_s);
    printf("shots_in_sights %.0f\n", since(&pilots_start, &pilots, COUNT_SHOTS_IN_SIGHTS));
    printf("shots_confirmed %.0f\n", since(&pilots_start, &pilots, COUNT_SHOTS_CONFIRMED));
    printf("deals %.0f\n", since(&pilots_start, &pilots, COUNT_DEALS));
    printf("dockings %.0f\n", since(&pilots_start, &pilots, COUNT_DOCKINGS));
    printf("kills %.0f\n", since(&pilots_start, &pilots, COUNT_KILLS));
}

/* Returns whether every bot was still connected. */
static bool stop_all(Load *load)
{
    bool complete = true;
    for (int i = 0; i < load->started; i++) {
        Bot *bot = &load->bots[i];
        if (complete && bot_ended(bot)) {
            fprintf(stderr, "%s: %s\n", CLI_SPEC.program,
                    link_explanation(session_link(bot->session)));
            complete = false;
        }
        bot_stop(bot);
    }
    return complete;
}

int main(int argc, char **argv)
{
    (void)argc;
    process_init(CLI_SPEC.program);
    Load load = {.pilots = 8,
                 .seconds = 10,
                 .at_once = 32,
                 .options = {.seed = 1, .password = getenv(PASSWORD_VARIABLE)}};
    for (Cli cli = cli_begin(&CLI_SPEC, argv); cli_next(&cli);)
        read_flag(&load, &cli);
    if (!load.options.address)
        cli_fail(&CLI_SPEC, "give the server's address, as HOST:PORT");
    bool is_faulty = !proxy_faults_are_none(&load.options.faults);
    if (is_faulty && load.options.transport == TRANSPORT_TCP)
        cli_fail(&CLI_SPEC,
                 "--rtt, --jitter and --loss act on UDP only; for TCP, use a bad network");
    if (is_faulty && !find_server(&load)) {
        fprintf(stderr, "%s: cannot find %s\n", CLI_SPEC.program, load.options.address);
        return EXIT_FAILURE;
    }

    process_allow_many_files(); /* each bot needs a socket, and two more behind a bad link */
    load.options.crowd = load.pilots + load.spectators >= CROWD_FROM;
    load.bots = allocate(load.pilots + load.spectators, sizeof(Bot));
    bool started = join_all(&load);
    if (!started)
        fprintf(stderr, "%s: out of sockets after %d clients\n", CLI_SPEC.program, load.started);
    else if (tally(load.bots, load.started).connected > 0)
        measure(&load);
    bool complete = stop_all(&load) && started;
    free(load.bots);
    return complete ? EXIT_SUCCESS : EXIT_FAILURE;
}
