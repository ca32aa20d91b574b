#include "measure/plugin/peers.h"

#include "base/clock.h"
#include "measure/plugin/watchdog.h"
#include "system/system.h"

#include <math.h>
#include <unistd.h>

/* The others may never come, if they are waiting for this one inside the library. */
enum { AGREEMENT_MS = 2000 };

struct peers peers;

static double combined(uint64_t how, double value) {
    if (peers.group)
        peers.group->combine(how, &value, 1);
    return value;
}

double peers_most(double value) {
    return combined(FC_MAX, value);
}

double peers_sum(double value, bool on_node) {
    return combined(FC_SUM | (on_node ? FC_ON_NODE : 0), value);
}

bool peers_all(bool condition) {
    return peers_most(!condition) == 0;
}

/* Ranks that the launcher has placed stay where they are. Those that were all given the same CPUs
 * divide them. */
static void take_cores(void) {
    static double own[MOST_CPUS], users[MOST_CPUS];
    double count = 0, fair = 0;
    bool same = true;
    mark_our_cpus(own);
    mark_our_cpus(users);
    peers.group->combine(FC_SUM | FC_ON_NODE, users, MOST_CPUS);
    for (size_t cpu = 0; cpu < MOST_CPUS; cpu++) {
        count += own[cpu];
        fair += own[cpu] > 0 ? 1 / users[cpu] : 0;
        same &= own[cpu] == 0 || users[cpu] == (double)peers.on_node;
    }
    if (same || usable_cpus() < count) /* a quota is the whole job's */
        fair = fmin(count > 0 ? fair : INFINITY, usable_cpus() / (double)peers.on_node);
    if (peers_all(same))
        keep_to_part_of_cores((unsigned)peers.place_on_node, (unsigned)peers.on_node);
    peers.cpus = -peers_most(-fair) + 1e-6;
}

void peers_join(void) {
    peers.place.size = sizeof peers.place;
    plugin.backend.group->start(&peers.place, &peers.place_on_node);
    peers.group = plugin.backend.group;
    watchdog_name(peers.place.process);
    peers.on_node = (uint64_t)peers_sum(1, true);
    peers.nodes = (uint64_t)peers_sum(peers.place_on_node == 0, false);
    take_cores();
}

int64_t start_together(void) {
    if (peers.group)
        peers.group->barrier();
    return clock_now();
}

double agreed_seconds_since(int64_t start) {
    return peers_most(seconds_since(start));
}

bool peers_agree(bool succeeded) {
    if (!peers.group)
        return succeeded;
    double from_end = (double)(peers.place.processes - peers.place.process);
    double found[] = {succeeded, succeeded ? 0 : from_end};
    report_failure_after(succeeded ? 0 : AGREEMENT_MS);
    peers.group->combine(FC_MAX, found, 2);
    report_failure_after(0);
    if (found[0] > 0 && found[1] == from_end)
        abandon(true);
    while (found[0] > 0 && found[1] > 0)
        pause();
    peers.failure_agreed = !succeeded;
    return succeeded;
}
