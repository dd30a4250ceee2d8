/* A link's two channels. Each carries one kind of delivery, in both directions. */
#pragma once

typedef enum {
    CHANNEL_RELIABLE,   /* every payload, once, in order */
    CHANNEL_UNRELIABLE, /* at most once, and never after a newer one */
    CHANNEL_COUNT,
} Channel;
