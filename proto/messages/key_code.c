#include "proto/messages/key_code.h"

#include <stdio.h>
#include <string.h>

#define LOGIN_PREFIX "code:"

/* Crockford's base 32, which has no letters that look like digits. */
static const char ALPHABET[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
enum { SYMBOLS = sizeof ALPHABET - 1 };

KeyCode key_code_of(uint64_t random_bits)
{
    KeyCode code = {""};
    for (int i = 0; i < KEY_CODE_LENGTH; i++, random_bits /= SYMBOLS)
        code.text[i] = ALPHABET[random_bits % SYMBOLS];
    return code;
}

static char symbol_meant(char typed)
{
    int capital = typed >= 'a' && typed <= 'z' ? typed - 'a' + 'A' : typed;
    return (char)(capital == 'O' ? '0' : capital == 'I' || capital == 'L' ? '1' : capital);
}

bool key_code_parse(KeyCode *code, const char *typed)
{
    KeyCode read = {""};
    int length = 0;
    for (; *typed; typed++) {
        if (*typed == ' ' || *typed == '-')
            continue;
        if (length == KEY_CODE_LENGTH || !strchr(ALPHABET, symbol_meant(*typed)))
            return false;
        read.text[length++] = symbol_meant(*typed);
    }
    if (length == KEY_CODE_LENGTH)
        *code = read;
    return length == KEY_CODE_LENGTH;
}

const char *key_code_show(const KeyCode *code, char text[KEY_CODE_SHOWN_SIZE])
{
    const int half = KEY_CODE_LENGTH / 2;
    snprintf(text, KEY_CODE_SHOWN_SIZE, "%.*s-%s", half, code->text, code->text + half);
    return text;
}

const char *key_code_to_login(const KeyCode *code, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, LOGIN_PREFIX "%s", code->text);
    return name;
}

bool key_code_from_login(KeyCode *code, const char *name)
{
    return strncmp(name, LOGIN_PREFIX, strlen(LOGIN_PREFIX)) == 0 &&
           key_code_parse(code, name + strlen(LOGIN_PREFIX));
}
