/* A new file on Windows inherits its folder's permissions, whoever makes it. */
#include "common/platform/ownership.h"

#include "common/base/util.h"

FolderOwner folder_owner(const char *folder UNUSED)
{
    return (FolderOwner){.is_another_user = false};
}

bool folder_give_to_owner(const FolderOwner *owner UNUSED, Error *error UNUSED)
{
    return true;
}
