#include "common/rules/career/nickname.h"

#include <stdio.h>

enum { CHOICES = 16 };

static Nickname compose(const char *const titles[CHOICES], unsigned seed)
{
    static const char *const GIVEN[CHOICES] = {"Ondine", "Silas", "Petra", "Jubal", "Mab",  "Osric",
                                               "Tansy",  "Corvo", "Hetty", "Ansel", "Zora", "Dob",
                                               "Ilse",   "Rufus", "Nell",  "Kasim"};
    static const char *const FAMILY[CHOICES] = {
        "Skeat", "Varga", "Quill", "Drummond", "Okoro", "Pike", "Lazar",  "Thrupp",
        "Voss",  "Marl",  "Ketch", "Ibarra",   "Snell", "Rook", "Tallow", "Yun"};
    Nickname name;
    snprintf(name.text, sizeof name.text, "%s %s %s", titles[seed % CHOICES],
             GIVEN[seed / CHOICES % CHOICES], FAMILY[seed / CHOICES / CHOICES % CHOICES]);
    return name;
}

Nickname nickname_of_pirate(uint16_t seed)
{
    static const char *const TITLES[CHOICES] = {
        "Black", "Mad",  "Lucky", "Red",  "Gentle", "Old",  "Sly",  "Honest",
        "Iron",  "Grim", "Dandy", "Cold", "Tiny",   "Loud", "Sour", "Bad"};
    return compose(TITLES, seed);
}

Nickname nickname_of_civilian(uint16_t seed)
{
    static const char *const TITLES[CHOICES] = {
        "Dr",     "Judge", "Envoy", "Prof",   "Major", "Deacon", "Consul", "Chef",
        "Purser", "Nurse", "Mayor", "Cousin", "Poet",  "Bosun",  "Coach",  "Elder"};
    return compose(TITLES, seed);
}
