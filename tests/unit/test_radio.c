/* The client's radio: wording, the one pending call, the log and mutes. */
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

#include "client/profile/mutes.h"
#include "client/state/server_state.h"
#include "tests/support/scratch.h"

static const Registration AB_123 = {{'A', 'B'}, 123};

static void call(ServerState *told, RadioCode code, double now_s)
{
    StarSystem lave = system_at(SYSTEM_LAVE);
    RadioCall made = {registration_of_station(&lave), AB_123, code};
    server_state_apply(told, &(Message){MSG_RADIO_CALL, .radio_call = made}, now_s);
}

static void chat(ServerState *told, MsgChat said)
{
    server_state_apply(told, &(Message){MSG_CHAT, .chat = said}, 0);
}

static const char *newest(const ServerState *told)
{
    return radio_log_line(&told->radio, 0)->line.text;
}

TEST(a_call_names_both_ends_and_every_code_has_words_of_its_own)
{
    static ServerState told;
    TimedText lines[RADIO_CODE_COUNT];
    for (RadioCode code = 0; code < RADIO_CODE_COUNT; code++) {
        call(&told, code, 0);
        lines[code] = told.radio.call;
        assert_null(strstr(lines[code].text, "null"));
        for (RadioCode earlier = 0; earlier < code; earlier++)
            assert_string_not_equal(lines[earlier].text, lines[code].text);
    }
    assert_string_equal(lines[RADIO_DOCK_OR_LEAVE].text, "C1-007:AB-123, DOCK OR LEAVE");
}

TEST(the_newest_call_waits_for_a_space_view_and_beeps_only_on_arrival)
{
    static ServerState told;
    call(&told, RADIO_TRADER, 1);
    call(&told, RADIO_DOCK_OR_LEAVE, 2);
    assert_true(told.radio.beep);
    told.radio.beep = false;

    assert_near(radio_show_call(&told.radio, 60), 1, 0);
    assert_contains(told.radio.call.text, "DOCK OR LEAVE");
    assert_true(radio_show_call(&told.radio, 66.6) > 0);
    assert_near(radio_show_call(&told.radio, 66.7), 0, 0);
    assert_false(told.radio.beep);
}

TEST(travel_and_death_discard_the_call)
{
    static ServerState told;
    const Message ends[] = {{MSG_TRAVEL, .travel = {TRAVEL_HYPERSPACE}},
                            {MSG_KILL, .kill = {.you_died = true}}};
    for (int i = 0; i < 2; i++) {
        call(&told, RADIO_PIRATE, 1);
        server_state_apply(&told, &ends[i], 1);
        assert_near(radio_show_call(&told.radio, 1), 0, 0);
    }
    call(&told, RADIO_PIRATE, 1);
    server_state_apply(&told, &(Message){MSG_KILL, .kill = {.you_killed = true}}, 1);
    assert_near(radio_show_call(&told.radio, 1), 1, 0);
}

TEST(speakers_are_shown_as_far_as_they_are_known)
{
    static ServerState told;
    server_state_apply(&told, &(Message){MSG_WELCOME, .welcome = {.mode = MODE_UNIVERSE}}, 0);
    chat(&told, (MsgChat){.name = "Ann", .registration = AB_123, .text = "100%s %n"});
    assert_string_equal(newest(&told), "[System] AB-123 Ann: 100%s %n");
    chat(&told, (MsgChat){.audience = AUDIENCE_EVERYONE, .text = "Boo"});
    assert_string_equal(newest(&told), "[Everyone] ?\?-???: Boo");
    chat(&told, (MsgChat){AUDIENCE_ONE, .name = "Me", .to = "Ann", .text = "Hi", .own = true});
    assert_string_equal(newest(&told), "[To Ann] Hi");
}

TEST(a_muted_pilot_is_unheard_and_cannot_invite)
{
    Mutes mutes = {0};
    Message talk = {MSG_CHAT, .chat = {.name = "Bore", .text = "Hello"}};
    Message news = {MSG_WING_NEWS, .wing_news = {WING_INVITED_BY, "Bore", 0}};
    Message wing = {MSG_WING, .wing = {.invited = true, .inviter = "Bore"}};
    mutes_toggle(&mutes, "Bore");
    assert_false(mutes_filter(&mutes, &talk));
    assert_false(mutes_filter(&mutes, &news));
    assert_true(mutes_filter(&mutes, &wing));
    assert_false(wing.wing.invited);
    Message post = {MSG_LETTER, .letter = {{.from = "Bore", .text = "Hello"}, .is_new = true}};
    assert_true(mutes_filter(&mutes, &post));
    assert_false(post.letter.is_new || post.letter.letter.text[0]);

    mutes_toggle(&mutes, "Bore");
    assert_true(mutes_filter(&mutes, &talk));
    assert_true(mutes_filter(&mutes, &news));
}

TEST(the_log_keeps_its_newest_lines)
{
    static ServerState told;
    for (int i = 0; i < RADIO_LOG_LINES + 7; i++)
        radio_add_entry(&told.radio, RADIO_ENTRY_NEWS, 0, "%d", i);
    assert_int_equal(radio_log_count(&told.radio), RADIO_LOG_LINES);
    assert_string_equal(radio_log_line(&told.radio, RADIO_LOG_LINES - 1)->line.text, "7");
}

TEST(all_wing_news_has_words)
{
    static ServerState told;
    for (WingNews news = 0; news < WING_NEWS_COUNT; news++) {
        server_state_apply(&told, &(Message){MSG_WING_NEWS, .wing_news = {news, "Ann", 0}}, 0);
        assert_null(strstr(newest(&told), "null"));
    }
    server_state_apply(&told,
                       &(Message){MSG_WING_NEWS, .wing_news = {WING_FUEL_RECEIVED, "Ann", 7}}, 0);
    assert_string_equal(newest(&told), "Ann has passed you fuel: 0.7 LY.");
}

TEST(mutes_outlast_the_program_and_a_damaged_list_is_named)
{
    const char *folder = scratch_folder();
    Mutes mutes, loaded;
    Error error;
    assert_true(mutes_load(&mutes, folder, &error));
    assert_int_equal(mutes.count, 0);
    mutes_toggle(&mutes, "Zoë \"#1\"");
    mutes_toggle(&mutes, "");
    assert_true(mutes_save(&mutes, folder, &error));
    assert_true(mutes_load(&loaded, folder, &error));
    assert_int_equal(loaded.count, 2);
    assert_true(mutes_contain(&loaded, "Zoë \"#1\"") && mutes_contain(&loaded, ""));

    scratch_write(folder, "mutes.json", "{\"version\": 1, \"na");
    assert_false(mutes_load(&loaded, folder, &error));
    assert_non_null(strstr(error.text, "mutes.json"));

    const char *newer = "{\"version\": 2}", *path = scratch_write(folder, "mutes.json", newer);
    assert_false(mutes_save(&mutes, folder, &error));
    assert_string_equal(scratch_read(path), newer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_names_both_ends_and_every_code_has_words_of_its_own),
        cmocka_unit_test(the_newest_call_waits_for_a_space_view_and_beeps_only_on_arrival),
        cmocka_unit_test(travel_and_death_discard_the_call),
        cmocka_unit_test(speakers_are_shown_as_far_as_they_are_known),
        cmocka_unit_test(a_muted_pilot_is_unheard_and_cannot_invite),
        cmocka_unit_test(the_log_keeps_its_newest_lines),
        cmocka_unit_test(all_wing_news_has_words),
        cmocka_unit_test(mutes_outlast_the_program_and_a_damaged_list_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
