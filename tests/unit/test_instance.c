/* A whole server driven as a frame loop would drive it: no event loop, no socket, and made-up time.
 */
#include "server/instance/instance.h"

#include "client/net/link.h"
#include "common/platform/clock.h"
#include "proto/transport/local.h"
#include "server/host/settings.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { FRAME_NS = NS_PER_SECOND / 50, FRAMES_MAX = 30000 };

typedef struct {
    Settings settings;
    Instance *instance;
    Transport *listener;
    Link *link;
    uint64_t now_ns;
    int frames;
    InstanceState state;
    char commander[NAME_SIZE]; /* the name that the server last sent */
} Page;

static void open_page(Page *page, const char *folder, const Identity *identity, const char *name)
{
    *page = (Page){.settings = settings_default(), .listener = local_listen()};
    InstanceOptions options = {.folder = folder, .settings = &page->settings};
    page->instance = instance_open(&options, 0, &(Error){0});
    assert_non_null(page->instance);
    gateway_add_listener(page->instance->gateway, page->listener);
    page->link = link_open(
        &(LinkOptions){.address = "", .identity = identity, .name = name, .local = page->listener},
        0);
}

static void run_frame(Page *page)
{
    assert_true(page->frames++ < FRAMES_MAX);
    sleep_ms(1); /* the store has threads, which need real time */
    page->now_ns += FRAME_NS;
    link_update(page->link, (double)page->now_ns / NS_PER_SECOND);
    Message message;
    for (LinkPayload payload; link_receive(page->link, &payload);)
        if (payload.channel == CHANNEL_RELIABLE &&
            message_decode(&message, payload.bytes, payload.size) && message.type == MSG_COMMANDER)
            snprintf(page->commander, NAME_SIZE, "%s", message.commander.name);
    page->state = instance_update(page->instance, page->now_ns);
}

TEST(it_keeps_time_at_any_frame_rate_and_tells_its_player_when_it_stops)
{
    Page page;
    Identity identity = identity_generate();
    open_page(&page, scratch_folder(), &identity, "Jameson");
    while (!page.commander[0])
        run_frame(&page);
    Tick before = game_stats(page.instance->game).tick;
    for (int i = 0; i < NS_PER_SECOND / FRAME_NS; i++)
        run_frame(&page);
    assert_in_range(game_stats(page.instance->game).tick - before, TICKS_PER_SECOND - 1,
                    TICKS_PER_SECOND + 1);

    instance_stop(page.instance, page.now_ns);
    while (page.state != INSTANCE_STOPPED || link_state(page.link) != LINK_ENDED)
        run_frame(&page);
    assert_int_equal(link_refusal(page.link), REFUSAL_SHUTDOWN);
    link_close(page.link);
    instance_close(page.instance);
}

TEST(closing_it_with_a_player_connected_keeps_their_commander)
{
    const char *folder = scratch_folder(), *const names[] = {"Jameson", "Somebody else"};
    Identity identity = identity_generate();
    for (int i = 0; i < 2; i++) {
        Page page;
        open_page(&page, folder, &identity, names[i]);
        while (!page.commander[0])
            run_frame(&page);
        assert_string_equal(page.commander, "Jameson");
        instance_close(page.instance);
        link_close(page.link);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_time_at_any_frame_rate_and_tells_its_player_when_it_stops),
        cmocka_unit_test(closing_it_with_a_player_connected_keeps_their_commander),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
