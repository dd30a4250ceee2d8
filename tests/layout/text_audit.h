/* Watches the text that one frame draws, and reports any that overlaps other text or is cut off.
 *
 * The linker sends the client's calls to text_draw() and a few others through here (see the --wrap
 * options in tests/CMakeLists.txt), so the client has no hooks for this. */
#pragma once

#include <stdbool.h>

/* Text that people typed may be shortened with "…". It is recognised by having this in it. */
#define TYPED_MARK "WWW"

/* Starts a frame. Unless `painting`, text and fills leave the pixels alone, which is faster. */
void text_audit_begin(bool painting);

/* Prints each fault in the frame that it has not printed before, and returns how many there are. */
int text_audit_report(const char *where);

/* Whether a line that holds these words is in view. */
bool text_audit_shows(const char *words);
