/* How much stack a plugin gets. */
#ifndef MEASURE_PLUGIN_STACKS_H
#define MEASURE_PLUGIN_STACKS_H

#include <stdbool.h>

/* Call before the plugin's device is first asked anything, which may start its threads. */
void deepen_stacks(bool on_host);

#endif
