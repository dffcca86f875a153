/* Scripted input, for a run with no player. */
#ifndef REPLAY_H
#define REPLAY_H

#include "chat.h"

/* Performs one of the actions that main.c lists. Returns false if `action` is malformed. */
bool replay_action(chat *window, const char *action);

#endif
