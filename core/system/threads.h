/* The threads of a worker. Call these from its first thread.
 *
 * Threads that wait by spinning, as OpenMP's do, are all woken at once when a stopped process goes
 * on. The kernel may put two on one CPU and part them only milliseconds later, and until then every
 * barrier takes a time slice. So each is held on a CPU of its own. The first thread is left free,
 * since new threads inherit its mask and libraries count their CPUs from it. */
#ifndef SYSTEM_THREADS_H
#define SYSTEM_THREADS_H

#include <stdbool.h>

/* Holds the threads that are spinning now, unless the user or the library has placed them. */
void threads_spread(void);

/* Around the time that the process is stopped. Afterwards the caller is on `cpu`, if it may be. */
void threads_pause(void);
void threads_resume(int cpu);

bool another_thread_runs(void);

/* How long they have waited for a CPU, all together; 0 where the system does not tell. */
double threads_waiting_seconds(void);

#endif
