/* The files that people edit, or are given by others. */
#include <stdlib.h>
#include <string.h>

#include "client/net/address_list.h"
#include "client/net/pins.h"
#include "client/profile/mutes.h"
#include "client/profile/profile.h"
#include "client/script/script.h"
#include "common/base/util.h"
#include "common/platform/options_file.h"
#include "common/rules/career/classic_save.h"
#include "server/host/job_file.h"
#include "server/host/settings_source.h"
#include "server/instance/acl_files.h"
#include "tests/fuzz/seed_traffic.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static void seed_file(SeedWriter *seeds, const char *path)
{
    seeds->size +=
        bytes_from_file(path, seeds->bytes + seeds->size, sizeof seeds->bytes - seeds->size);
    seed_end(seeds);
}

static bool run_classic_save(UNUSED void *fixture, Bytes input)
{
    ClassicSave save;
    if (classic_save_decode(&save, input.bytes, input.size, ""))
        return false;
    char notes[CLASSIC_NOTES_SIZE];
    Message message = {MSG_COMMANDER,
                       .commander = classic_save_import(&save, "Al", (MarketDraw){0}, notes)};
    const char *cause = "";
    assert_true(commander_valid(&message.commander, &cause));
    assert_true(message_encode(&message, (uint8_t[PAYLOAD_BYTES_MAX]){0}, PAYLOAD_BYTES_MAX) > 0);
    return true;
}

static void seed_classic_save(SeedWriter *seeds)
{
    seed_file(seeds, SOURCE_DIR "/tests/fixtures/veteran.c64");
    seed_bytes(seeds, (uint8_t[CLASSIC_BBC_SIZE]){0}, CLASSIC_BBC_SIZE);
    seed_end(seeds);
}

const FuzzTarget fuzz_classic_save = {
    .name = "classic_save", .write_seeds = seed_classic_save, .run = run_classic_save};

static bool run_script(void *folder, Bytes input)
{
    char path[PATH_SIZE];
    Error error;
    path_join(path, folder, "script", &error);
    bytes_to_file(input, path);
    Script *script = script_open(path, &error);
    cJSON *state = cJSON_Parse("{\"screen\":\"title\",\"on\":true,\"contacts\":[{\"x\":1.5}]}");
    int steps = 0;
    for (Step step; script && script_next(script, &step, &error) == SCRIPT_STEP; steps++)
        if (step.kind == STEP_UNTIL)
            script_matches(script_field(state, step.field), step.text);
    cJSON_Delete(state);
    script_close(script);
    return steps > 0;
}

static void seed_script(SeedWriter *seeds)
{
    const char text[] =
        "\xef\xbb\xbf# fly\r\ndown Left Shift\nup A\npress Return\ntype Lave\n"
        "wait 0.5\nuntil contacts.0.x 1.5 2\nuntil on true 1\nshot a.png\nstate\nquit";
    seed_bytes(seeds, text, strlen(text));
    seed_end(seeds);
}

const FuzzTarget fuzz_script = {"script", seed_script, run_script, fuzz_open_folder, free};

typedef enum {
    KEY,
    PINS,
    BANS,
    MUTES,
    ADDRESSES,
    SETTINGS,
    PREFERENCES,
    JOBS,
    FILE_KINDS
} FileKind;

/* As they are typed, pasted and kept: an address that was added can be found and removed. */
static bool run_addresses(Bytes input)
{
    char typed[ADDRESS_LIST_SIZE], list[ADDRESS_LIST_SIZE] = "example.org";
    snprintf(typed, sizeof typed, "%.*s", (int)input.size, (const char *)input.bytes);
    address_list_check(typed, &(Error){0});
    if (!address_list_add(list, typed))
        return false;
    assert_true(address_list_check(list, &(Error){0}));
    assert_true(address_list_remove(list, typed));
    return true;
}

/* The first byte says what kind of file the rest is. */
static bool run_files(void *folder, Bytes input)
{
    if (input.size == 0)
        return false;
    char path[PATH_SIZE];
    Error error;
    Bytes body = {input.bytes + 1, input.size - 1};
    const char *name = "mutes.json"; /* the one that is not told its name */
    path_join(path, folder, name, &error);
    bytes_to_file(body, path);
    switch ((FileKind)(input.bytes[0] % FILE_KINDS)) {
    case KEY:
        return identity_load_or_create(&(Identity){0}, path, &error);
    case PINS:
        return pins_find(path, "example.org", &(PublicKey){0}, &error) == PIN_FOUND;
    case BANS: {
        int count = 0;
        AclEntry *entries = acl_file_read(path, ACL_BANS, &count, &error);
        bool found = entries && count > 0;
        free(entries);
        return found;
    }
    case MUTES:
        return mutes_load(&(Mutes){0}, folder, &error);
    case ADDRESSES:
        return run_addresses(body);
    case JOBS: {
        HostJob jobs[HOST_JOBS_MAX];
        return job_file_read(path, jobs, &error);
    }
    case SETTINGS:
        return settings_load(&(Settings){0}, &(SettingsSource){.path = path}, NULL, &error);
    default: {
        PreferenceRows rows;
        OptionTable table = preferences_table(rows);
        OptionsReport report;
        bool read = options_read_file(&table, &(Preferences){0}, path, &report, &error);
        text_buffer_free(&report.warnings);
        return read && !report.mistake.text[0];
    }
    }
}

/* One seed for each option, because mutations have little effect on one long file. */
static void seed_options(SeedWriter *seeds, FileKind kind, const OptionTable *table)
{
    for (const Option *row = table->rows; row < table->rows + table->count; row++) {
        const char *dot = strchr(row->name, '.');
        const char *text =
            scratch_text("%c[%.*s]\n%s = %s\n", kind, (int)(dot - row->name), row->name, dot + 1,
                         row->by_default ? row->by_default : "A");
        seed_bytes(seeds, text, strlen(text));
        seed_end(seeds);
    }
}

static void seed_files(SeedWriter *seeds)
{
#define HEX "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"
    const char *const texts[FILE_KINDS] = {
        [KEY] = "witchspace-key 1\r\n" HEX "\n",
        [PINS] = "witchspace-servers 1\nexample.net:1 " HEX "\nexample.org:19840 " HEX "\n",
        [BANS] = "{\"version\":1,\"entries\":[{\"who\":\"192.0.2.1\",\"name\":\"Al\"}]}",
        [MUTES] = "{\"version\":1,\"names\":[\"Al\",\"\"]}",
        [ADDRESSES] = " <witchspace://Example.net:1/>.",
        [PREFERENCES] = "\xef\xbb\xbf[profile]\r\nname = \"A ; l\" # b\r\n",
        [JOBS] =
            "[job1]\nkind = haulage\ntitle = Tea\nfrom = Lave\nto = Diso\ngrade = 2\npay = 9\n",
        [SETTINGS] = "[server]\nmode = duel ; a\nallow = 192.0.2.1\nallow = " HEX "\nport=1\n"
                     "[universe]\nequipment = ecm iff\nsolo = true\n",
    };
    for (FileKind kind = 0; kind < FILE_KINDS; kind++) {
        seed_bytes(seeds, &(uint8_t){(uint8_t)kind}, 1);
        seed_bytes(seeds, texts[kind], strlen(texts[kind]));
        seed_end(seeds);
    }
    PreferenceRows rows;
    OptionTable preferences = preferences_table(rows);
    seed_options(seeds, PREFERENCES, &preferences);
    seed_options(seeds, SETTINGS, &settings_table);
}

const FuzzTarget fuzz_files = {"files", seed_files, run_files, fuzz_open_folder, free};
