/* A prop is the object that a tutorial lesson spawns. These functions place it, and decide whether
 * the pilot has dealt with it. */
#pragma once

#include "proto/messages/training.h"
#include "server/snapshot/scene.h"

/* Removes everything around `ship`, restores its shields and missiles, and spawns the drill's prop
 * if it has one. */
ObjectRef props_set(Object *ship, Drill drill);

typedef enum { PROP_WAITING, PROP_DEALT_WITH, PROP_SPOILT } PropVerdict;

/* `scene` is that of the tick just run. */
PropVerdict props_judge(const Object *ship, Drill drill, ObjectRef prop, const Scene *scene);
