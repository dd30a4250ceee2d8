#include "server/instance/recordings.h"

#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/recording_files.h"
#include "server/host/settings.h"
#include "server/instance/recording_disk.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { HOUR_S = 3600, YEAR_S = 365 * 24 * HOUR_S };

static void count_answer(void *count, UNUSED PilotId player, UNUSED const Message *message)
{
    ++*(int *)count;
}

/* 100 players ask at once, and all but `stayers` leave. Returns how many are answered in 5 s. */
static int answers_given(PilotId stayers)
{
    enum { PLAYERS = 100, TICKS = 5 * TICKS_PER_SECOND };
    int answers = 0;
    Settings settings = settings_default();
    RecordingsOptions options = {scratch_folder(), &settings, count_answer, &answers};
    Recordings *recordings = recordings_open(&options, &(Error){0});
    assert_non_null(recordings);
    RecordingStore store = recordings_store(recordings);
    for (PilotId id = 1; id <= PLAYERS; id++)
        store.lend(store.context, id, &(Message){.type = MSG_ASK_RECORDINGS});
    for (PilotId id = 1; id <= PLAYERS - stayers; id++)
        recordings_cancel_request(recordings, id);

    for (int tick = 0; tick < TICKS; tick++) {
        double now_s = (double)tick / TICKS_PER_SECOND;
        recordings_update(recordings, now_s);
        while (recordings_busy(recordings)) {
            sleep_ms(1);
            recordings_update(recordings, now_s);
        }
    }
    recordings_close(recordings);
    return answers;
}

TEST(those_who_ask_for_recordings_and_leave_hold_no_place_in_the_queue)
{
    assert_int_equal(answers_given(1), 1);
}

TEST(everybody_who_fetches_shares_64_kb_a_second)
{
    enum { BATCHES = 5 * 64 * 1024 / RECORDING_BATCH_BYTES };
    assert_in_range(answers_given(100), BATCHES, BATCHES + 2);
}

static RecordingDisk open_disk(int delay_s)
{
    RecordingDisk disk = {.delay_s = delay_s};
    snprintf(disk.folder, sizeof disk.folder, "%s", scratch_folder());
    return disk;
}

static void set_date(const RecordingDisk *disk, const char *name, int64_t from_now_s)
{
    assert_true(path_set_modified_time(scratch_text("%s/%s", disk->folder, name),
                                       unix_time_s() + from_now_s, &(Error){0}));
}

static void add_file(const RecordingDisk *disk, const char *name, int64_t from_now_s)
{
    scratch_write(disk->folder, name, "x");
    set_date(disk, name, from_now_s);
}

/* Starts a recording of one byte, and returns its name. */
static const char *begin(RecordingDisk *disk, int64_t keep_bytes)
{
    assert_true(recording_disk_begin(disk, unix_time_s(), "duel", keep_bytes, &(Error){0}));
    assert_true(recording_disk_write(disk, (const uint8_t *)"x", 1, &(Error){0}));
    return scratch_text("%s", disk->name);
}

static const char *listed(const RecordingDisk *disk)
{
    MsgRecordings list;
    recording_disk_list(disk, 0, &list);
    const char *names = "";
    for (int i = 0; i < list.count; i++)
        names = scratch_text("%s%s ", names, list.files[i].name);
    return names;
}

static size_t fetch(const RecordingDisk *disk, const char *name)
{
    MsgFetchRecording request = {0};
    snprintf(request.name, sizeof request.name, "%s", name);
    return recording_disk_read(disk, &request, (uint8_t[RECORDING_BATCH_BYTES]){0});
}

TEST(files_dated_in_the_future_are_deleted_before_a_new_recording_and_in_their_own_order)
{
    RecordingDisk disk = open_disk(0);
    add_file(&disk, "oldest.wsr", -YEAR_S);
    add_file(&disk, "older.wsr", HOUR_S);
    add_file(&disk, "old.wsr", YEAR_S);
    const char *first = begin(&disk, 3);
    recording_disk_end(&disk);
    assert_string_equal(listed(&disk), scratch_text("%s old.wsr older.wsr oldest.wsr ", first));
    begin(&disk, 2);
    assert_string_equal(listed(&disk), scratch_text("%s old.wsr ", first));
    recording_disk_close(&disk);
}

TEST(a_recording_stays_the_newest_if_the_clock_goes_back_while_it_is_written)
{
    RecordingDisk disk = open_disk(0);
    add_file(&disk, "old.wsr", -60);
    const char *name = begin(&disk, 9);
    set_date(&disk, "old.wsr", HOUR_S);
    recording_disk_end(&disk);
    begin(&disk, 1);
    assert_string_equal(listed(&disk), scratch_text("%s ", name));
    recording_disk_close(&disk);
}

TEST(only_the_spectators_delay_decides_when_a_recording_is_offered_whatever_its_date)
{
    RecordingDisk disk = open_disk(HOUR_S);
    add_file(&disk, "earlier.wsr", YEAR_S);
    assert_string_equal(listed(&disk), "earlier.wsr ");
    assert_int_equal(fetch(&disk, "earlier.wsr"), 1);

    const char *name = begin(&disk, 9);
    assert_int_equal(fetch(&disk, name), 0);
    recording_disk_end(&disk);
    set_date(&disk, name, -YEAR_S); /* as if the clock had jumped forward */
    assert_string_equal(listed(&disk), "earlier.wsr ");
    assert_int_equal(fetch(&disk, name), 0);
    disk.withheld[0].until_s -= HOUR_S;
    assert_int_equal(fetch(&disk, name), 1);
    recording_disk_close(&disk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_who_ask_for_recordings_and_leave_hold_no_place_in_the_queue),
        cmocka_unit_test(everybody_who_fetches_shares_64_kb_a_second),
        cmocka_unit_test(
            files_dated_in_the_future_are_deleted_before_a_new_recording_and_in_their_own_order),
        cmocka_unit_test(a_recording_stays_the_newest_if_the_clock_goes_back_while_it_is_written),
        cmocka_unit_test(
            only_the_spectators_delay_decides_when_a_recording_is_offered_whatever_its_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
