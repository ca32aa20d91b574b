/* A report as an .xlsx workbook. */
#ifndef RENDER_WORKBOOK_WORKBOOK_H
#define RENDER_WORKBOOK_WORKBOOK_H

#include "base/error.h"

#include <stdio.h>

struct drawing;

/* Fails if this build has no libxlsxwriter. */
bool write_workbook(const struct drawing *drawing, FILE *to, struct error *error);

extern const bool has_workbooks; /* whether it has */

#endif
