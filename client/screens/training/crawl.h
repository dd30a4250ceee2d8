/* Text that recedes up the screen into the distance. It lies on a tilted plane in space, and each
 * letter is up to five strokes between the points of a small grid. */
#pragma once

#include "client/render/canvas.h"

enum { CRAWL_COLUMNS = 21 };

/* `text` may hold capitals, digits and . , - : ! ' and each line ends with a newline. `age_s` is
 * the time since the first line crossed the bottom edge. */
void crawl_draw(const Canvas *canvas, const char *text, double age_s, Colour colour);

/* How long the crawl lasts, until its last line is fading away. */
double crawl_seconds(const char *text);
