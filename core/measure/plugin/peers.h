/* The ranks that share a transform. All run the same code, so whatever steers it has to be agreed,
 * times above all. In a worker that is alone, each of these does nothing. */
#ifndef MEASURE_PLUGIN_PEERS_H
#define MEASURE_PLUGIN_PEERS_H

#include "measure/plugin/plugin.h"

struct peers {
    const struct fc_group *group; /* NULL in a worker that is alone */
    struct fc_share place;        /* without the boxes */
    uint64_t place_on_node, on_node, nodes;
    double cpus;         /* the fewest that a rank has to itself */
    bool failure_agreed; /* all have failed in the present request, and know it */
};
extern struct peers peers;

/* Starts the loaded plugin's MPI, and gives each rank cores of its own. */
void peers_join(void);

/* The clock, once all have arrived. */
int64_t start_together(void);
/* The longest that has passed on any. */
double agreed_seconds_since(int64_t start);

/* The largest, of all ranks or of this node's; and the sum. */
double peers_most(double value);
double peers_sum(double value, bool on_node);
bool peers_all(bool condition);

/* After a step that may fail. False if it did on all. If it did only on some, the first of those
 * reports it, and none returns. */
bool peers_agree(bool succeeded);

#endif
