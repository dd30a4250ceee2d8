#include "tests/support/sim_community.h"

#include <stdio.h>
#include <string.h>

#include "server/modes/universe/galaxy_events.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/travel.h"
#include "tests/support/check.h"

Sim *sim_community_universe(void)
{
    Sim *sim = sim_career_quiet_universe();
    sim->settings.community.events = true;
    sim_run(sim, 1);
    return sim;
}

uint32_t sim_start_event(Sim *sim, GalaxyEventKind kind, SystemId system, int pilots)
{
    Universe *universe = sim_universe(sim);
    assert_true(save_queue_flush(universe));
    uint32_t id = galaxy_events_start(universe, kind, system, pilots);
    assert_true(save_queue_flush(universe));
    assert_true(system_id_equal(sim_event(sim, id)->system, system));
    return id;
}

const GalaxyEvent *sim_event(const Sim *sim, uint32_t id)
{
    const EventRow *row = shared_cache_event(&sim_universe(sim)->shared, id);
    assert_non_null(row);
    return &row->event;
}

void sim_dock_at(SimClient *client, SystemId system)
{
    Career *career = sim_career_of(client);
    career->pilot.commander.system = system;
    travel_dock(career);
}

PostResult sim_post(SimClient *client, const char *to, const char *text, Parcel parcel)
{
    Message message = {MSG_POST, .post.parcel = parcel};
    snprintf(message.post.to, sizeof message.post.to, "%s", to);
    snprintf(message.post.text, sizeof message.post.text, "%s", text);
    int answers = sim_count(client, MSG_POST_ANSWER);
    sim_send(client, &message);
    sim_run_seconds(client->sim, 2);
    assert_int_equal(sim_count(client, MSG_POST_ANSWER), answers + 1);
    return sim_last(client, MSG_POST_ANSWER)->post_answer.result;
}

const Headline *sim_headline(const SimClient *client, const char *words)
{
    for (int i = client->message_count - 1; i >= 0; i--) {
        const Message *message = &client->messages[i];
        if (message->type == MSG_HEADLINE && strstr(message->headline.text, words))
            return &message->headline;
    }
    return NULL;
}
