#include "server/admin/stats.h"

#include <uv.h>

#include "common/base/util.h"
#include "common/platform/clock.h"

void stats_visit(const Instance *instance, StatVisitor *visit, void *context)
{
    const Pace *pace = &instance->pace;
    GatewayCounters net = gateway_counters(instance->gateway);
    GameStats game = game_stats(instance->game);
    bool saving = store_is_saving(instance->store, &(Error){0});
    size_t resident = 0;
    uv_resident_set_memory(&resident);

    const Stat stats[] = {
        {"pilots", game.pilots, "People connected to fly."},
        {"max_pilots", instance->options.settings->server.max_pilots, "The limit on pilots."},
        {"spectators", game.spectators, "People connected to watch."},
        {"saving", saving, "1 if the store can be written, and 0 if not."},
        {"uptime_seconds", (double)(monotonic_ns() - instance->started_ns) / NS_PER_SECOND,
         "Time since the server started."},
        {"cpu_seconds_total", process_cpu_s(), "User and system CPU time."},
        {"resident_memory_bytes", (double)resident, "Memory in use."},
        {"watch_delay_bytes", (double)game.delay_buffer_bytes,
         "The part of it that delays spectators."},
        {"ticks_total", (double)pace->ticks_run, "Ticks run. An empty server runs none."},
        {"ticks_skipped_total", (double)pace->ticks_skipped, "Ticks given up after stalls."},
        {"tick_seconds_total", (double)pace->busy_ns / NS_PER_SECOND, "Time spent in ticks."},
        {"tick_median_seconds", pace_percentile_seconds(pace, 50), "Median of recent ticks."},
        {"tick_p99_seconds", pace_percentile_seconds(pace, 99), "99th percentile of recent ticks."},
        {"tick_max_seconds", pace_percentile_seconds(pace, 100), "The longest recent tick."},
        {"snapshots_total", (double)game.snapshots, "Snapshots sent."},
        {"snapshots_left_out_total", (double)game.snapshots_left_out,
         "Snapshots not sent because the server was overloaded."},
        {"snapshots_thinned_total", (double)game.snapshots_thinned,
         "Snapshots not sent because a client's link was full or silent."},
        {"logins_admitted_total", (double)net.admitted, "Logins let in."},
        {"logins_refused_total", (double)net.refused, "Logins turned away."},
        {"half_open_resets_total", (double)net.half_open_resets, "Handshakes never finished."},
        {"received_packets_total", (double)net.packets_in, "Packets received, by every transport."},
        {"sent_packets_total", (double)net.packets_out, "Packets sent, by every transport."},
        {"received_bytes_total", (double)net.bytes_in, "Bytes in the packets received."},
        {"sent_bytes_total", (double)net.bytes_out, "Bytes in the packets sent."},
        {"dropped_junk_total", (double)net.junk, "Datagrams that were not of this protocol."},
        {"dropped_truncated_total", (double)net.truncated, "Datagrams that were cut short."},
        {"dropped_oversized_total", (double)net.oversized, "Datagrams that were too long."},
        {"dropped_bad_seal_total", (double)net.bad_seal, "Packets that failed authentication."},
        {"dropped_rate_limited_total", (double)net.rate_limited, "Packets over a rate limit."},
        {"dropped_bad_payload_total", (double)game.bad_payloads, "Messages that made no sense."},
        {"socket_errors_total", (double)net.socket_errors, "Errors from the UDP socket."},
    };
    for (int i = 0; i < COUNT_OF(stats); i++)
        visit(context, &stats[i]);
}
