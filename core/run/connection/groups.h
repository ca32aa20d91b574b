/* Each worker leads a process group, which holds whatever its plugin starts. A group is stopped,
 * continued and ended as one, and its CPU time counts as ours. */
#ifndef RUN_CONNECTION_GROUPS_H
#define RUN_CONNECTION_GROUPS_H

#include <stdbool.h>
#include <sys/types.h>

enum { MAX_WORKERS = 64, MOST_SPARES_IN_ALL = 16 };

struct lifeline;

/* Forks the leader of a new group, which has none of our signal handlers, and from then on stops
 * and goes on with the supervisor, as for Ctrl-Z. A launcher has no lifeline, and passes NULL. */
pid_t group_start(struct lifeline *lifeline);
/* A launcher's ranks are not in its group, so they tell their CPU time themselves. */
void group_count_cpu(pid_t leader, double seconds);

void group_set_running(pid_t leader, bool running);
bool group_lost_leader(pid_t leader);

/* Kills them all, waits for them, and gives the leader's wait status. A launcher is first asked to
 * end, and given a few seconds to take its ranks along. */
int group_end(pid_t leader);

/* These two are safe in a signal handler. After a suspension, only those that ran go on. */
void groups_suspend(bool suspended);
void groups_end_all(void);

/* Of the supervisor and all its groups, living or not. */
double own_cpu_seconds(void);

/* What signals do to a run: some end it, and some suspend it. Its workers follow. */

/* Makes the signals that end a run kill the workers, print `farewell` and exit with 128 + N. */
void handle_interruptions(const char *farewell);

/* So far. A span during which this changed holds a pause, and is no measurement. */
unsigned suspension_count(void);

#endif
