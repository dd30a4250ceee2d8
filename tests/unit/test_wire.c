#include "tests/support/check.h"

#include <math.h>
#include <string.h>

#include "common/base/rng.h"
#include "common/base/text.h"
#include "common/base/util.h"
#include "proto/codec/wire.h"

enum { ITEMS_MAX = 3000, ROOM_BYTES = 40000 };

typedef struct {
    int64_t wide;
    bool flag;
    char text[8];
    uint8_t blob[300];
    size_t blob_size;
    int count;
    struct {
        int16_t a;
        uint8_t b;
    } items[ITEMS_MAX];
} Sample;

static void describe_sample(Wire *w, void *value)
{
    Sample *sample = value;
    WIRE_INT(w, sample->wide, INT64_MIN, INT64_MAX);
    wire_bool(w, &sample->flag);
    wire_text(w, sample->text, sizeof sample->text);
    wire_blob(w, sample->blob, &sample->blob_size, sizeof sample->blob);
    WIRE_LIST(w, sample->count, ITEMS_MAX);
    for (int i = 0; i < sample->count; i++) {
        wire_begin(w);
        WIRE_INT(w, sample->items[i].a, -1000, 1000);
        WIRE_INT(w, sample->items[i].b, 1, 200);
        wire_end(w);
    }
    wire_end(w);
}

static void draw_sample(Sample *sample, Rng *rng, int count)
{
    memset(sample, 0, sizeof *sample);
    sample->wide = (int64_t)rng_next(rng) >> rng_below(rng, 64);
    sample->flag = rng_chance(rng, 128);
    memcpy(sample->text, "Lavé ok", (size_t)rng_below(rng, 4));
    sample->blob_size = (size_t)rng_between(rng, 0, sizeof sample->blob);
    for (size_t i = 0; i < sample->blob_size; i++)
        sample->blob[i] = (uint8_t)rng_next(rng);
    sample->count = count;
    for (int i = 0; i < count; i++) {
        sample->items[i].a = (int16_t)rng_between(rng, -1000, 1000);
        sample->items[i].b = (uint8_t)rng_between(rng, 1, 200);
    }
}

TEST(messages_survive_the_trip_and_need_every_byte)
{
    Rng rng = {1};
    Sample sent, heard;
    uint8_t bytes[ROOM_BYTES];
    for (int i = 0; i < 300; i++) {
        draw_sample(&sent, &rng, i == 0 ? ITEMS_MAX : rng_below(&rng, 40));
        size_t size = wire_encode(describe_sample, &sent, bytes, sizeof bytes);
        memset(&heard, 0, sizeof heard);
        assert_true(wire_decode(describe_sample, &heard, bytes, size));
        assert_memory_equal(&sent, &heard, sizeof sent);
        size_t less = (size_t)rng_below(&rng, (int)size);
        assert_false(wire_decode(describe_sample, &heard, bytes, less));
        assert_false(wire_decode(describe_sample, &heard, bytes, size + 1));
        assert_int_equal(wire_encode(describe_sample, &sent, bytes, size), size);
        assert_int_equal(wire_encode(describe_sample, &sent, bytes, less), 0);
    }
}

TEST(whatever_decodes_after_damage_is_in_range)
{
    Rng rng = {2};
    Sample sample;
    uint8_t bytes[1000];
    int accepted = 0;
    for (int i = 0; i < 20000; i++) {
        draw_sample(&sample, &rng, rng_below(&rng, 20));
        sample.blob_size %= 8;
        size_t size = wire_encode(describe_sample, &sample, bytes, sizeof bytes);
        bytes[rng_below(&rng, (int)size)] = (uint8_t)rng_next(&rng);
        if (wire_decode(describe_sample, &sample, bytes, size)) {
            accepted++;
            assert_true(wire_encode(describe_sample, &sample, bytes, sizeof bytes) > 0);
        }
    }
    assert_in_range(accepted, 1000, 19000);
}

