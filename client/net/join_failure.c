#include "client/net/join_failure.h"

Refusal join_failure_explain(const Dialer *dialer, const Invitation *invitation, Error *explanation)
{
    const ServerAddress *address = invitation_main_address(invitation);
    bool any_found = false;
    const Attempt *attempt;
    for (int i = 0; (attempt = dialer_attempt(dialer, i)); i++) {
        any_found |= attempt->state != ATTEMPT_NO_SUCH_HOST;
        if (attempt->state == ATTEMPT_REFUSED) {
            error_set(explanation, "%s", refusal_message(attempt->refusal));
            return attempt->refusal;
        }
    }
    if (!dialer_attempt(dialer, 0)) {
        error_set(explanation, "UDP cannot reach an IPv6 address, an https:// address or a relay. "
                               "Leave out --transport udp.");
        return REFUSAL_BAD_ADDRESS;
    }
    if (!any_found) {
        error_set(explanation,
                  "Cannot find a host called \"%s\". Check the spelling, and your connection.",
                  address->host);
        return REFUSAL_BAD_ADDRESS;
    }
    char text[SERVER_ADDRESS_TEXT_SIZE];
    error_set(explanation, "No answer from %s. %s", server_address_to_text(address, text),
              refusal_message(REFUSAL_NO_ANSWER));
    return REFUSAL_NO_ANSWER;
}
