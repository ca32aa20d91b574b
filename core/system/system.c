/* The parts that are the same on every system. */
#include "system/system.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

const struct machine *this_machine(void) {
    static struct machine machine;
    if (machine.identity.text[0])
        return &machine;
    struct utsname system;
    uname(&system);
    uint64_t digest = describe_machine(&machine, system.machine);
    /* A kernel's local suffix can name its builder. */
    text_append(machine.os, sizeof machine.os, "%s%s %.*s %s", *machine.os ? ", " : "",
                system.sysname, (int)strspn(system.release, "0123456789."), system.release,
                system.machine);
    /* Cluster nodes that boot one image are alike but for their names. */
    digest = digest_text(digest_text(digest, system.nodename), machine.cpu);
    machine.identity = tag_of(digest_text(digest, machine.board));
    return &machine;
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strcasestr(at, word)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) &&
            !isalnum((unsigned char)at[strlen(word)]))
            return true;
    return false;
}

struct instruction_sets unused_instructions(const char *built_for) {
    /* From the oldest. */
    const struct {
        const char *word, *title;
        bool present;
    } sets[] = {
        {"none", "", false},
#if defined __x86_64__ || defined __i386__
        {"sse2", "SSE2", __builtin_cpu_supports("sse2")},
        {"avx", "AVX", __builtin_cpu_supports("avx")},
        {"avx2", "AVX2", __builtin_cpu_supports("avx2")},
        {"avx512", "AVX-512", __builtin_cpu_supports("avx512f")},
#elif defined __aarch64__
        {"neon", "NEON", true},
#endif
    };
    struct instruction_sets unused = {""};
    for (size_t i = 0; *built_for && i < COUNT_OF(sets); i++)
        if (has_word(built_for, sets[i].word))
            *unused.text = '\0';
        else if (sets[i].present)
            text_append(unused.text, sizeof unused.text, "%s%s", *unused.text ? " " : "",
                        sets[i].title);
    return unused;
}

uint64_t random_number(void) {
    uint64_t number = random_at((uint64_t)clock_now(), (uint64_t)getpid());
    int source = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    (void)!read(source, &number, sizeof number);
    close(source);
    return number;
}

double cpu_load_between(const struct cpu_reading *earlier, const struct cpu_reading *later) {
    double seconds = (double)(later->when - earlier->when) * 1e-9;
    double others = later->others_seconds - earlier->others_seconds;
    double rounding = (2 + sqrt(later->cpus)) / (double)sysconf(_SC_CLK_TCK);
    double matters = fmax(0.3, 0.05 * later->cpus);
    return others - rounding > matters * seconds ? others / seconds : 0;
}

double faulted_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_minflt * (double)sysconf(_SC_PAGESIZE);
}

double other_threads_cpu_seconds(void) {
    struct timespec all, own;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &all);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
    return (double)(all.tv_sec - own.tv_sec) + 1e-9 * (double)(all.tv_nsec - own.tv_nsec);
}
