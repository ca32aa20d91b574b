/* The CPU time of whatever a worker starts is ours, while it lives and after. */
#include "run/connection/groups.h"
#include "system/system.h"
#include "tap.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static void work_then_wait(int done) {
    while (clock() < CLOCKS_PER_SEC / 5)
        continue;
    (void)!write(done, "", 1);
    pause();
}

static void a_grandchild_counts(void) {
    int ends[2];
    char byte;
    EXPECT(pipe(ends) == 0);
    double before = own_cpu_seconds();
    struct lifeline lifeline;
    pid_t leader = group_start(&lifeline);
    if (leader == 0) {
        for (int generation = 0; generation < 2; generation++)
            if (fork() != 0)
                pause();
        work_then_wait(ends[1]);
    }
    EXPECT(read(ends[0], &byte, 1) == 1);
    double living = own_cpu_seconds() - before;
    group_end(leader);
    lifeline_cut(lifeline);
    EXPECT(living > 0.15);
    /* qemu makes up a process's own entry in /proc, without any times. */
    EXPECT(getenv("EMULATOR") || own_cpu_seconds() - before > 0.15);
}

int main(void) {
    RUN(a_grandchild_counts);
    return tap_done();
}
