#include "client/net/session.h"

#include <assert.h>
#include <stdlib.h>

#include "client/net/hand_over.h"
#include "common/base/util.h"

enum { INBOX_MESSAGES_MAX = 4096 };

static const double RATE_PERIOD_S = 1;

struct Session {
    Link *link;
    HandOver *hand_over;
    LinkCounters earlier; /* of the links before this one */
    uint64_t snapshots_earlier;
    Timeline timeline;
    SnapshotFilter *filter;
    void *filter_context;
    double now_s;

    Message *inbox;
    int inbox_count, inbox_taken, inbox_capacity;

    LinkCounters counted;
    double counted_s;
    double down_bytes_per_s, up_bytes_per_s;
};

Session *session_open(const LinkOptions *options, InputSource source, double now_s)
{
    Session *session = allocate(1, sizeof *session);
    session->link = link_open(options, now_s);
    session->hand_over = hand_over_create(options);
    session->timeline.source = source;
    session->now_s = session->counted_s = now_s;
    return session;
}

void session_close(Session *session)
{
    link_close(session->link);
    hand_over_free(session->hand_over);
    timeline_free(&session->timeline);
    free(session->inbox);
    free(session);
}

static bool take_snapshot(Session *session, const LinkPayload *payload)
{
    Snapshot snapshot;
    if (!snapshot_decode(&snapshot, payload->bytes, payload->size))
        return false;
    if (snapshot.waited < INPUT_PACKET_WAIT_MAX)
        link_note_answer(session->link);
    if (session->filter)
        session->filter(session->filter_context, &snapshot);
    if (session->timeline.snapshots == 0)
        session->timeline.round_trip_s = link_round_trip_s(session->link);
    timeline_receive(&session->timeline, &snapshot, session->now_s);
    return true;
}

static bool take_message(Session *session, const LinkPayload *payload)
{
    session->inbox = array_reserve(session->inbox, session->inbox_count, &session->inbox_capacity,
                                   sizeof(Message));
    Message *message = &session->inbox[session->inbox_count];
    if (!message_decode(message, payload->bytes, payload->size) || message_is_request(message))
        return false;
    if (!hand_over_take_message(session->hand_over, session->link, message) &&
        !timeline_take_message(&session->timeline, message))
        session->inbox_count++;
    return true;
}

LinkCounters session_counters(const Session *session)
{
    LinkCounters now = link_counters(session->link);
    return (LinkCounters){now.bytes_in + session->earlier.bytes_in,
                          now.bytes_out + session->earlier.bytes_out,
                          now.dropped + session->earlier.dropped};
}

/* Each node has its own ticks and epochs, so the timeline starts afresh. */
static void follow_hand_over(Session *session)
{
    LinkCounters counters = session_counters(session);
    if (!hand_over_update(session->hand_over, &session->link, session->now_s))
        return;
    session->earlier = counters;
    Timeline *timeline = &session->timeline;
    InputSource source = timeline->source;
    session->snapshots_earlier += timeline->snapshots;
    timeline_free(timeline);
    *timeline = (Timeline){.source = source};
}

static void read_link(Session *session)
{
    if (session->inbox_taken == session->inbox_count)
        session->inbox_taken = session->inbox_count = 0;
    link_update(session->link, session->now_s);
    LinkPayload payload;
    while (session->inbox_count < INBOX_MESSAGES_MAX && link_receive(session->link, &payload)) {
        bool understood = payload.channel == CHANNEL_RELIABLE ? take_message(session, &payload)
                                                              : take_snapshot(session, &payload);
        if (!understood)
            link_end(session->link, REFUSAL_BAD_MESSAGE);
    }
    if (session->inbox_count < INBOX_MESSAGES_MAX)
        follow_hand_over(session);
}

static void measure_rates(Session *session)
{
    double elapsed_s = session->now_s - session->counted_s;
    if (elapsed_s < RATE_PERIOD_S)
        return;
    LinkCounters counters = session_counters(session);
    session->down_bytes_per_s = (double)(counters.bytes_in - session->counted.bytes_in) / elapsed_s;
    session->up_bytes_per_s = (double)(counters.bytes_out - session->counted.bytes_out) / elapsed_s;
    session->counted = counters;
    session->counted_s = session->now_s;
}

void session_update(Session *session, double now_s)
{
    session->now_s = now_s;
    read_link(session);
    timeline_advance(&session->timeline, now_s);

    InputPacket packet;
    if (timeline_input_packet(&session->timeline, &packet, now_s)) {
        uint8_t bytes[PAYLOAD_BYTES_MAX];
        size_t size = input_packet_encode(&packet, bytes, sizeof bytes);
        assert(size > 0);
        link_send(session->link, CHANNEL_UNRELIABLE, bytes, size);
        link_flush(session->link);
    }
    measure_rates(session);
}

SessionState session_state(const Session *session)
{
    switch (hand_over_state(session->hand_over)) {
    case HAND_OVER_ARRIVING:
        return SESSION_CONNECTING;
    case HAND_OVER_MOVING:
        return SESSION_JOINED;
    case HAND_OVER_RESUMING:
        return SESSION_RESUMING;
    case HAND_OVER_NONE:
        break;
    }
    LinkState state = link_state(session->link);
    return state == LINK_JOINED  ? SESSION_JOINED
           : state == LINK_ENDED ? SESSION_ENDED
                                 : SESSION_CONNECTING;
}

const char *session_node_address(const Session *session)
{
    return hand_over_address(session->hand_over);
}

const Link *session_link(const Session *session)
{
    return session->link;
}

bool session_receive(Session *session, Message *message)
{
    if (session->inbox_taken == session->inbox_count)
        return false;
    *message = session->inbox[session->inbox_taken++];
    return true;
}

void session_send(Session *session, const Message *message)
{
    if (hand_over_hold_request(session->hand_over, message))
        return;
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(message, bytes, sizeof bytes);
    assert(size > 0);
    link_send(session->link, CHANNEL_RELIABLE, bytes, size);
}

const ViewState *session_view_state(Session *session)
{
    return timeline_view_state(&session->timeline);
}

void session_set_snapshot_filter(Session *session, SnapshotFilter *filter, void *context)
{
    session->filter = filter;
    session->filter_context = context;
}

SessionStats session_stats(const Session *session)
{
    const Timeline *timeline = &session->timeline;
    double ahead_ticks = timeline->open ? timeline->clock.present - (double)timeline->newest : 0;
    return (SessionStats){
        .ping_ms =
            1000 * (timeline->open ? timeline->round_trip_s : link_round_trip_s(session->link)),
        .loss_percent = 100 * timeline->loss,
        .down_bytes_per_s = session->down_bytes_per_s,
        .up_bytes_per_s = session->up_bytes_per_s,
        .ahead_ms = 1000 * ahead_ticks / TICKS_PER_SECOND,
        .own_correction = timeline->misses.own,
        .other_correction = timeline->misses.others,
        .silence_s = timeline->open ? session->now_s - timeline->newest_s : 0,
        .snapshots = session->snapshots_earlier + timeline->snapshots,
        .corrections = timeline->corrections,
        .shots_in_sights = timeline->shots.in_sights,
        .shots_confirmed = timeline->shots.confirmed,
    };
}
