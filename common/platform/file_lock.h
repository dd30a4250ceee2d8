/* An exclusive lock between processes. The system releases it if its holder dies. */
#pragma once

#include "common/base/error.h"

typedef struct FileLock FileLock;

typedef enum { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED } LockResult;

/* Makes the file if need be, and does not wait. Sets `*lock` to null unless it is taken. On
 * LOCK_FAILED the error is the system's reason alone, for the caller to put in context. */
LockResult file_lock_take(const char *path, FileLock **lock, Error *error);

/* Takes null too. */
void file_lock_release(FileLock *lock);
