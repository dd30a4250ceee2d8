#include "common/rules/galaxy/market.h"

#include <assert.h>

#include "common/base/rng.h"

typedef struct {
    const char *name, *unit;
    int base_price, slope, base_stock, mask, contraband;
} GoodSpec;

static const GoodSpec *good_spec(Good good)
{
    static const GoodSpec specs[GOOD_COUNT] = {
        [GOOD_FOOD] = {"Food", "t", 19, -2, 6, 1, 0},
        [GOOD_TEXTILES] = {"Textiles", "t", 20, -1, 10, 3, 0},
        [GOOD_RADIOACTIVES] = {"Radioactives", "t", 65, -3, 2, 7, 0},
        [GOOD_SLAVES] = {"Slaves", "t", 40, -5, 226, 31, 2},
        [GOOD_LIQUOR] = {"Liquor/Wines", "t", 83, -5, 251, 15, 0},
        [GOOD_LUXURIES] = {"Luxuries", "t", 196, 8, 54, 3, 0},
        [GOOD_NARCOTICS] = {"Narcotics", "t", 235, 29, 8, 120, 2},
        [GOOD_COMPUTERS] = {"Computers", "t", 154, 14, 56, 3, 0},
        [GOOD_MACHINERY] = {"Machinery", "t", 117, 6, 40, 7, 0},
        [GOOD_ALLOYS] = {"Alloys", "t", 78, 1, 17, 31, 0},
        [GOOD_FIREARMS] = {"Firearms", "t", 124, 13, 29, 7, 1},
        [GOOD_FURS] = {"Furs", "t", 176, -9, 220, 63, 0},
        [GOOD_MINERALS] = {"Minerals", "t", 32, -1, 53, 3, 0},
        [GOOD_GOLD] = {"Gold", "kg", 97, -1, 66, 7, 0},
        [GOOD_PLATINUM] = {"Platinum", "kg", 171, -2, 55, 31, 0},
        [GOOD_GEM_STONES] = {"Gem-Stones", "g", 45, -1, 250, 15, 0},
        [GOOD_ALIEN_ITEMS] = {"Alien Items", "t", 53, 15, 192, 7, 0},
    };
    assert(good < GOOD_COUNT);
    return &specs[good];
}

const char *good_name(Good good)
{
    return good_spec(good)->name;
}

const char *good_unit(Good good)
{
    return good_spec(good)->unit;
}

int good_contraband(Good good)
{
    return good_spec(good)->contraband;
}

MarketDraw market_at(uint64_t universe_seed, SystemId system, int64_t unix_time_s)
{
    uint32_t period = (uint32_t)(unix_time_s / MARKET_PERIOD_S);
    Rng rng = {universe_seed ^
               ((uint64_t)period << 16 | (uint64_t)system.galaxy << 8 | system.index)};
    return (MarketDraw){period, (uint8_t)rng_next(&rng)};
}

/* Original routine TT151. The 8-bit wrap is deliberate: it is why narcotics swing so wildly. */
int market_price(Good good, Economy economy, uint8_t byte)
{
    const GoodSpec *spec = good_spec(good);
    return 4 * (uint8_t)(spec->base_price + (byte & spec->mask) + (int)economy * spec->slope);
}

int market_shifted_price(int price, int percent)
{
    return (price * (100 + percent) + 50) / 100;
}

bool market_shift_valid(const MarketShift *shift)
{
    for (Good good = 0; good < GOOD_COUNT; good++)
        if (shift->sell_percent[good] < SHIFT_PERCENT_MIN ||
            shift->sell_percent[good] > shift->buy_percent[good] ||
            shift->buy_percent[good] > SHIFT_PERCENT_MAX)
            return false;
    return true;
}

/* Original routine GVL, which reads the sum as a signed byte. */
int market_stock(Good good, Economy economy, uint8_t byte)
{
    const GoodSpec *spec = good_spec(good);
    int sum = (uint8_t)(spec->base_stock + (byte & spec->mask) - (int)economy * spec->slope);
    return good == GOOD_ALIEN_ITEMS || sum >= 128 ? 0 : sum % 64;
}

int market_average_price(Good good, Economy economy)
{
    const int bytes = 256;
    int sum = 0;
    for (int byte = 0; byte < bytes; byte++)
        sum += market_price(good, economy, (uint8_t)byte);
    return (sum + bytes / 2) / bytes;
}
