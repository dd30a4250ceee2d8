/* Readers for the images of discs and tapes that emulators use. Each finds the files that are small
 * enough to be a commander. What it finds in bytes of any other kind is rubbish. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MEDIA_NAME_SIZE = 17, MEDIA_FILE_BYTES_MAX = 258 };

typedef struct {
    char name[MEDIA_NAME_SIZE];          /* printable ASCII */
    uint8_t bytes[MEDIA_FILE_BYTES_MAX]; /* a Commodore file starts with its load address */
    size_t size;
    bool damaged; /* not all of the bytes could be read */
} MediaFile;

typedef struct {
    void (*take)(void *context, const MediaFile *file);
    void *context;
} MediaVisitor;

/* Returns whether the bytes look like an image of its kind. */
typedef bool MediaReader(const uint8_t *image, size_t size, MediaVisitor visitor);

/* Acorn DFS discs. An .ssd holds each side whole, and a .dsd has their tracks in turn. */
MediaReader ssd_image_read, dsd_image_read;

/* A Commodore 1541 disc. */
MediaReader d64_image_read;

/* A Commodore tape, as the pulses that the KERNAL records. Turbo loaders' files are skipped. */
MediaReader tap_image_read;

/* Names a file from a field of ASCII or PETSCII, which is padded with spaces. */
void media_file_set_name(MediaFile *file, const uint8_t *field, int length);
