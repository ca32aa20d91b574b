/* Runs a command with the recorder preloaded. */
#ifndef WORKLOAD_WATCHED_H
#define WORKLOAD_WATCHED_H

#include "workload/workload.h"

#include <signal.h>

/* Starts zeroed. Free it whatever the outcome. */
struct watched {
    int status;          /* to exit with, as a shell would give it; set on failure too */
    int signal;          /* that killed it, or 0 */
    bool told_to_stop;   /* we were, and passed that on */
    bool left_processes; /* some that it started are still running */
    double wall_seconds, cpu_seconds;
    const struct tally *tally;
    bool has_blocked;
    sigset_t earlier_mask;
};

/* Waits for it, passing on the signals that are sent to us. Those stay blocked until it is freed,
 * so that none can cost what was seen. `words` ends with NULL. */
bool watch_command(char *const *words, bool with_python, struct watched *watched,
                   struct error *error);
void watched_free(struct watched *watched);

/* Fills and sorts a workload that starts zeroed. */
void watched_workload(const struct watched *watched, struct workload *workload);
/* How the program ended, what was left out, and why there is nothing, where those apply. */
void watched_say_what_is_amiss(const struct watched *watched, const char *program,
                               const struct workload *workload);

#endif
