/* The illustrations on a career's pages. Each fills a box, and draws nothing if it is too small. */
#pragma once

#include "client/ui/ui.h"
#include "common/rules/career/commander.h"

/* A system's planet against the stars, in a frame. */
void picture_of_planet(const Ui *ui, Rect box, const StarSystem *system);

/* The same, with the station turning in front of it. */
void picture_of_station(const Ui *ui, Rect box, const StarSystem *system);

/* The hold as a deck with a square for each tonne, and a crate on each that is used. */
void picture_of_hold(const Ui *ui, Rect box, const Commander *commander);

/* The launch tunnel from inside, with the slot at its far end. */
void picture_of_launch_bay(const Ui *ui, Rect box, const StarSystem *system);

/* An envelope, with the system's planet for a stamp. */
void picture_of_letter(const Ui *ui, Rect box, const StarSystem *system);

/* The ratings as a staircase, with the commander's ship on the step that they have reached. */
void picture_of_ratings(const Ui *ui, Rect box, const Commander *commander);
