/* Threads that stay at hand, for many short loops in a row. mosaic_parallel_for would take longer to start its own. */
#pragma once

#include "base/task.h"

typedef struct MosaicTeam MosaicTeam;

/* The caller is one of the task's threads, and the only one to use the team. */
MosaicTeam *mosaic_team_new(const MosaicTask *task);
void mosaic_team_free(MosaicTeam *team);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MosaicTeam, mosaic_team_free)

/* For the indices from `start` to before `end`. */
typedef void (*MosaicTeamBody)(int start, int end, gpointer data);

/* Covers 0 … count − 1 in portions of at most `portion`. Once the task is cancelled it leaves the rest undone, and
 * returns FALSE. */
gboolean mosaic_team_run(MosaicTeam *team, int count, int portion, MosaicTeamBody body, gpointer data, GError **error);
