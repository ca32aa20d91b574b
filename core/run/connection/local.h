/* A worker on this machine: this program run again, with a socket and the shared memory. Its
 * process group is stopped between requests, and killed however the supervisor ends. */
#ifndef RUN_CONNECTION_LOCAL_H
#define RUN_CONNECTION_LOCAL_H

#include "run/connection/connection.h"

/* `host` is the command of another program that acts as the worker, of at most 4 words and a NULL;
 * or NULL for this program. False and errno on failure. */
bool connect_locally(struct connection *connection, const char *const *host);

/* Left alone, each worker keeps to a core of its own, and cores differ: by design, by clock, or by
 * what shares them. From now on all start their work on the one that the supervisor is on. */
void choose_common_cpu(void);

#endif
