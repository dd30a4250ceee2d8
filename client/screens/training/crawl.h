/* Text that recedes up the screen into the distance. It lies on a tilted plane in space, and each
 * letter is up to five strokes between the points of a small grid. */
#pragma once

#include "client/render/canvas.h"

enum { CRAWL_COLUMNS = 21 };

/* `text` is lines of capitals, figures and . , - : ! ' with a newline after each. `age_s` is the
 * time since the first came over the bottom edge. */
void crawl_draw(const Canvas *canvas, const char *text, double age_s, Colour colour);

/* Until its last line has been read, and is fading away. */
double crawl_seconds(const char *text);
