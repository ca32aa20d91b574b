/* A member of several dimensions that is a sum of a few products a(i) b(j) c(k). Its transform is
 * the same sum over the transforms of a, b and c. So any part of either costs a few multiplications
 * an element, and nobody has to hold the whole. */
#ifndef VERIFY_PRODUCTS_H
#define VERIFY_PRODUCTS_H

#include "verify/scalars.h"

struct products;

/* Whether a member is large enough, in more than one dimension, for that to pay. */
bool products_pay(const struct fc_problem *problem);

/* Random values of about 1, which are exact in the problem's type. That must not be half. */
struct products *random_products(const struct fc_problem *problem, uint64_t key);

/* The probe. Its values are not exact in the type, but it is judged more loosely. */
struct products *probe_products(const struct fc_problem *problem, uint64_t key);

/* Turns an input into its output. False if the oracle disagrees with its own direct sums. */
bool products_transform(struct products *products);

/* Scalars of the member, without padding, each as the sum of two doubles. Without `low`, the sums
 * are taken in double. */
void products_read(const struct products *products, uint64_t first, size_t count, double *high,
                   double *low);

void products_free(struct products *products);

#endif
