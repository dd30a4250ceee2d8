/* Properties of the real messages, discovery packets and input reports. */
#include "tests/support/check.h"

#include <msgpack.h>
#include <string.h>

#include "common/base/util.h"
#include "proto/codec/limits.h"
#include "proto/discovery/discovery_packet.h"
#include "proto/messages/message.h"
#include "proto/snapshot/input_packet.h"

enum { CHANGES = 2000, FIELDS_MAX = 256 };

typedef struct {
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size;
} Encoded;

/* Decodes and encodes again. False if the bytes are refused. */
typedef bool Recode(const Encoded *in, Encoded *out);

static bool recode_message(const Encoded *in, Encoded *out)
{
    Message message;
    if (!message_decode(&message, in->bytes, in->size))
        return false;
    out->size = message_encode(&message, out->bytes, sizeof out->bytes);
    return true;
}

static bool recode_discovery_packet(const Encoded *in, Encoded *out)
{
    DiscoveryPacket packet;
    if (!discovery_packet_decode(&packet, in->bytes, in->size))
        return false;
    out->size = discovery_packet_encode(&packet, out->bytes, sizeof out->bytes);
    return true;
}

/* Lists an array's elements, and then theirs. Returns how many. */
static int list_fields(msgpack_object *root, msgpack_object *fields[FIELDS_MAX])
{
    int count = 1;
    fields[0] = root;
    for (int i = 0; i < count; i++) {
        const msgpack_object *field = fields[i];
        for (uint32_t k = 0; field->type == MSGPACK_OBJECT_ARRAY && k < field->via.array.size;
             k++) {
            assert_true(count < FIELDS_MAX);
            fields[count++] = &field->via.array.ptr[k];
        }
    }
    return count;
}

/* Numbers are drawn from the edges of every width, where a field that is too narrow would show. */
static void change_field(msgpack_object *field, Rng *rng)
{
    if (field->type == MSGPACK_OBJECT_BOOLEAN) {
        field->via.boolean ^= true;
    } else if (field->type == MSGPACK_OBJECT_STR) {
        field->via.str = (msgpack_object_str){(uint32_t)rng_below(rng, 6), "a.wsr"};
    } else if (field->type != MSGPACK_OBJECT_ARRAY && field->type != MSGPACK_OBJECT_BIN) {
        int64_t number = INT64_C(1) << rng_below(rng, 36);
        number -= rng_below(rng, 2);
        field->via.i64 = rng_chance(rng, 32) ? -number : number;
        field->type =
            field->via.i64 < 0 ? MSGPACK_OBJECT_NEGATIVE_INTEGER : MSGPACK_OBJECT_POSITIVE_INTEGER;
    }
}

static int append(void *context, const char *bytes, size_t size)
{
    Encoded *out = context;
    assert_true(out->size + size <= sizeof out->bytes);
    if (size > 0) /* an empty string has no bytes to point to */
        memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
    return 0;
}

/* Any one field but the first, which says what kind of thing it is. */
static Encoded with_a_change(const Encoded *in, Rng *rng)
{
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    assert_int_equal(msgpack_unpack_next(&unpacked, (const char *)in->bytes, in->size, NULL),
                     MSGPACK_UNPACK_SUCCESS);
    msgpack_object *fields[FIELDS_MAX];
    int count = list_fields(&unpacked.data, fields);
    if (count > 2)
        change_field(fields[rng_between(rng, 2, count - 1)], rng);
    Encoded out = {0};
    msgpack_pack_object(&(msgpack_packer){&out, append}, unpacked.data);
    msgpack_unpacked_destroy(&unpacked);
    return out;
}

/* A random walk through the values that the decoder takes. */
static void check_nothing_is_lost(Encoded valid, Recode *recode, Rng *rng)
{
    int taken = 0;
    for (int i = 0; i < CHANGES; i++) {
        Encoded changed = with_a_change(&valid, rng);
        if (!recode(&changed, &valid))
            continue;
        taken++;
        assert_int_equal(valid.size, changed.size);
        assert_memory_equal(valid.bytes, changed.bytes, changed.size);
    }
    assert_true(taken > 0);
}

