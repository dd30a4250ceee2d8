/* Fills a data folder for the benchmarks of a real server: see populated_game.h. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/populated_game.h"

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: bench_populate FOLDER COMMANDERS SYSTEMS\n", stderr);
        return 2;
    }
    populate_store(argv[1], (int)strtol(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10));
    return EXIT_SUCCESS;
}
