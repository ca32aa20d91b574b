/* Built in place of the workbook when there is no libxlsxwriter. */
#include "render/workbook/workbook.h"

const bool has_workbooks = false;

bool write_workbook(const struct drawing *drawing, FILE *to, struct error *error) {
    (void)drawing, (void)to;
    return FAIL(error, "this build cannot write .xlsx: install libxlsxwriter (libxlsxwriter-dev) "
                       "and build from source, or chart --output NAME.csv");
}
