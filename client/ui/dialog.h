/* Ready-made panels. While a screen shows one, it should call no other widget. */
#pragma once

#include "client/ui/ui.h"

typedef enum { ANSWER_NOT_YET, ANSWER_YES, ANSWER_NO } Answer;

/* A question. "No" is selected at first, and Back means no. */
Answer ui_confirm(Ui *ui, const char *title, const char *question, const char *yes, const char *no);

/* Something to read. True once it is dismissed. */
bool ui_alert(Ui *ui, const char *title, const char *text);

/* A row of moving dots, for something that goes on while the screen can still be used. */
void ui_progress(Ui *ui);

/* A sign that something is under way. ui_waiting can be cancelled, and is then true. */
void ui_busy(Ui *ui, const char *title, const char *text);
bool ui_waiting(Ui *ui, const char *title, const char *text);
