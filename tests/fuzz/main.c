/* witchspace-fuzz: libFuzzer's way into the targets. Its first argument is --NAME, which libFuzzer
 * ignores, and its second is the corpus folder, into which the target seeds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/target.h"
#include "tests/support/scratch.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Global because libFuzzer passes no context. */
static const FuzzTarget *target;
static void *fixture;

typedef struct {
    const char *folder;
    int count;
} Corpus;

static void add_to_corpus(void *context, Bytes input)
{
    Corpus *corpus = context;
    bytes_to_file(input, scratch_text("%s/seed-%d", corpus->folder, corpus->count++));
}

static void close_fixture(void)
{
    target->close(fixture);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    char **words = *argv;
    target = *argc > 2 && strncmp(words[1], "--", 2) == 0 ? fuzz_target_named(words[1] + 2) : NULL;
    if (!target) {
#define X(name) " " #name
        fputs("usage: witchspace-fuzz --TARGET FOLDER [LIBFUZZER ARGS]\n", stderr);
        puts(FUZZ_TARGETS(X));
#undef X
        exit(2);
    }
    setenv("CMOCKA_TEST_ABORT", "1", true); /* so that libFuzzer keeps the input */
    target->write_seeds(&(SeedWriter){.take = add_to_corpus, .context = &(Corpus){words[2], 0}});
    if (target->open) {
        fixture = target->open();
        atexit(close_fixture);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    target->run(fixture, (Bytes){bytes, size});
    return 0;
}
