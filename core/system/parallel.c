#include "system/parallel.h"

#include "system/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/param.h>

/* Waking a thread costs about as much as streaming this many bytes. */
enum { GRAIN_BYTES = 256 << 10 };

/* A thread gets 128 KiB on musl, and 512 on macOS. */
enum { LEAST_STACK_BYTES = 2 << 20 };

static struct {
    struct semaphore *start[MAX_THREADS], *done;
    unsigned helpers, parts;
    uint64_t items;
    parallel_body *body; /* NULL while the pool is free */
    void *context;
} pool;

static void do_part(unsigned part) {
    pool.body(pool.context, pool.items * part / pool.parts, pool.items * (part + 1) / pool.parts,
              part);
}

static void *help(void *place) {
    struct semaphore **start = place;
    for (;;) {
        semaphore_await(*start);
        do_part((unsigned)(start - pool.start));
        semaphore_post(pool.done);
    }
    return NULL;
}

static bool add_helper(void) {
    struct semaphore **start = &pool.start[pool.helpers + 1];
    if (!pool.done)
        pool.done = semaphore_new();
    if (!*start)
        *start = semaphore_new();
    sigset_t all, before; /* signals are the main thread's */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_t attributes;
    size_t stack_bytes = 0;
    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    pthread_attr_setstacksize(&attributes, MAX(stack_bytes, LEAST_STACK_BYTES));
    pthread_t thread;
    bool started = pthread_create(&thread, &attributes, help, start) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pool.helpers += started;
    return started;
}

void parallel_for(unsigned threads, uint64_t items, parallel_body *body, void *context) {
    unsigned parts = (unsigned)MIN(MIN(threads, MAX_THREADS), items);
    if (parts <= 1 || pool.body) {
        body(context, 0, items, 0);
        return;
    }
    while (pool.helpers + 1 < parts && add_helper())
        ;
    pool.parts = MAX(MIN(parts, pool.helpers + 1), 1);
    pool.items = items;
    pool.body = body;
    pool.context = context;
    for (unsigned part = 1; part < pool.parts; part++)
        semaphore_post(pool.start[part]);
    do_part(0);
    for (unsigned part = 1; part < pool.parts; part++)
        semaphore_await(pool.done);
    pool.body = NULL;
}

unsigned threads_worth(unsigned threads, uint64_t bytes) {
    return (unsigned)MAX(1, MIN(threads, bytes / GRAIN_BYTES));
}
