#include "server/core/shared_state.h"

#include <stdlib.h>

void shared_batch_free_answers(SharedBatch *batch)
{
    for (int i = 0; i < batch->inbox_count; i++) {
        InboxRead *inbox = &batch->inboxes[i];
        free(inbox->due);
        free(inbox->mailbox);
        inbox->due = inbox->mailbox = NULL;
        inbox->due_count = inbox->mailbox_count = 0;
    }
    SharedUpdate *update = &batch->update;
    free(update->markets);
    free(update->events);
    free(update->contributions);
    free(update->headlines);
    free(update->letters);
    *update = (SharedUpdate){.since = update->since};
}
