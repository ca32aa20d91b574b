/* A report as an .xlsx workbook. */
#ifndef RENDER_WORKBOOK_WORKBOOK_H
#define RENDER_WORKBOOK_WORKBOOK_H

#include "compare/findings.h"

/* The results must have kept all their cells. Fails if this build has no
 * libxlsxwriter. */
bool write_workbook(const struct findings *findings, FILE *to, struct error *error);

extern const bool has_workbooks; /* whether it has */

#endif
