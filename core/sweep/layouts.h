/* Layouts: as they are written in --layout, a problems table and a row, and the strides that they
 * give a problem. Equal strides end up as equal bytes, however they were asked for. */
#ifndef SWEEP_LAYOUTS_H
#define SWEEP_LAYOUTS_H

#include "base/error.h"
#include "sweep/problem.h"

/* The values of fc_problem.layout_name. LAYOUT_OVERLAP has its share added to it, in thousandths
 * of a percent. */
enum {
    LAYOUT_CONTIGUOUS,
    LAYOUT_CHANNELS,
    LAYOUT_PLANAR,
    LAYOUT_TRANSPOSED, /* contiguous, but ranks may leave the spectrum in any order */
    LAYOUT_STRIDES,
    LAYOUT_OVERLAP
};
enum { WHOLE_OVERLAP = 100000 };

/* A layout that has not met its problem yet. All zeros is contiguous. */
struct layout_spec {
    uint64_t name;
    /* For LAYOUT_STRIDES. A stride of 0 is left open: it steps over what lies inside it. */
    bool planar;
    bool batch_inside; /* the members lie inside the dimensions, and not around them */
    uint64_t rank, group;
    struct fc_strides in, out;
};

/* contiguous, channels, planar, transposed, overlap=PERCENT, or [planar-]strides=IN/OUT[/MEMBERS].
 * Each side is the strides joined by x, then +DISTANCE, and +DISTANCE of the groups if they have
 * MEMBERS. */
bool parse_layout(const char *text, struct layout_spec *spec, struct error *error);
struct phrase spec_phrase(const struct layout_spec *spec);

/* The one spelling of a problem's layout. */
struct phrase layout_phrase(const struct fc_problem *problem);

/* As a plugin is given it: without the layout's name. */
struct fc_problem problem_for_plugin(const struct fc_problem *problem);

/* The most elements that strides may reach across. */
#define MAX_REACH ((uint64_t)1 << 40)

/* Why a named layout has no meaning for this problem, or NULL. */
const char *layout_objection(const struct fc_problem *problem, uint64_t name);

/* The samples of a member that the member before it did not have. A stream of windows has that many
 * for each, whether or not they are in one batch. */
double new_samples_of_member(const struct fc_problem *problem);

/* The rest of the problem must be set. Strides that have a name get it. Fails on an objection, on
 * outputs that overlap, and on strides that reach too far. */
bool arrange(struct fc_problem *problem, const struct layout_spec *spec, struct error *error);

#endif
