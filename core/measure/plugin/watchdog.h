/* A rank's voice, and the thread that watches over it. The supervisor cannot see into a rank, and
 * its peers may be waiting for it in the library, so it reports its own trouble. */
#ifndef MEASURE_PLUGIN_WATCHDOG_H
#define MEASURE_PLUGIN_WATCHDOG_H

#include "measure/plugin/plugin.h"

/* From now on the process ends when its launcher does. Gives the descriptor that leads there, and
 * turns standard output to standard error. */
int watchdog_start(void);

/* Once the rank is known. From then on a crash is reported, and the first rank tells its phase and
 * ends when the supervisor does. */
void watchdog_name(uint64_t rank);

/* Whether the node's memory is to be watched. */
void watch_memory(bool watched);

/* Reports plugin.failure after this long, unless it is called again with 0 first. */
void report_failure_after(int milliseconds);

/* Reports it now, or if this is not the first rank after a pause, and waits to be ended. */
_Noreturn void abandon(bool at_once);

#endif
