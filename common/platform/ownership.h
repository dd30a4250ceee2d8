/* Lets root work in another user's folder without leaving files that they cannot open. */
#pragma once

#include "common/platform/files.h"

typedef struct {
    bool is_another_user; /* and this process is root; otherwise there is nothing to do */
    uint32_t user, group;
    char top[PATH_SIZE]; /* the folder, or the outermost of its parents that is yet to be made */
} FolderOwner;

/* Call this before the work. A folder that does not exist yet will belong to the owner of its
 * nearest parent that does. */
FolderOwner folder_owner(const char *folder);

/* Call this after the work, even if it failed. Gives the owner all that is root's in the folder. */
bool folder_give_to_owner(const FolderOwner *owner, Error *error);
