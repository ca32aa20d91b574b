/* A recorded program's total under each series, and the problems that dominate it. */
#ifndef RENDER_TEXT_TOTALS_TEXT_H
#define RENDER_TEXT_TOTALS_TEXT_H

#include "render/text/view.h"

void describe_totals(struct view *view);
void describe_problems(struct view *view);
/* What the totals leave out, as warnings. */
void tell_what_totals_lack(struct view *view, const struct workload_totals *workload);
void tell_what_has_no_total(struct view *view);

#endif
