/* Seeded randomness. Whoever needs it is handed a generator, so every run can be repeated. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/vec.h"

/* Any state is a good seed: `Rng rng = {seed};` */
typedef struct {
    uint64_t state;
} Rng;

uint64_t rng_next(Rng *rng);

/* 0 to limit - 1. */
int rng_below(Rng *rng, int limit);

/* `low` to `high`, both included. */
int rng_between(Rng *rng, int low, int high);

/* The classic rules give their odds out of 256. */
bool rng_chance(Rng *rng, int in_256);

/* At least `low` and below `high`. */
double rng_real(Rng *rng, double low, double high);

/* A unit vector, every direction as likely as any other. */
Vec3 rng_direction(Rng *rng);
