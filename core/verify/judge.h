/* Deciding whether an output is right. */
#ifndef VERIFY_JUDGE_H
#define VERIFY_JUDGE_H

#include "base/error.h"
#include "verify/reference.h"
#include "verify/tolerance.h"

/* Each is the worst member's. What is not a number counts as infinitely wrong. */
struct accuracy {
    double l2, max;
    double power; /* relative error of a sum or a peak */
};

/* Squared magnitudes of bins and of their errors. */
struct norms {
    double energy, energy_low; /* the power stage is judged by it, so it is kept as a pair */
    double peak, error_energy, error_peak;
    double error_along; /* the errors' product with the answer: over the energy, the gain less 1 */
};

/* How far a box of one member, held in an array of its own, lies from the answer. The data times
 * `factor` should be that. */
struct norms measure_box(const struct answer *answer, double factor, const struct box *box,
                         const struct array *array, const void *data);

/* Those of a member are the join of its boxes'. */
struct norms norms_join(struct norms one, struct norms other);
struct accuracy accuracy_of(const struct norms *norms);

/* Those of a transform that ranks share. */
struct joint_norms {
    struct norms all;
    uint64_t worst_rank; /* the first that has the worst bin */
};

/* As judge_output and judge_probe do for a whole output. */
bool judge_joint(const struct fc_problem *problem, const struct joint_norms *norms, bool is_probe,
                 struct accuracy *accuracy, struct error *error);

/* Judges every member of one lane's output, and its power summaries unless those are NULL. Raises
 * *accuracy to what it finds. If the output is wrong, says how and what the likely mistake is.
 * The output times `factor` should be the answer: it is negative if the input was negated, and
 * undoes a scaled transform's division. `output` is NULL if the spectra were never stored. */
bool judge_output(struct reference *reference, unsigned lane, double factor, const void *output,
                  const void *summaries, struct accuracy *accuracy, struct error *error);

/* Judges the one member that the probe was turned into, or without an output its summary. */
bool judge_probe(struct reference *reference, double factor, const void *output,
                 const void *summaries, struct error *error);

/* The largest relative L2 distance between two outputs' members, the second times `ratio`. */
double output_distance(const struct input *input, const void *one, const void *other, double ratio);

#endif
