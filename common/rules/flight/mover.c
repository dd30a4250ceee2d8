#include "common/rules/flight/mover.h"

Handling helm_handling(Helm helm)
{
    return helm < HULL_COUNT ? hull_spec(helm)->handling : HANDLING_CLASSIC;
}

void mover_step(Mover *mover, Tick tick)
{
    if (mover->helm == HELM_UNPILOTED) {
        flight_step_unpiloted(&mover->pose, &mover->motion, tick);
        return;
    }
    Handling handling = helm_handling(mover->helm);
    flight_step_piloted(&mover->pose, &mover->motion, &handling, &mover->input);
}
