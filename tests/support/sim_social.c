#include "tests/support/sim_social.h"

#include <stdio.h>
#include <string.h>

#include "tests/support/check.h"

static const double ANSWER_S = 0.4;

void sim_say(SimClient *client, Audience audience, const char *to, const char *text)
{
    Message message = {MSG_SAY, .say = {.audience = audience}};
    snprintf(message.say.to, sizeof message.say.to, "%s", to);
    snprintf(message.say.text, sizeof message.say.text, "%s", text);
    sim_send(client, &message);
    sim_run_seconds(client->sim, ANSWER_S);
}

const MsgChat *sim_heard(const SimClient *client, const char *text)
{
    for (int i = client->message_count - 1; i >= 0; i--) {
        const Message *message = &client->messages[i];
        if (message->type == MSG_CHAT && strcmp(message->chat.text, text) == 0)
            return &message->chat;
    }
    return NULL;
}

MsgWingNews sim_wing_order(SimClient *client, WingVerb verb, const char *name)
{
    Message message = {MSG_WING_ORDER, .wing_order = {.verb = verb, .fuel_tenths = UINT8_MAX}};
    snprintf(message.wing_order.name, sizeof message.wing_order.name, "%s", name);
    sim_send(client, &message);
    sim_run_seconds(client->sim, ANSWER_S);
    const Message *news = sim_last(client, MSG_WING_NEWS);
    return news ? news->wing_news : (MsgWingNews){.news = WING_NEWS_COUNT};
}

void sim_recruit(SimClient *inviter, SimClient *recruit)
{
    assert_int_equal(sim_wing_order(inviter, WING_INVITE, recruit->name).news,
                     WING_INVITATION_SENT);
    MsgWing invitation = sim_last(recruit, MSG_WING)->wing;
    assert_int_equal(sim_wing_order(recruit, WING_ACCEPT, invitation.inviter).news,
                     WING_YOU_JOINED);
}

void ship_place(Object *ship, const Pose *frame, Vec3 place)
{
    Pose pose = *frame;
    pose.position = frame_point_out(frame, place);
    ship->mover.pose = pose;
    ship->mover.motion.speed = 0;
}
