/* What each lesson puts in the sky, and how it can tell that the pupil has dealt with it. */
#pragma once

#include "proto/messages/training.h"
#include "server/snapshot/scene.h"

/* Clears the sky round `ship`, makes good its shields and missiles, and adds the drill's prop if it
 * has one. */
ObjectRef props_set(Object *ship, Drill drill);

typedef enum { PROP_WAITING, PROP_DEALT_WITH, PROP_SPOILT } PropVerdict;

/* `scene` is that of the tick just run. */
PropVerdict props_judge(const Object *ship, Drill drill, ObjectRef prop, const Scene *scene);
