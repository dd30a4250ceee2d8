#include "common/platform/windows/security.h"

#include <sddl.h>
#include <stdio.h>

enum { DESCRIPTOR_TEXT_SIZE = 256 };

typedef union {
    TOKEN_USER token;
    char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
} User;

static bool find_user(HANDLE process, User *user)
{
    HANDLE token;
    if (!OpenProcessToken(process, TOKEN_QUERY, &token))
        return false;
    bool found = GetTokenInformation(token, TokenUser, user, sizeof *user, &(DWORD){0});
    CloseHandle(token);
    return found;
}

int security_keep_private(HANDLE object)
{
    User user;
    char *name = NULL, text[DESCRIPTOR_TEXT_SIZE];
    PSECURITY_DESCRIPTOR descriptor = NULL;
    bool done =
        find_user(GetCurrentProcess(), &user) && ConvertSidToStringSidA(user.token.User.Sid, &name);
    if (done) {
        /* P: inherit nothing. Allow (A) full access (FA), to contents too (OICI). */
        snprintf(text, sizeof text, "D:P(A;OICI;FA;;;%s)(A;OICI;FA;;;SY)", name);
        done = ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1,
                                                                    &descriptor, NULL) &&
               SetKernelObjectSecurity(object, DACL_SECURITY_INFORMATION, descriptor);
    }
    int code = done ? 0 : uv_translate_sys_error((int)GetLastError());
    LocalFree(descriptor);
    LocalFree(name);
    return code;
}

bool security_is_our_process(DWORD process_id)
{
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, false, process_id);
    if (!process)
        return false;
    User ours, theirs;
    bool same = find_user(GetCurrentProcess(), &ours) && find_user(process, &theirs) &&
                EqualSid(ours.token.User.Sid, theirs.token.User.Sid);
    CloseHandle(process);
    return same;
}
