#include "common/rules/career/registration.h"

#include <ctype.h>
#include <stdio.h>

#include "common/rules/galaxy/layout.h"

enum { LETTERS = 26, SHIFT_TAPS = 184, SHIFT_FALLBACK = 165 };

static char letter(int byte)
{
    return (char)('A' + byte % LETTERS);
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

bool registration_equal(Registration a, Registration b)
{
    return a.letters[0] == b.letters[0] && a.letters[1] == b.letters[1] && a.number == b.number;
}

bool registration_valid(Registration registration)
{
    return is_capital(registration.letters[0]) && is_capital(registration.letters[1]) &&
           registration.number > 0;
}

Registration registration_draw(Rng *rng)
{
    char first = letter(rng_below(rng, LETTERS));
    char second = letter(rng_below(rng, LETTERS));
    return (Registration){{first, second}, (uint8_t)rng_between(rng, 1, UINT8_MAX)};
}

Registration registration_of_station(const StarSystem *system)
{
    char shape = system_station_type(system) == TYPE_DODO ? 'D' : 'C';
    return (Registration){{shape, (char)('1' + system->id.galaxy)}, system->id.index};
}

Registration registration_masked(Registration ship, bool pirate, Registration viewer)
{
    return pirate || registration_equal(ship, viewer) ? REGISTRATION_HIDDEN : ship;
}

void registration_print(Registration registration, char text[REGISTRATION_TEXT_SIZE])
{
    const char *letters = registration.letters;
    if (is_capital(letters[0]) && (is_capital(letters[1]) || isdigit((unsigned char)letters[1])))
        snprintf(text, REGISTRATION_TEXT_SIZE, "%c%c-%03d", letters[0], letters[1],
                 registration.number);
    else
        snprintf(text, REGISTRATION_TEXT_SIZE, "?\?-???"); /* the backslash breaks a trigraph */
}

bool registration_parse(const char *text, Registration *registration)
{
    if (!text[0] || !text[1] || text[2] != '-')
        return false;
    int number = 0;
    for (int i = 3; i < REGISTRATION_TEXT_SIZE - 1; i++) {
        if (!isdigit((unsigned char)text[i]))
            return false;
        number = number * 10 + text[i] - '0';
    }
    Registration read = {
        {(char)toupper((unsigned char)text[0]), (char)toupper((unsigned char)text[1])},
        (uint8_t)number};
    if (text[REGISTRATION_TEXT_SIZE - 1] || number > UINT8_MAX || !registration_valid(read))
        return false;
    *registration = read;
    return true;
}

RegistrationSequence registration_sequence_start(const StarSystem *system, uint8_t market_byte)
{
    uint8_t state = system->place.x ^ system->place.y ^ market_byte ^ system->id.galaxy;
    return (RegistrationSequence){state ? state : SHIFT_FALLBACK, system->id.galaxy, market_byte,
                                  system->place};
}

Registration registration_sequence_next(RegistrationSequence *registrations)
{
    registrations->state =
        (uint8_t)(registrations->state >> 1 ^ (registrations->state & 1 ? SHIFT_TAPS : 0));
    int mixed = registrations->state ^ registrations->galaxy;
    char first = letter(mixed ^ registrations->place.x ^ registrations->market_byte);
    char second = letter((uint8_t)((mixed ^ registrations->place.y) + registrations->market_byte));
    return (Registration){{first, second}, registrations->state};
}
