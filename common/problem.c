#include "common/problem.h"

#include <ctype.h>
#include <stdio.h>

void problem_set_list(Problem *problem, const char *format, va_list arguments)
{
    Problem worded;
    vsnprintf(worded.text, sizeof worded.text, format, arguments);
    for (char *c = worded.text; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    *problem = worded;
}

bool problem_set(Problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    problem_set_list(problem, format, arguments);
    va_end(arguments);
    return false;
}
