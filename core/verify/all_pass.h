/* The fixed spectrum that a convolution multiplies by. It turns each bin by a random angle, so it
 * passes all frequencies alike: no error is damped, and data that is filtered again and again
 * keeps its size. Every value is exact in the problem's type. */
#ifndef VERIFY_ALL_PASS_H
#define VERIFY_ALL_PASS_H

#include "verify/input.h"

/* Whether the convolution has a gain of 1. In half precision 1/N is out of range, so there the gain
 * is the root of N, as a transform's is. */
bool filter_keeps_size(const struct fc_problem *problem);

/* A bin's real and imaginary parts. `column` may lie in the half that a real transform omits. */
void filter_bin(const struct input *input, uint64_t row, uint64_t column, double bin[2]);

/* One contiguous spectrum, of arrays.filter_bytes. If the way back is scaled, a filter that keeps
 * the size leaves the 1/N to that. */
void filter_fill(const struct input *input, bool way_back_is_scaled, void *filter);

#endif
