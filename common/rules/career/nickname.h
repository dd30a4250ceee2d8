/* The names of pirates and other characters. A name is made from a seed, so only the seed is stored
 * and sent. */
#pragma once

#include <stdint.h>

typedef struct {
    char text[24];
} Nickname;

/* Such as "Black Ondine Skeat". */
Nickname nickname_of_pirate(uint16_t seed);

/* Such as "Dr Ondine Skeat". */
Nickname nickname_of_civilian(uint16_t seed);
