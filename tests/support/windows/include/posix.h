/* The POSIX calls with which unit tests set their scenes. The Windows build includes this before
 * every test file. A test that reaches a call with no counterpart on Windows is skipped from there.
 */
#pragma once

#include <direct.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int posix_skip(void);

#define mkdir(path, mode) _mkdir(path)
#define setenv(name, value, replace) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")

#define geteuid() posix_skip()
#define mkfifo(path, mode) posix_skip()
#define seteuid(user) ((void)(user), posix_skip())
#define symlink(target, path) ((void)(target), (void)(path), posix_skip())

#define tell posix_tell /* which MinGW declares, and tests use as a name */

#define SIGXFSZ SIGTERM
typedef int uid_t;
typedef long suseconds_t;

struct mallinfo2 {
    size_t uordblks, hblkhd; /* their sum is the heap in use */
};
struct mallinfo2 mallinfo2(void);
