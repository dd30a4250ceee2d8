#include "common/rules/career/media_image.h"

void media_file_set_name(MediaFile *file, const uint8_t *field, int length)
{
    int end = 0;
    for (int i = 0; i < length && field[i]; i++) {
        char letter = (char)(field[i] & 0x7F); /* the top bit is PETSCII's shift, or a DFS flag */
        file->name[i] = letter >= ' ' && letter <= '~' ? letter : '?';
        if (letter != ' ')
            end = i + 1;
    }
    file->name[end] = '\0';
}
