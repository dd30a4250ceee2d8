/* What the web page does for a program that runs in it. The JavaScript in client/browser/page/
 * implements each js_NAME as `imports.NAME`, and the build reads the names from this file.
 * Nothing here waits. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks a function that the page calls. */
#define EXPORTED __attribute__((used))

/* The time spent in frames so far, which is the nearest that a page has to processor time. */
double js_busy_ms(void);

/* Sockets (sockets.js). Each carries whole messages, and is known by a number that is never 0. */

typedef enum { JS_SOCKET_CONNECTING, JS_SOCKET_OPEN, JS_SOCKET_CLOSED } JsSocketState;

/* Returns 0 if the browser forbids that address. */
int js_socket_open(const char *url, const char *protocol);
JsSocketState js_socket_state(int socket);
size_t js_socket_queued_bytes(int socket);

/* Returns the next message's size, or -1 if there is none. One that is too long is not copied. */
int js_socket_receive(int socket, uint8_t *bytes, size_t capacity);
void js_socket_send(int socket, const uint8_t *bytes, size_t size);
void js_socket_close(int socket);

/* The client's one child, which is the local server in a worker (child.js). */

enum { JS_CHILD_RUNNING = -1, JS_CHILD_ENDED = -2 };

void js_child_start(const char *const *arguments);

/* Returns the line's ChildStream, or one of the values above if there is no line. */
int js_child_read_line(char *line, size_t size);

/* Returns a socket, whose other end the child gets from js_parent_accept(). */
int js_child_connect(void);
void js_child_stop(void);

/* The child's side (server-worker.js). */

/* Returns 0 if no socket is waiting. */
int js_parent_accept(void);
bool js_parent_wants_stop(void);
void js_parent_tell(const char *line);

/* The canvas (display.js). Sizes are in pixels, and a pixel's bytes are red, green, blue, 255. */

int js_display_width(void);
int js_display_height(void);
void js_display_present(const uint32_t *pixels, int width, int height);
void js_display_set_full_screen(bool on);

/* Gives the keyboard to a text field, or takes the mouse for steering (input.js). */
void js_input_suit_screen(bool typing, bool steering);

/* Where an input method should show its choices, as shares of the canvas. */
void js_input_place_field(double across, double down);

/* Files (files.js). */

/* The path of the file that the player picks is typed into the game. */
void js_file_pick(void);

/* Moves the file to the player's downloads. */
void js_file_download(const char *path);

/* The first call starts to fetch one of the site's fonts into JS_FONT_FOLDER. Returns false once
 * that has failed. */
bool js_font_fetch(const char *name);
#define JS_FONT_FOLDER "/fonts"

/* window.witchspace (script.js). */

bool js_script_next(char *line, size_t size);

/* `failure` is "" if the step succeeded. */
void js_script_finished(const char *failure);
void js_script_take_state(const char *json);
