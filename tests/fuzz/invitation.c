/* Invitations and addresses, as they are pasted. */
#include "tests/support/check.h"

#include <string.h>

#include "common/base/util.h"
#include "proto/link/invitation.h"
#include "tests/fuzz/target.h"

#define KEY "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"

/* Whatever is accepted must be written as a link to the same game. */
static bool run_invitation(UNUSED void *fixture, Bytes input)
{
    char text[FUZZ_INPUT_BYTES_MAX + 1] = "";
    if (input.size > 0 && input.size < sizeof text)
        memcpy(text, input.bytes, input.size);
    Invitation first, second;
    Error error;
    if (!invitation_parse(&first, text, &error))
        return false;
    assert_true(invitation_parse(&second, invitation_to_text(&first, text), &error));
    assert_true(
        server_address_equal(invitation_main_address(&first), invitation_main_address(&second)));
    assert_true(first.has_key == second.has_key && public_key_equal(&first.key, &second.key));
    invitation_relay_path(&first, text);
    return true;
}

static void seed_invitation(SeedWriter *seeds)
{
    const char *links[] = {
        "<witchspace://Lave.test : 19840/>.",
        "https://[2001:db8::1]/play?name=A#key=" KEY ",at=%5B::1%5D:2,directory=a.test,later=1",
        "http://a.test:19841/play#key=" KEY ",relay=a.test,at=10.0.0.2",
    };
    for (int i = 0; i < COUNT_OF(links); i++) {
        seed_bytes(seeds, links[i], strlen(links[i]));
        seed_end(seeds);
    }
}

const FuzzTarget fuzz_invitation = {
    .name = "invitation", .write_seeds = seed_invitation, .run = run_invitation};
