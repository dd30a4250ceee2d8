/* Something gained or lost in flight. The server sends the facts, and the client turns them into
 * text. */
#pragma once

#include <stdint.h>

typedef enum {
    NEWS_BOUNTY,           /* tenths: this pilot's share */
    NEWS_PRAISE,           /* the kill points passed a multiple of 256 */
    NEWS_SCOOPED,          /* what: a Good */
    NEWS_JETTISONED,       /* what: a Good */
    NEWS_CARGO_BROKEN,     /* what: a Good */
    NEWS_EQUIPMENT_BROKEN, /* what: an Equipment */
    NEWS_INSURANCE,        /* tenths: what a death cost */
    NEWS_COUNT,
} NewsKind;

typedef struct {
    NewsKind kind;
    uint8_t what;
    int64_t tenths;
} News;
