/* What happens in public, for those outside the game who follow it. */
#pragma once

typedef enum {
    FEED_JOIN,
    FEED_CHAT,
    FEED_NEWS,
    FEED_RESULT,
    FEED_KIND_COUNT,
} FeedKind;
