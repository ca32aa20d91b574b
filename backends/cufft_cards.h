/* One transform over several cards, through cuFFT's own interface.
 *
 * cuFFT allocates the cards' parts itself, and no card need hold the whole. So here a buffer is
 * host memory until a plan takes it. From then on its transfers go to the cards and come from them.
 */
#ifndef BACKENDS_CUFFT_CARDS_H
#define BACKENDS_CUFFT_CARDS_H

#include "plugin.h"

#define CARDS_OPTION                                                                               \
    { "devices", FC_OPTION_TEXT, NULL, NULL, "cards that share each transform, such as 0+1" }

/* A table that acts as `one_card` does, unless the option is given. */
const struct fc_device *cards_device(const struct fc_device *one_card);

/* Whether it is, once the device is open. Then these replace the backend's hooks. */
bool uses_cards(void);
int cards_plan(const struct fc_problem *problem, void *in, void *out, void **plan);
int cards_execute(void *plan, uint64_t count);
void cards_destroy(void *plan);

#endif
