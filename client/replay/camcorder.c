#include "client/replay/camcorder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "client/replay/blend.h"
#include "common/util.h"

bool camcorder_start(Camcorder *camcorder, const char *folder, Problem *problem)
{
    camcorder->file =
        recording_file_create(folder, "my-view", camcorder->name, sizeof camcorder->name, problem);
    if (!camcorder->file)
        return false;
    camcorder->still = allocate(1, sizeof(Still));
    camcorder->next_still = 0;
    tape_start(&camcorder->tape, (Tick)camcorder->ticks);
    return true;
}

static void store(Camcorder *camcorder)
{
    Tape *tape = &camcorder->tape;
    if (fwrite(tape->bytes, 1, tape->size, camcorder->file) != tape->size ||
        fflush(camcorder->file) != 0) {
        camcorder->failed = true;
        problem_set(&camcorder->problem, "The recording has stopped: %s", strerror(errno));
    }
    tape->size = 0;
}

void camcorder_stop(Camcorder *camcorder)
{
    if (!camcorder->file)
        return;
    store(camcorder);
    fclose(camcorder->file);
    free(camcorder->still);
    camcorder->file = NULL;
    camcorder->still = NULL;
    camcorder->tape.rolling = false;
}

void camcorder_free(Camcorder *camcorder)
{
    camcorder_stop(camcorder);
    tape_free(&camcorder->tape);
}

void camcorder_hear(Camcorder *camcorder, const Message *message)
{
    tape_add_message(&camcorder->tape, (Tick)camcorder->ticks, message);
}

void camcorder_see(Camcorder *camcorder, const Sky *sky, double elapsed_s)
{
    if (!sky || !sky->aboard)
        return;
    camcorder->ticks += elapsed_s * TICKS_PER_SECOND;
    Tick tick = (Tick)camcorder->ticks;
    if (!camcorder->file || tick < camcorder->next_still)
        return;
    camcorder->next_still = tick + TICKS_PER_STILL;
    still_from_sky(camcorder->still, sky);
    tape_add_still(&camcorder->tape, tick, camcorder->still);
    store(camcorder);
    if (camcorder->failed)
        camcorder_stop(camcorder);
}
