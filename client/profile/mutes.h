/* The pilots whom the player has muted, on every server. The list is kept in the profile's folder.
 */
#pragma once

#include "common/base/error.h"
#include "common/base/name.h"
#include "proto/messages/message.h"

enum { MUTES_MAX = 32 };

/* The empty name stands for every scrambled commander. */
typedef struct {
    char names[MUTES_MAX][NAME_SIZE];
    int count;
} Mutes;

bool mutes_contain(const Mutes *mutes, const char *name);

/* Mutes or unmutes a name. When the list is full, the oldest name is dropped. */
void mutes_toggle(Mutes *mutes, const char *name);

/* Returns false if the message comes from a muted pilot and should be dropped. In a wing update, it
 * clears an invitation from a muted pilot. */
bool mutes_filter(const Mutes *mutes, Message *message);

/* With no file, nobody is muted. */
bool mutes_load(Mutes *mutes, const char *folder, Error *error);

/* Refuses to replace a file that cannot be loaded. */
bool mutes_save(const Mutes *mutes, const char *folder, Error *error);
