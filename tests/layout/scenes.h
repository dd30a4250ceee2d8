/* The client's real screens with no window and no server, and states of the game to draw them in.
 * Each state is as crowded as it can be: the longest names, full lists and every message at
 * once. */
#pragma once

#include "client/screens/router.h"

enum { RIG_CONTACTS_MAX = 32 };

/* What the application would own. */
typedef struct {
    Router router;
    Profile profile;
    Connection connection;
    KeyLog keys;
    Joysticks sticks;
    Split split;
    ViewState view_state;
    Contact contacts[RIG_CONTACTS_MAX];
} Rig;

/* Not in any game. */
Rig *rig_create(Audio *audio);
void rig_destroy(Rig *rig);

/* As if the server had sent it. */
void rig_hear(Rig *rig, Message message);

/* Each of these takes a new rig to its state. */
void scene_title(Rig *rig);
void scene_connecting(Rig *rig);
void scene_refused(Rig *rig);
void scene_key_changed(Rig *rig);
void scene_docked(Rig *rig);
void scene_saved_game(Rig *rig);
void scene_moderating(Rig *rig);
void scene_job_board(Rig *rig);
void scene_job_held(Rig *rig);
void scene_hosting(Rig *rig);
void scene_briefing(Rig *rig);
void scene_tunnel(Rig *rig);
void scene_fight(Rig *rig);
void scene_docking(Rig *rig);
void scene_game_over(Rig *rig);
void scene_lesson(Rig *rig);
void scene_graduation(Rig *rig);
void scene_demo_opening(Rig *rig);
void scene_demo_entrance(Rig *rig);
void scene_demo_fight(Rig *rig);
void scene_demo_over(Rig *rig);
void scene_team_match(Rig *rig);
void scene_warm_up(Rig *rig);
void scene_wrecked(Rig *rig);
void scene_round_over(Rig *rig);
void scene_duel_setup(Rig *rig);
void scene_duel_over(Rig *rig);
void scene_convoy(Rig *rig);
void scene_invasion_over(Rig *rig);
void scene_sign_up(Rig *rig);
void scene_knockout(Rig *rig);
void scene_round_robin(Rig *rig);
void scene_split_setup(Rig *rig);
void scene_split_fight(Rig *rig);
void scene_spectating(Rig *rig);
void scene_replay(Rig *rig);
