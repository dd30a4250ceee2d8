#include "server/admin/status.h"

#include <cJSON.h>
#include <string.h>

#include "server/admin/stats.h"
#include "server/instance/json_writing.h"

static void add_stat(void *status, const Stat *stat)
{
    cJSON_AddNumberToObject(status, stat->name, stat->value);
}

static void print_status(const cJSON *status, TextBuffer *out)
{
    const double ms = 1e3, megabyte = 1e6;
    long minutes = (long)member_number(status, "uptime_seconds") / 60;
    text_buffer_printf(out, "%s: %s on UDP port %.0f, version %s, up %ld h %ld min\n",
                       member_text(status, "name"), member_text(status, "mode"),
                       member_number(status, "port"), member_text(status, "version"), minutes / 60,
                       minutes % 60);
    if (member_text(status, "save_error"))
        text_buffer_printf(out, "Saving   FAILING: %s\n", member_text(status, "save_error"));
    text_buffer_printf(out, "Key      %s\n", member_text(status, "key"));
    const cJSON *advice = cJSON_GetObjectItem(status, "invitation");
    for (const cJSON *sentence = advice->child; sentence; sentence = sentence->next)
        text_buffer_printf(out, "Invite   %s\n", cJSON_GetStringValue(sentence));
    text_buffer_printf(out, "People   %.0f of %.0f pilots, %.0f watching\n",
                       member_number(status, "pilots"), member_number(status, "max_pilots"),
                       member_number(status, "spectators"));
    text_buffer_printf(
        out, "Ticks    median %.2f ms, 99%% within %.2f ms, longest %.2f ms, %.0f skipped\n",
        member_number(status, "tick_median_seconds") * ms,
        member_number(status, "tick_p99_seconds") * ms,
        member_number(status, "tick_max_seconds") * ms,
        member_number(status, "ticks_skipped_total"));
    text_buffer_printf(
        out, "Sent     %.0f snapshots; left out %.0f for want of CPU and %.0f for full links\n",
        member_number(status, "snapshots_total"), member_number(status, "snapshots_left_out_total"),
        member_number(status, "snapshots_thinned_total"));
    text_buffer_printf(out, "Process  %.1f s of CPU, %.1f MB of memory\n",
                       member_number(status, "cpu_seconds_total"),
                       member_number(status, "resident_memory_bytes") / megabyte);
    text_buffer_printf(out, "Traffic  %.1f MB in, %.1f MB out\n",
                       member_number(status, "received_bytes_total") / megabyte,
                       member_number(status, "sent_bytes_total") / megabyte);
    text_buffer_printf(out,
                       "Dropped  %.0f junk, %.0f truncated, %.0f oversized, %.0f badly sealed, "
                       "%.0f over a rate limit\n",
                       member_number(status, "dropped_junk_total"),
                       member_number(status, "dropped_truncated_total"),
                       member_number(status, "dropped_oversized_total"),
                       member_number(status, "dropped_bad_seal_total"),
                       member_number(status, "dropped_rate_limited_total"));
}

bool run_status(const Request *request)
{
    const Instance *instance = request->instance;
    char key[PUBLIC_KEY_TEXT_SIZE];
    cJSON *status = cJSON_CreateObject();
    cJSON_AddStringToObject(status, "name", instance->options.settings->server.name);
    cJSON_AddStringToObject(status, "mode", MODE_KEYS[game_mode(instance->game)]);
    cJSON_AddStringToObject(status, "version", WITCHSPACE_VERSION);
    cJSON_AddStringToObject(status, "key", public_key_to_text(&instance->identity.public_key, key));
    cJSON_AddNumberToObject(status, "port", gateway_port(instance->gateway));
    cJSON_AddStringToObject(status, "link", request->process->advice->link);
    cJSON *advice = cJSON_AddArrayToObject(status, "invitation");
    for (int i = 0; i < ADVICE_LINES_MAX; i++) {
        const char *sentence = request->process->advice->lines[i];
        if (*sentence)
            cJSON_AddItemToArray(advice, cJSON_CreateString(sentence));
    }
    Error save_error;
    if (!store_is_saving(instance->store, &save_error))
        cJSON_AddStringToObject(status, "save_error", save_error.text);
    stats_visit(instance, add_stat, status);
    return request_answer_either(request, status, print_status);
}

bool run_invite(const Request *request)
{
    const JoinAdvice *advice = request->process->advice;
    text_buffer_printf(request->answer, "%s\n", advice->link);
    for (int i = 0; i < ADVICE_LINES_MAX; i++)
        if (advice->lines[i][0])
            text_buffer_printf(request->answer, "%s\n", advice->lines[i]);
    return true;
}

static void print_pilots(const cJSON *pilots, TextBuffer *out)
{
    if (!pilots->child) {
        text_buffer_puts(out, "Nobody is connected.\n");
        return;
    }
    text_buffer_printf(out, "%-16s  %-9s  %-5s  %7s  %4s  %7s  %-15s  %s\n", "NAME", "ROLE",
                       "MUTED", "PING MS", "RATE", "MINUTES", "ADDRESS", "KEY");
    for (const cJSON *pilot = pilots->child; pilot; pilot = pilot->next)
        text_buffer_printf(out, "%-16s  %-9s  %-5s  %7.0f  %4.0f  %7.0f  %-15s  %s\n",
                           member_text(pilot, "name"), member_text(pilot, "role"),
                           cJSON_IsTrue(cJSON_GetObjectItem(pilot, "muted")) ? "yes" : "no",
                           member_number(pilot, "ping_ms"), member_number(pilot, "snapshot_rate"),
                           member_number(pilot, "connected_seconds") / 60,
                           member_text(pilot, "address"), member_text(pilot, "key"));
}

bool run_pilots(const Request *request)
{
    const Instance *instance = request->instance;
    cJSON *pilots = cJSON_CreateArray();
    for (PeopleCursor at = {0}; people_next(&instance->clients, &at);) {
        const ClientSummary *summary = &at.summary;
        cJSON *pilot = json_add_row(pilots);
        cJSON_AddStringToObject(pilot, "name", summary->name);
        cJSON_AddStringToObject(pilot, "role", summary->spectator ? "spectator" : "pilot");
        cJSON_AddStringToObject(pilot, "key", who_of_key(&summary->key).text);
        cJSON_AddStringToObject(pilot, "address", who_of_address(summary->ip).text);
        cJSON_AddBoolToObject(pilot, "muted", summary->muted);
        cJSON_AddNumberToObject(pilot, "ping_ms", summary->ping_ms);
        cJSON_AddNumberToObject(pilot, "snapshot_rate", summary->snapshot_rate);
        cJSON_AddNumberToObject(pilot, "connected_seconds", (double)summary->connected_ms / 1000);
    }
    return request_answer_either(request, pilots, print_pilots);
}
