#include "system/linux/linux.h"

#include "base/memory.h"

#include <dirent.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define TASKS "/proc/self/task"

/* A thread that runs on for a third of this time was not just on its way to sleep. */
enum { WATCH_NS = 300000, MOST_THREADS = 4096 };

static pid_t held[CPU_SETSIZE]; /* by CPU */
static bool holds_any, paused;
static cpu_set_t own_mask; /* while paused */

static size_t list_threads(pid_t threads[MOST_THREADS]) {
    DIR *folder = opendir(TASKS);
    size_t count = 0;
    for (const struct dirent *one; folder && count < MOST_THREADS && (one = readdir(folder));)
        if (*one->d_name != '.')
            threads[count++] = (pid_t)strtol(one->d_name, NULL, 10);
    if (folder)
        closedir(folder);
    return count;
}

/* The CPU that it runs or waits on, or -1 if it sleeps. */
static int running_on(pid_t thread) {
    enum { FIELDS_FROM_STATE_TO_CPU = 36 };
    struct sysline line = sysfile_text("", TASKS "/%d/stat", (int)thread);
    const char *field = strrchr(line.text, ')');
    if (!field || strncmp(++field, " R", 2) != 0)
        return -1;
    for (int i = 0; field && i < FIELDS_FROM_STATE_TO_CPU; i++)
        field = strchr(field + 1, ' ');
    return field ? (int)strtol(field, NULL, 10) : 0;
}

static void keep_on(pid_t thread, size_t cpu) {
    cpu_set_t one = {0};
    CPU_SET(cpu, &one);
    sched_setaffinity(thread, sizeof one, &one);
}

static bool user_has_a_say(void) {
    static const char *const names[] = {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY",
                                        "KMP_AFFINITY"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (getenv(names[i]))
            return true;
    return false;
}

static size_t keep_free_and_running(pid_t *threads, size_t count, const cpu_set_t *allowed) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        cpu_set_t mask;
        if (threads[i] != getpid() && sched_getaffinity(threads[i], sizeof mask, &mask) == 0 &&
            CPU_EQUAL(&mask, allowed) && running_on(threads[i]) >= 0)
            threads[kept++] = threads[i];
    }
    return kept;
}

/* Those of the allowed CPUs that no running thread has, and those whose whole core is so. */
struct vacancies {
    cpu_set_t cpus, cores;
};

static void occupy(struct vacancies *vacant, size_t cpu) {
    cpu_set_t siblings = siblings_of(cpu);
    CPU_CLR(cpu, &vacant->cpus);
    CPU_AND(&siblings, &siblings, &vacant->cores);
    CPU_XOR(&vacant->cores, &vacant->cores, &siblings);
}

/* The search starts where the kernel has put it, which allows for other programs. */
static size_t hold(pid_t thread, struct vacancies *vacant, const cpu_set_t *allowed) {
    const cpu_set_t *choice = CPU_COUNT(&vacant->cores) ? &vacant->cores : &vacant->cpus;
    int now = running_on(thread);
    size_t cpu = now > 0 ? (size_t)now : 0;
    while (!CPU_ISSET(cpu, choice))
        cpu = (cpu + 1) % CPU_SETSIZE;
    if (held[cpu])
        sched_setaffinity(held[cpu], sizeof *allowed, allowed);
    keep_on(held[cpu] = thread, cpu);
    occupy(vacant, cpu);
    return cpu;
}

