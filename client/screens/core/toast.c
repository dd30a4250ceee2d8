#include "client/screens/core/toast.h"

static const double SHOWN_S = 4;

void toast_show(Toast *toast, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    timed_text_vset(&toast->message, 0, format, arguments);
    va_end(arguments);
    toast->pending = true;
}

double toast_take(Toast *toast, double now_s)
{
    if (toast->taken)
        return 0;
    toast->taken = true;
    if (toast->pending)
        toast->message.since_s = now_s;
    toast->pending = false;
    return timed_text_opacity(&toast->message, now_s, SHOWN_S);
}
