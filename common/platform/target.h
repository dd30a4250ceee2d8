/* What the program is being built for. Test it with `if`, so that both branches are always
 * compiled.
 */
#pragma once

#ifdef __EMSCRIPTEN__
enum { IN_BROWSER = 1 };
#else
enum { IN_BROWSER = 0 };
#endif
