#include "tests/load/bot.h"

#include <stdio.h>

Identity bot_regular_identity(int number)
{
    const uint8_t seed[SEED_BYTES] = {(uint8_t)number, (uint8_t)(number >> 8)};
    return identity_from_seed(seed);
}

bool bot_start(Bot *bot, const BotOptions *options, int number, bool spectator, double now_s)
{
    Rng rng = {options->seed << 20 | (uint64_t)number};
    *bot = (Bot){.spectator = spectator, .fighter = {.rng = {rng_next(&rng)}}};
    bot->merchant.rng = (Rng){rng_next(&rng)};
    bot->frame_s = (double)(options->crowd ? TICKS_PER_SNAPSHOT : 1) / TICKS_PER_SECOND;
    /* Real clients' frames are not in step with one another. */
    bot->due_s = now_s + rng_real(&rng, 0, bot->frame_s);

    if (!proxy_faults_are_none(&options->faults)) {
        bot->proxy =
            lossy_proxy_open(options->host, options->port, options->faults, rng_next(&rng));
        if (!bot->proxy)
            return false;
    }

    /* Named after its key, so that runs never clash with one another. */
    Identity identity = options->regulars ? bot_regular_identity(number) : identity_generate();
    char key[PUBLIC_KEY_TEXT_SIZE], name[NAME_SIZE];
    snprintf(name, sizeof name, "Load-%.8s", public_key_to_text(&identity.public_key, key));
    LinkOptions link = {.address = bot->proxy ? lossy_proxy_address(bot->proxy) : options->address,
                        .transport = bot->proxy ? TRANSPORT_UDP : options->transport,
                        .identity = &identity,
                        .name = name,
                        .password = options->password,
                        .spectate = spectator};
    bot->session = session_open(&link, (InputSource){fighter_read, &bot->fighter}, now_s);
    bot->thinner.limit = options->crowd ? THINNER_OBJECTS_MAX : 0;
    session_set_snapshot_filter(bot->session, snapshot_thin, &bot->thinner);
    return true;
}

void bot_stop(Bot *bot)
{
    session_close(bot->session);
    if (!bot->proxy)
        return;
    /* The disconnect must get through, however bad the link was. */
    lossy_proxy_set_faults(bot->proxy, (ProxyFaults){0});
    lossy_proxy_update(bot->proxy, INFINITY);
    lossy_proxy_close(bot->proxy);
}

static void run_frame(Bot *bot, double now_s)
{
    session_update(bot->session, now_s);
    bot->joined |= session_state(bot->session) == SESSION_JOINED;
    Message message;
    while (session_receive(bot->session, &message)) {
        bot->kills += message.type == MSG_KILL && message.kill.you_killed;
        if (message.type == MSG_MATCH && message.match.phase == PHASE_LOBBY &&
            message.match.you_fly && !message.match.you_ready)
            session_send(bot->session, &(Message){MSG_READY, .ready = {true}});
        merchant_receive(&bot->merchant, &message);
        if (bot->observe)
            bot->observe(bot->observer, &message);
    }
    if (merchant_request(&bot->merchant, &message)) {
        session_send(bot->session, &message);
        if (bot->observe)
            bot->observe(bot->observer, &message);
    }

    if (bot->spectator || !fighter_wants_look(&bot->fighter))
        return;
    const ViewState *view_state = session_view_state(bot->session);
    if (view_state)
        merchant_look(&bot->merchant, &bot->fighter, view_state);
}

void bot_update(Bot *bot, double now_s)
{
    if (now_s >= bot->due_s) {
        bot->due_s += bot->frame_s * (1 + floor((now_s - bot->due_s) / bot->frame_s));
        run_frame(bot, now_s);
    }
    if (bot->proxy)
        lossy_proxy_update(bot->proxy, now_s);
}

bool bot_ended(const Bot *bot)
{
    return session_state(bot->session) == SESSION_ENDED;
}

BotCounts bot_counts(const Bot *bot)
{
    SessionStats stats = session_stats(bot->session);
    LinkCounters link = session_counters(bot->session);
    return (BotCounts){{
        [COUNT_SNAPSHOTS] = stats.snapshots,
        [COUNT_BYTES_DOWN] = link.bytes_in,
        [COUNT_BYTES_UP] = link.bytes_out,
        [COUNT_SHOTS_IN_SIGHTS] = stats.shots_in_sights,
        [COUNT_SHOTS_CONFIRMED] = stats.shots_confirmed,
        [COUNT_KILLS] = bot->kills,
        [COUNT_DEALS] = bot->merchant.deals,
        [COUNT_DOCKINGS] = bot->merchant.dockings,
    }};
}
