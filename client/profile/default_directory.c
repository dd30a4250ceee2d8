#include "client/profile/default_directory.h"

const char *default_directory(void)
{
    return WITCHSPACE_DIRECTORY;
}
