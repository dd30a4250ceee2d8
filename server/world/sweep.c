#include "server/world/sweep.h"

#include "common/rules/flight/laser.h"

static const double WIDEST_TARGET = UINT8_MAX;

/* Little changes from one tick to the next, so an insertion sort takes about one pass. */
void sweep_sort(Bubble *bubble)
{
    SweepEntry *sweep = bubble->sweep;
    bubble->sweep_count = 0;
    for (int i = 0; i < bubble->slot_count; i++) {
        SweepEntry entry = sweep[i];
        const Object *object = bubble->objects[entry.slot];
        entry.at.x = INFINITY;
        if (object_present(object)) {
            entry.at = frame_point_in(&bubble->anchor, object_position(object));
            bubble->sweep_count++;
        }
        int place = i;
        for (; place > 0 && sweep[place - 1].at.x > entry.at.x; place--)
            sweep[place] = sweep[place - 1];
        sweep[place] = entry;
    }
}

/* The index of the first entry whose x is at least `x`. */
static int first_from(const Bubble *bubble, double x)
{
    int low = 0, high = bubble->sweep_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (bubble->sweep[middle].at.x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Ray sweep_ray(const Bubble *bubble, const Pose *window)
{
    Ray ray = {.bubble = bubble,
               .from = frame_point_in(&bubble->anchor, window->position),
               .direction = frame_direction_in(&bubble->anchor, window->nose)};
    ray.across = pose_facing(ray.from, ray.direction, (Vec3){1, 0, 0}).side;
    double tip_x = ray.from.x + ray.direction.x * LASER_RANGE;
    ray.next = first_from(bubble, fmin(ray.from.x, tip_x) - WIDEST_TARGET);
    ray.end = first_from(bubble, fmax(ray.from.x, tip_x) + WIDEST_TARGET);
    return ray;
}

Object *ray_next(Ray *ray)
{
    const Bubble *bubble = ray->bubble;
    const Vec3 from = ray->from, direction = ray->direction;
    const double y = ray->across.y, z = ray->across.z, middle = from.y * y + from.z * z;
    for (int i = ray->next; i < ray->end; i++) {
        /* Nearly all of a crowd is off to one side, which takes two products to find out. */
        const Vec3 *at = &bubble->sweep[i].at;
        if (__builtin_expect(fabs(at->y * y + at->z * z - middle) > WIDEST_TARGET, true))
            continue;
        Vec3 gap = vec_sub(*at, from);
        double ahead = vec_dot(gap, direction);
        if (vec_dot(gap, gap) - ahead * ahead > WIDEST_TARGET * WIDEST_TARGET)
            continue;
        Object *object = bubble->objects[bubble->sweep[i].slot];
        if (object_present(object)) {
            ray->next = i + 1;
            return object;
        }
    }
    return NULL;
}
