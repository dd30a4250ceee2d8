#include "client/screens/career/chart_map.h"

#include <math.h>

#include "common/base/util.h"

static const double GALAXY_STEPS = 256, MARGIN_STEPS = 3;

/* When stepping in a direction, distance to the side counts this many times more than distance
 * ahead. */
static const double SIDEWAYS_COST = 10;

static ChartMap centred_on(Rect box, double x, double y, double scale)
{
    return (ChartMap){
        box,
        {box.x + box.width / 2.0 - x * scale, box.y + box.height / 2.0 - y * scale / 2},
        scale};
}

ChartMap chart_map_of_galaxy(Rect box)
{
    double scale = fmin(box.width / (GALAXY_STEPS + 2 * MARGIN_STEPS),
                        box.height / (GALAXY_STEPS / 2 + 2 * MARGIN_STEPS));
    return centred_on(box, GALAXY_STEPS / 2, GALAXY_STEPS / 2, scale);
}

/* Keeps a view that shows `reach` steps on each side of `centre` inside the galaxy. */
static double keep_inside(double centre, double reach)
{
    double slack = fmax(GALAXY_STEPS / 2 + 2 * MARGIN_STEPS - reach, 0);
    return clamp(centre, GALAXY_STEPS / 2 - slack, GALAXY_STEPS / 2 + slack);
}

ChartMap chart_map_zoomed(Rect box, double zoom, Point centre)
{
    ChartMap whole = chart_map_of_galaxy(box);
    double scale = whole.scale * zoom;
    if (zoom <= 1)
        return whole;
    return centred_on(box, keep_inside(centre.x, box.width / scale / 2),
                      keep_inside(centre.y, box.height / scale), scale);
}

ChartMap chart_map_around(Rect box, ChartPoint centre, int reach_tenths)
{
    double steps = (double)reach_tenths / TENTHS_PER_STEP + MARGIN_STEPS / 2;
    return centred_on(box, centre.x, centre.y, fmin(box.width, box.height) / (2 * steps));
}

Point chart_map_point(const ChartMap *map, ChartPoint place)
{
    return (Point){map->origin.x + place.x * map->scale, map->origin.y + place.y * map->scale / 2};
}

double chart_map_pixels(const ChartMap *map, int distance_tenths)
{
    return (double)distance_tenths / TENTHS_PER_STEP * map->scale;
}

bool chart_map_shows(const ChartMap *map, ChartPoint place)
{
    Point at = chart_map_point(map, place);
    Rect box = map->box;
    double margin = map->scale; /* so that no sun is cut by the edge */
    return at.x >= box.x + margin && at.x < box.x + box.width - margin && at.y >= box.y + margin &&
           at.y < box.y + box.height - margin;
}

int chart_map_pick(const ChartMap *map, const Galaxy *galaxy, Point pixel)
{
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        Point at = chart_map_point(map, galaxy->systems[i].place);
        double distance = hypot(at.x - pixel.x, at.y - pixel.y);
        if (distance < least && chart_map_shows(map, galaxy->systems[i].place)) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

int chart_map_step(const ChartMap *map, const Galaxy *galaxy, int from, int right, int down)
{
    Point start = chart_map_point(map, galaxy->systems[from].place);
    if (!chart_map_shows(map, galaxy->systems[from].place))
        start = (Point){map->box.x + map->box.width / 2.0, map->box.y + map->box.height / 2.0};
    int next = from;
    double least = INFINITY;
    for (int i = 0; i < GALAXY_SYSTEMS; i++) {
        Point at = chart_map_point(map, galaxy->systems[i].place);
        double x = at.x - start.x, y = at.y - start.y;
        double along = x * right + y * down;
        double across = fabs(x * down - y * right);
        double cost = hypot(x, y) * (across > along ? SIDEWAYS_COST : 1);
        if (along > 0 && cost < least && chart_map_shows(map, galaxy->systems[i].place)) {
            next = i;
            least = cost;
        }
    }
    return next;
}
