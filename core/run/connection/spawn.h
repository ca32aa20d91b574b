/* Running this program again, as a worker. */
#ifndef RUN_CONNECTION_SPAWN_H
#define RUN_CONNECTION_SPAWN_H

#include "system/system.h"

/* `host` is the command of another program that acts as the worker, of at most 4 words and a NULL;
 * or NULL for this program. The worker gets the three files under the numbers that the protocol
 * gives them. Gives -1 and errno on failure. */
pid_t spawn_worker(const char *const *host, int socket, int shared, int notes,
                   struct lifeline *lifeline);

#endif