static long nanoseconds_run(pid_t thread) {
    enum { OF_A_THREAD = 6 };
    struct timespec time = {0};
    syscall(SYS_clock_gettime, (clockid_t)(~(unsigned)thread << 3 | OF_A_THREAD), &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

/* Each gets a CPU first, since those that share one cannot show that they spin. */
static void hold_if_spinning(const pid_t *threads, size_t count, struct vacancies *vacant,
                             const cpu_set_t *allowed) {
    static size_t cpus[CPU_SETSIZE];
    static long before[CPU_SETSIZE];
    for (size_t i = 0; i < count; i++) {
        cpus[i] = hold(threads[i], vacant, allowed);
        before[i] = nanoseconds_run(threads[i]);
    }
    nanosleep(&(struct timespec){0, WATCH_NS}, NULL);
    for (size_t i = 0; i < count; i++) {
        bool spins = nanoseconds_run(threads[i]) - before[i] > WATCH_NS / 3;
        holds_any |= spins;
        if (!spins) {
            sched_setaffinity(threads[i], sizeof *allowed, allowed);
            held[cpus[i]] = 0;
        }
    }
}

/* A thread's number may be given to another process once it has ended. */
static void forget_ended(const pid_t *threads, size_t count) {
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        size_t i = 0;
        while (held[cpu] && i < count && threads[i] != held[cpu])
            i++;
        held[cpu] = i < count ? held[cpu] : 0;
    }
}

static void hold_spinning(const cpu_set_t *allowed, size_t own_cpu) {
    static pid_t threads[MOST_THREADS];
    size_t count = list_threads(threads);
    forget_ended(threads, count);
    if ((count = keep_free_and_running(threads, count, allowed)) == 0)
        return;
    keep_on(0, own_cpu);
    struct vacancies vacant = {*allowed, *allowed};
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (cpu == own_cpu || (held[cpu] && running_on(held[cpu]) >= 0))
            occupy(&vacant, cpu);
    if (count <= (size_t)CPU_COUNT(&vacant.cpus))
        hold_if_spinning(threads, count, &vacant, allowed);
    sched_setaffinity(0, sizeof *allowed, allowed);
}

static int home = -1; /* the first thread's CPU, which no other is held on */

void threads_spread(void) {
    cpu_set_t allowed = allowed_cores();
    if (home < 0 || CPU_COUNT(&allowed) < 2 || user_has_a_say())
        return;
    if (!holds_any)
        home = sched_getcpu();
    hold_spinning(&allowed, (size_t)home);
}

void threads_pause(void) {
    threads_spread();
    own_mask = allowed_cores();
    if ((paused = holds_any && CPU_ISSET((size_t)home, &own_mask)))
        keep_on(0, (size_t)home);
}

void threads_resume(int cpu) {
    cpu_set_t allowed = paused ? own_mask : allowed_cores();
    if (cpu < 0 || !CPU_ISSET((size_t)cpu, &allowed))
        cpu = paused ? home : sched_getcpu();
    if (cpu >= 0 && held[cpu]) {
        keep_on(held[home] = held[cpu], (size_t)home);
        held[cpu] = 0;
    }
    home = cpu;
    if (cpu >= 0 && (paused || cpu != sched_getcpu())) {
        keep_on(0, (size_t)cpu);
        sched_setaffinity(0, sizeof allowed, &allowed);
    }
    paused = false;
}

bool another_thread_runs(void) {
    static pid_t threads[MOST_THREADS];
    for (size_t count = list_threads(threads); count-- > 0;)
        if (threads[count] != getpid() && running_on(threads[count]) >= 0)
            return true;
    return false;
}

double threads_waiting_seconds(void) {
    static pid_t threads[MOST_THREADS];
    double nanoseconds = 0;
    for (size_t count = list_threads(threads); count-- > 0;) {
        struct sysline line = sysfile_text("", TASKS "/%d/schedstat", (int)threads[count]);
        const char *second = strchr(line.text, ' ');
        nanoseconds += second ? strtod(second, NULL) : 0;
    }
    return nanoseconds * 1e-9;
}

struct semaphore {
    sem_t count;
};

struct semaphore *semaphore_new(void) {
    struct semaphore *semaphore = allocate(1, sizeof *semaphore);
    sem_init(&semaphore->count, 0, 0);
    return semaphore;
}

void semaphore_post(struct semaphore *semaphore) {
    sem_post(&semaphore->count);
}

void semaphore_await(struct semaphore *semaphore) {
    while (sem_wait(&semaphore->count) != 0) /* interrupted */
        continue;
}
