/* A scenario scripts what happens to one pilot in an otherwise ordinary universe. Training is built
 * this way, so that the universe needs to know nothing about it. */
#pragma once

#include "server/core/mode.h"

struct Career;

typedef struct {
    /* Handles a pilot's requests of this type. To start scripting them, it points their
     * `scenario_state` at allocated memory, which the universe frees when they leave. */
    MessageType request_type;
    void (*request)(struct Career *career, const Message *message);

    /* Each is called once a tick for a pilot who has a `scenario_state`, in this order. */
    void (*before_spawn)(struct Career *career); /* before their ship is put into space */
    void (*before_tick)(struct Career *career);  /* their input is known; nothing has moved yet */
    void (*after_tick)(struct Career *career);   /* the scene has been published */
} UniverseScenario;