#define DECODES(literal) \
    wire_decode(describe_sample, &sample, (const uint8_t *)(literal), sizeof(literal) - 1)
#define HEAD "\x95\x01\xc3"

TEST(hostile_sizes_and_bad_fields_are_refused)
{
    Sample sample;
    assert_true(DECODES(HEAD "\xa1z\xc4\0\x91\x92\xff\x01"));
    assert_int_equal(sample.items[0].a, -1);
    assert_false(DECODES("\xdd\xff\xff\xff\xff"));
    assert_false(DECODES(HEAD "\xdb\xff\xff\xff\xff\xc4\0\x90"));
    assert_false(DECODES(HEAD "\xa1z\xc4\0\x91\x92\xff\x00"));     /* out of range */
    assert_false(DECODES(HEAD "\xa1z\xc4\0\x91\x93\xff\x01\x01")); /* a field too many */
    assert_false(DECODES(HEAD "\xa1z\xc4\0\x91\x91\xff"));         /* or too few */
    assert_false(DECODES("\x95\xca\0\0\0\0\xc3\xa1z\xc4\0\x90"));  /* no field is a float */
    assert_false(DECODES(HEAD "\xa1\x1b\xc4\0\x90"));
    assert_false(DECODES(HEAD "\xa1\0\xc4\0\x90"));
    assert_false(DECODES(HEAD "\xa1\xff\xc4\0\x90"));
    assert_false(DECODES(HEAD "\xa8stuvwxyz\xc4\0\x90")); /* no room for the terminator */
    uint8_t deep[1000] = {0};
    memset(deep, 0x91, sizeof deep - 1);
    assert_false(wire_decode(describe_sample, &sample, deep, sizeof deep));
}

TEST(our_own_bad_values_are_not_sent)
{
    uint8_t bytes[100];
    assert_int_equal(wire_encode(describe_sample, &(Sample){.count = 1}, bytes, 100), 0);
    assert_int_equal(wire_encode(describe_sample, &(Sample){.text = "a\nb"}, bytes, 100), 0);
}

TEST(names_that_look_alike_fold_alike)
{
    const char *typed[] = {"Zoé Jameson", "  ZOE\u0301   jameson\t", "Zoe\u200e\u0301\u00a0Jameson",
                           "\uff3aoé \u3164 Jame\u00adson\r\n"};
    for (int i = 0; i < COUNT_OF(typed); i++) {
        char name[NAME_SIZE], folded[FOLDED_NAME_SIZE];
        assert_true(name_clean(typed[i], name));
        assert_string_equal(name, i == 1 ? "ZOÉ jameson" : "Zoé Jameson");
        name_fold(name, folded);
        assert_string_equal(folded, "zoé jameson");
    }
}

TEST(empty_long_and_broken_names_are_refused)
{
    const char *typed[] = {"", "  ", "\u200b\u2800", "seventeen letters", "caf\xe9"};
    char name[NAME_SIZE];
    for (int i = 0; i < COUNT_OF(typed); i++)
        assert_false(name_clean(typed[i], name));
    assert_true(name_clean("éééééééééééééééé", name));
}

TEST(any_bytes_can_be_made_plain)
{
    char out[16];
    assert_string_equal(text_make_plain("a\x1b[2J\n\xff\xc2\x9bé", out, sizeof out), "a?[2J???é");
    assert_string_equal(text_make_plain("aéé", out, 5), "aé");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_survive_the_trip_and_need_every_byte),
        cmocka_unit_test(whatever_decodes_after_damage_is_in_range),
        cmocka_unit_test(hostile_sizes_and_bad_fields_are_refused),
        cmocka_unit_test(our_own_bad_values_are_not_sent),
        cmocka_unit_test(names_that_look_alike_fold_alike),
        cmocka_unit_test(empty_long_and_broken_names_are_refused),
        cmocka_unit_test(any_bytes_can_be_made_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
