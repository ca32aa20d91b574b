/* All that the core asks of the operating system beyond POSIX. Each folder here answers for one
 * kind of system, and configure builds one. What a system cannot tell is empty or 0. */
#ifndef SYSTEM_SYSTEM_H
#define SYSTEM_SYSTEM_H

#include "base/hash.h"

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

/* The machine. Nothing here names it or its user. */

struct machine {
    char cpu[128], board[128], os[192];
    uint64_t memory_bytes, clock_mhz;
    struct tag identity;
};
const struct machine *this_machine(void);

/* The processor's vector instructions that are newer than all that `built_for` names, as in
 * fc_core.describe. */
struct instruction_sets {
    char text[64]; /* "AVX2 AVX-512" */
};
struct instruction_sets unused_instructions(const char *built_for);

/* Differs from call to call, and between machines. */
uint64_t random_number(void);

/* Cores. Workers inherit those that their supervisor keeps to. */

/* Within the affinity mask and any quota. */
unsigned usable_cpus(void);
/* A machine whose cores are alike has one kind. */
void keep_to_fastest_cores(void);
/* Undoes that if they are fewer than `threads`, and tells whether it did. */
bool widen_cores_for(unsigned threads);
/* Sets the places of the CPUs that this process may use to 1, and leaves the others. */
enum { MOST_CPUS = 1024 };
void mark_our_cpus(double marks[MOST_CPUS]);
/* Divides those evenly, whole cores where it can, and keeps to one part. With too few, it keeps
 * all. */
void keep_to_part_of_cores(unsigned part, unsigned parts);
/* Or -1. */
int current_cpu(void);

/* Several values are separated by spaces. */
struct core_facts {
    const char *kind; /* performance, efficiency or mixed; empty where all cores are alike */
    char governors[96], nodes[256];
};
struct core_facts facts_of_our_cores(void);

/* Other programs' use of our CPUs, and whatever slows those down: running totals at one moment. */
struct cpu_reading {
    int64_t when;
    unsigned cpus;
    double others_seconds; /* spent on our CPUs by other processes, or by the hypervisor */
    double throttlings;    /* for heat, or by a quota */
    bool clock_capped;
};
/* `own_seconds` is the CPU time of this process and all that it started. */
struct cpu_reading cpu_read(double own_seconds);
/* How many CPUs others kept busy in between, or 0 if that is too little to matter or to be sure. */
double cpu_load_between(const struct cpu_reading *earlier, const struct cpu_reading *later);

/* Memory. */

/* Bytes that can still be taken, less a reserve, before the machine swaps or a limit is met.
 * Negative once the reserve is being used. */
double spare_memory(void);
/* All the last-level caches that `threads` threads may reach. */
enum { UNKNOWN_CACHE_BYTES = 64 << 20 };
uint64_t host_cache_bytes(unsigned threads);
/* What malloc has handed out and not got back. */
double heap_bytes_in_use(void);
/* All that this process has taken for data, by whatever means. */
double data_bytes_in_use(void);
/* A page for each fault that this process has had. */
double faulted_bytes(void);

/* Has malloc keep what is freed, as it comes to in a program that has run for long. What a library
 * allocates in each execution then costs no page faults, whatever was run before. */
void keep_freed_memory(void);
/* Gives back what has been kept so far. */
void return_freed_memory(void);
/* Zeros for munmap, whose pages this thread has touched in order; NULL if there is no room. */
void *map_and_touch(size_t bytes);
void prefer_huge_pages(void *start, size_t bytes);
/* Those of the threads that start from now on. */
void deepen_new_stacks(size_t bytes);

/* Processes. Descriptors are closed on exec, and a failure gives -1, false or NULL, and errno. */

/* Given main's first word. For the caller to free. */
char *find_own_executable(const char *started_as);

/* As fork, with all signals blocked by the caller. The child leads a process group, which is killed
 * if the caller ends in any way. Cut the lifeline once the group is gone. */
struct lifeline {
    int descriptor;
    pid_t watcher; /* 0 if the kernel watches */
};
enum { FIRST_LIFELINE_DESCRIPTOR = 10 }; /* the child may put others under lower numbers */
pid_t fork_group(struct lifeline *lifeline);
void lifeline_cut(struct lifeline lifeline);

/* The CPU time of this process, and of the children that it has waited for. */
double own_process_cpu_seconds(void);
/* The same, for a process and those below it that are in the group that it leads. */
double group_cpu_seconds(pid_t leader);

/* Two sockets that carry whole messages. Receiving gives the length, or 0 or less once the other
 * end is gone. Neither call raises a signal, or gives up for one. */
bool message_sockets(int ends[2]);
void message_send(int socket, const void *message, size_t bytes);
ssize_t message_receive(int socket, void *message, size_t capacity);

/* An empty file that has no name, for processes to share. */
int shared_file(const char *purpose);
/* Opens a descriptor's file again in this process. For the caller to free. */
char *path_of_descriptor(int descriptor);
bool is_path_of_descriptor(const char *path);

/* What it takes to watch another program's calls. Call the others only if the first gives NULL. */

const char *why_programs_cannot_be_watched(void);
/* As path_of_descriptor, for any descendant, whichever descriptors it has closed. */
char *path_for_descendants(int descriptor);
/* Forbids further writing to a shared_file. False if some process has it mapped for that. */
bool seal_shared_file(int descriptor);
/* Waits for one of these blocked signals, and tells whether a process sent it. */
int await_signal(const sigset_t *signals, bool *was_sent);

/* Threads. */

struct semaphore *semaphore_new(void);
void semaphore_post(struct semaphore *semaphore);
void semaphore_await(struct semaphore *semaphore);

/* The rest are for a worker's first thread to call.
 *
 * Threads that wait by spinning, as OpenMP's do, are all woken at once when a stopped process goes
 * on. The kernel may put two on one CPU and part them only milliseconds later, and until then every
 * barrier takes a time slice. So each is held on a CPU of its own. The first thread is left free,
 * since new threads inherit its mask and libraries count their CPUs from it.
 * This holds those that spin now, unless the user or the library has placed them. */
void threads_spread(void);
/* Around the time that the process is stopped. Afterwards the caller is on `cpu`, if it may be. */
void threads_pause(void);
void threads_resume(int cpu);

bool another_thread_runs(void);
double other_threads_cpu_seconds(void);
/* How long all have waited for a CPU, together. */
double threads_waiting_seconds(void);

/* For system.c: a system's part of this_machine. It gives a digest of what tells machines apart,
 * and of `os` sets only the name of the distribution. */
uint64_t describe_machine(struct machine *machine, const char *architecture);

#endif