/* All zeros will do, unless it is invalid or leaves a list empty. */
static Message sample_message(MessageType type)
{
    const Message samples[] = {
        {MSG_NOTICE, .notice = {NOTICE_COLLISION}},
        {MSG_SCORES, .scores = {.row_count = 1, .rows[0].place = 1}},
        {MSG_RULES, .rules.house.deals = DEAL_RULES_DEFAULT},
        {MSG_COMMANDER_LIST, .commander_list.row_count = 2},
        {MSG_GALAXY_EVENT, .galaxy_event.event = {.id = 1, .target_points = 100}},
        {MSG_IDENTIFIED, .identified.type = TYPE_VIPER},
        {MSG_WING, .wing.mate_count = 2},
        {MSG_DUEL, .duel.best_of = 1},
        {MSG_WATCH_LIST, .watch_list.row_count = 2},
        {MSG_SECOND_SHIP, .second_ship = {.handling = HANDLING_CLASSIC, .cockpit.tank_tenths = 1}},
        {MSG_RECORDINGS, .recordings = {1, {{"a.wsr", 0}}}},
        {MSG_RECORDING_PART, .recording_part.name = "a.wsr"},
        {MSG_FETCH_RECORDING, .fetch_recording.name = "a.wsr"},
    };
    for (int i = 0; i < COUNT_OF(samples); i++)
        if (samples[i].type == type)
            return samples[i];
    return (Message){.type = type};
}

TEST(every_message_keeps_each_value_that_it_takes)
{
    static const MessageType types[] = {
#define X(number, NAME, member, Type) MSG_##NAME,
        MESSAGES(X)
#undef X
    };
    Rng rng = {1};
    for (int i = 0; i < COUNT_OF(types); i++) {
        Message sample = sample_message(types[i]);
        Encoded encoded;
        encoded.size = message_encode(&sample, encoded.bytes, sizeof encoded.bytes);
        if (encoded.size == 0)
            fail_msg("message %d needs a valid sample", types[i]);
        check_nothing_is_lost(encoded, recode_message, &rng);
    }
}

TEST(every_discovery_packet_keeps_each_value_that_it_takes)
{
    Rng rng = {2};
    for (DiscoveryKind kind = 0; kind < DISCOVERY_KINDS; kind++) {
        DiscoveryPacket sample = {kind, .address.port = 1, .port = 1, .listing_count = 1,
                                  .listings[0].address.port = 1};
        Encoded encoded;
        encoded.size = discovery_packet_encode(&sample, encoded.bytes, sizeof encoded.bytes);
        check_nothing_is_lost(encoded, recode_discovery_packet, &rng);
    }
}

static InputChange any_change(Rng *rng)
{
    InputChange change = {.age = (uint8_t)rng_next(rng)};
    Input *input = &change.input;
    input->held = (uint16_t)rng_below(rng, 2 * HELD_NO_RECENTRE);
    if (rng_chance(rng, 128))
        input->pressed = (uint16_t)rng_below(rng, 2 * PRESS_FOLLOW_LEADER);
    input->view = (View)rng_below(rng, VIEW_COUNT);
    if (input->held & HELD_STICK) {
        input->roll_axis = (int8_t)rng_between(rng, -AXIS_MAX, AXIS_MAX);
        input->pitch_axis = (int8_t)rng_between(rng, -AXIS_MAX, AXIS_MAX);
    }
    return change;
}

static InputPacket any_input_packet(Rng *rng)
{
    InputPacket report = {.number = (uint8_t)rng_next(rng)};
    report.ack.newest = (uint16_t)rng_next(rng);
    report.ack.missed = (uint8_t)rng_next(rng);
    report.through = (uint16_t)rng_next(rng);
    report.who = rng_chance(rng, 128) ? SLOT_NONE : (Slot)rng_below(rng, SLOT_COUNT);
    report.change_count = rng_between(rng, 0, INPUT_CHANGES_MAX);
    for (int i = 0; i < report.change_count; i++)
        report.changes[i] = any_change(rng);
    return report;
}

TEST(any_report_arrives_exactly_and_needs_every_byte)
{
    Rng rng = {3};
    for (int i = 0; i < 2000; i++) {
        const InputPacket sent = any_input_packet(&rng);
        InputPacket copy = sent, heard = {0}; /* encoding writes back what it has written */
        uint8_t bytes[PAYLOAD_BYTES_MAX];
        size_t size = input_packet_encode(&copy, bytes, sizeof bytes);
        assert_true(input_packet_decode(&heard, bytes, size));
        assert_true(heard.number == sent.number && heard.ack.newest == sent.ack.newest &&
                    heard.ack.missed == sent.ack.missed && heard.through == sent.through &&
                    heard.who == sent.who);
        assert_int_equal(heard.change_count, sent.change_count);
        for (int k = 0; k < sent.change_count; k++) {
            assert_int_equal(heard.changes[k].age, sent.changes[k].age);
            assert_true(input_equal(&heard.changes[k].input, &sent.changes[k].input));
        }
        assert_false(input_packet_decode(&heard, bytes, (size_t)rng_below(&rng, (int)size)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_keeps_each_value_that_it_takes),
        cmocka_unit_test(every_discovery_packet_keeps_each_value_that_it_takes),
        cmocka_unit_test(any_report_arrives_exactly_and_needs_every_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
