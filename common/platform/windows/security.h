/* Who owns things on Windows. A function that returns an int returns a libuv error code. */
#pragma once

#include <stdbool.h>
#include <uv.h>

/* Lets only this user, and the system itself, open an object or anything later made inside it. The
 * handle needs the WRITE_DAC right. */
int security_keep_private(HANDLE object);

bool security_is_our_process(DWORD process_id);
