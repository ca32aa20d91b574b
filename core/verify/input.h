/* The random input. Any part of it can be computed alone, so the workers and the oracle each make
 * their own, and every value is exact in the type that it arrives in. */
#ifndef VERIFY_INPUT_H
#define VERIFY_INPUT_H

#include "csv/outcome.h"
#include "verify/products.h"

/* A large input is made so that the oracle need not transform all of it. */
enum input_form {
    FORM_PLAIN,   /* every value is drawn by itself */
    FORM_SUMS,    /* each member is the sum or the difference of two out of a few plain `addends` */
    FORM_PRODUCTS /* each member is a sum of products of its own */
};

struct input {
    struct fc_problem problem;
    struct arrays arrays;
    uint64_t key;
    enum input_form form;
    int bits;    /* a plain value is an odd integer of this many bits, sign included... */
    double unit; /* ...times this power of two */
};

struct input input_of(const struct fc_problem *problem, const struct scenario *scenario,
                      uint32_t seed);

/* The same case with other random values. */
struct input other_input(struct input input);

/* Whether two cases of one problem have the same answer. */
bool inputs_agree(const struct input *one, const struct input *other);

/* Whether a plan with these flags divides its result by problem_divisor. */
bool is_scaled(const struct fc_problem *planned, const struct row_flags *flags);

/* What one step of an integer sample stands for. */
double sample_scale(const struct input *input);

/* The number of the one member that is not random, but the probe. That is sparse on both sides of
 * the transform: three impulses, and a constant, an alternation and a tone, which become three
 * spikes. Each of the six holds a good share of the energy, so a fault at DC or Nyquist, which
 * random input spreads thin, stands out. */
#define PROBE_MEMBER UINT64_MAX

/* Integers have too little range for it. */
bool can_be_probed(const struct arrays *arrays);

/* What a member is made of in FORM_SUMS. No two members have the same. */
struct addends {
    uint64_t one, other;
    double sign; /* of the other */
};
struct addends addends_of(uint64_t member);
/* How many the first `members` need. They are numbered from 0. */
uint64_t addend_count(uint64_t members);

/* One member, or one addend, ready to be read. Members are numbered through all lanes. */
struct member {
    const struct input *input;
    uint64_t number;
    bool is_addend;
    struct products *products;   /* in FORM_PRODUCTS */
    struct addend_piece *recent; /* two that FORM_SUMS may keep for the next member, or NULL */
};
struct member member_open(const struct input *input, uint64_t number);
void member_close(struct member *member);

/* Its scalars, without padding. Complex numbers must be asked for whole. */
void member_values(const struct member *member, uint64_t first, size_t count, double *values);

/* The same, for one look. */
void input_values(const struct input *input, uint64_t member, uint64_t first, size_t count,
                  double *values);

/* Members in the form of arrays.source. Values are multiplied by `gain`; integers by its sign.
 * A whole batch also clears the gaps. */
void input_fill(const struct input *input, uint64_t first_member, uint64_t members, double gain,
                void *source);

/* A box of one member, likewise, into an array of the box's own. */
void input_fill_box(const struct input *input, uint64_t member, double gain, const struct box *box,
                    const struct array *array, void *data);

/* Changes the sign of every value of a batch in that form. */
void input_negate(const struct input *input, void *source);

#endif
