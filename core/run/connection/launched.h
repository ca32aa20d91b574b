/* A worker that is a group of ranks, started by a launcher such as mpiexec. They may be on other
 * machines, so they are reached only through the launcher's standard input and output. */
#ifndef RUN_CONNECTION_LAUNCHED_H
#define RUN_CONNECTION_LAUNCHED_H

#include "run/connection/connection.h"

struct launch {
    const char *launcher; /* a shell command, with %n for the number of ranks */
    const char *plugin;
    uint64_t ranks;
    bool quiet; /* about a launcher that fails, since another will be tried */
};

/* False and errno on failure. */
bool connect_to_ranks(struct connection *connection, const struct launch *launch);

#endif
