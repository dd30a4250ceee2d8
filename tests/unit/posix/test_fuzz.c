/* Every fuzz target, without the fuzzer: its own corpus, as seeded and then damaged, and the inputs
 * that once found a fault. */
#include "tests/support/check.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/rng.h"
#include "common/base/util.h"
#include "tests/fuzz/target.h"
#include "tests/support/scratch.h"

enum { DAMAGED_COPIES = 2 };

typedef struct {
    const FuzzTarget *target;
    void *fixture;
    Rng rng;
    int understood;
} Trial;

/* From the heap and of its exact size, so that a sanitizer sees any read beyond it. */
static bool run_copy(Trial *trial, Bytes input, bool damaged)
{
    uint8_t *copy = memcpy(allocate(input.size, 1), input.bytes, input.size);
    if (damaged) {
        int at = rng_below(&trial->rng, (int)input.size);
        copy[at] ^= (uint8_t)(1 << rng_below(&trial->rng, 8));
    }
    bool understood = trial->target->run(trial->fixture, (Bytes){copy, input.size});
    free(copy);
    return understood;
}

static void try_seed(void *context, Bytes input)
{
    Trial *trial = context;
    trial->understood += run_copy(trial, input, false);
    for (int i = 0; i < (trial->target == &fuzz_client ? 0 : DAMAGED_COPIES); i++)
        run_copy(trial, input, true);
}

static void replay_corpus(void **state)
{
    const FuzzTarget *target = *state;
    Trial trial = {.target = target, .fixture = target->open ? target->open() : NULL, .rng = {1}};
    target->write_seeds(&(SeedWriter){.take = try_seed, .context = &trial});
    glob_t found = {0};
    glob(scratch_text(SOURCE_DIR "/tests/fuzz/found/%s/*", target->name), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        uint8_t bytes[FUZZ_INPUT_BYTES_MAX];
        size_t size = bytes_from_file(found.gl_pathv[i], bytes, sizeof bytes);
        run_copy(&trial, (Bytes){bytes, size}, false);
    }
    globfree(&found);
    if (target->close)
        target->close(trial.fixture);
    assert_true(trial.understood > 0);
}

int main(void)
{
#define X(name) {#name, replay_corpus, NULL, NULL, (void *)&fuzz_##name},
    const struct CMUnitTest tests[] = {FUZZ_TARGETS(X)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
