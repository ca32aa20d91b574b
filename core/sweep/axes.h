/* The axes, whose product is a sweep. This table drives the flags and their help, expansion,
 * collapsing, a row's cells and identity, which rows can be compared, and --where. */
#ifndef SWEEP_AXES_H
#define SWEEP_AXES_H

#include "sweep/problem.h"

#include <stddef.h>

/* From the outside in: results are grouped by the axes of each role in turn, and last by shape. */
enum axis_role {
    ROLE_PROBLEM,  /* a member of fc_problem */
    ROLE_WORK,     /* a member of the scenario that every backend meets */
    ROLE_TRANSFER, /* a member of the scenario that a host backend has no use for: the I/O case */
    ROLE_SHAPE     /* the size and the batch */
};

struct axis_info {
    const char *name;     /* of its list, and after "--" of its flag */
    const char *fallback; /* the list if none is given, or "" */
    enum axis_role role;
    const char *const *choices; /* the words for 0, 1, ...; NULL if it takes numbers from 1 up */
    const char *published;      /* one more word, which only a published row may have; or NULL */
    uint64_t most;              /* of those numbers; 0 if only MAX_POINTS bounds them */
    size_t offset;              /* of its member */
    bool is_bit;                /* the member holds 1 << value */
    bool needs_transfers;       /* it does not apply to resident data */
    int depth; /* the deepest changes fastest in a sweep; the I/O case is below all others */
    const char *usual; /* goes without saying, so an empty cell means this; or NULL */
    const char *unit;  /* follows the value: "3 lanes"; or NULL */
    const char *noun;  /* follows the value in prose only: "cold cache"; or NULL */
    double weight;     /* how unlike two cases are if they differ in this */
};

#define WORDS(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define PROBLEM(member) .role = ROLE_PROBLEM, .offset = offsetof(struct fc_problem, member)
#define WORK_AXIS(member) .role = ROLE_WORK, .offset = offsetof(struct scenario, member)
#define TRANSFER(member) .role = ROLE_TRANSFER, .offset = offsetof(struct scenario, member)

/* The axis, its column, its name, its default, its help, and the rest of its axis_info. */
/* clang-format off */
#define AXES(X) \
X(SIZE, SIZE, "size", "2^10..2^18", "1024, 2^20, 64k, 256x256, 100..1000+100, 64x64x64:axes=1, 64x32:order=f", \
  .role = ROLE_SHAPE, .depth = 40) \
X(BATCH, BATCH, "batch", "1,4,16,64", "transforms in one call", \
  .role = ROLE_SHAPE, .depth = 50) \
X(TOTAL_POINTS, NONE, "total-points", "", "instead of --batch: hold size times batch at N", \
  .role = ROLE_SHAPE, .depth = 51) \
X(KIND, KIND, "kind", "c2c", \
  "c2c, c2c-inverse, r2c, c2r, dct1, dct2, dct3, dct4, dst1, dst2, dst3, dst4", \
  PROBLEM(kind), .choices = kind_names, .is_bit = true, .depth = 10, .weight = 8) \
X(PRECISION, PRECISION, "precision", "single", "half, single, double", \
  PROBLEM(type), .choices = precision_names, .is_bit = true, .depth = 20, .weight = 8) \
X(PLACEMENT, PLACEMENT, "placement", "out", "in, out", \
  PROBLEM(in_place), WORDS("out", "in"), .depth = 30, .weight = 1) \
X(LAYOUT, LAYOUT, "layout", "contiguous", "contiguous, channels, planar, transposed, overlap=PERCENT", \
  PROBLEM(layout_name), .usual = "contiguous", .depth = 35, .weight = 2) \
X(IO, IO, "io", "resident,roundtrip", "resident, input, roundtrip", \
  TRANSFER(io), WORDS("resident", "input", "roundtrip"), .published = "local-store", \
  .depth = 90, .weight = 4) \
X(HOST_MEMORY, HOST_MEMORY, "host-memory", "pinned", "pinned, pageable", \
  TRANSFER(host_memory), WORDS("pinned", "pageable"), .needs_transfers = true, .depth = 100, \
  .weight = 1) \
X(LANES, LANES, "lanes", "1", "batches in flight; more than 1 overlap", \
  TRANSFER(lanes), .most = MAX_LANES, .usual = "1", .unit = "lanes", .depth = 110, .weight = 1) \
X(INPUT_TYPE, INPUT_TYPE, "input-type", "float", "float, int16, int8, uint8", \
  WORK_AXIS(input_type), WORDS("float", "int16", "int8", "uint8"), .usual = "float", \
  .noun = "input", .depth = 70, .weight = 2) \
X(WORK, WORK, "work", "fft", "fft, power (each spectrum's sum and peak), convolve", \
  WORK_AXIS(work), WORDS("fft", "power", "convolve"), .usual = "fft", .depth = 60, .weight = 8) \
X(CACHE, CACHE, "cache", "warm", "warm, cold", \
  WORK_AXIS(cache), WORDS("warm", "cold"), .usual = "warm", .noun = "cache", .depth = 80, \
  .weight = 2)
/* clang-format on */

#define AXIS_ID(id, ...) AXIS_##id,
enum axis { AXES(AXIS_ID) AXIS_COUNT };

extern const struct axis_info axis_infos[AXIS_COUNT];

bool axis_is_of_scenario(enum axis axis);

/* For an axis that is not the layout, nor of the shape. `owner` is a problem or a scenario, as its
 * role says. */
void axis_set(enum axis axis, void *owner, uint64_t value);
uint64_t axis_value(enum axis axis, const struct fc_problem *problem,
                    const struct scenario *scenario);

/* A case's value on an axis, as it stands in a row; empty where the axis does not apply. */
struct phrase axis_text(enum axis axis, const struct fc_problem *problem,
                        const struct scenario *scenario);

/* "r2c single out 64x32 batch 4". A sweep's digest is made of these, so they never change. */
struct phrase problem_phrase(const struct fc_problem *problem);
/* "roundtrip pinned 3 lanes int8": the I/O case, and whatever else is not usual. Likewise. */
struct phrase scenario_phrase(const struct scenario *scenario);

#endif
