/* What an interrupted run left in one of its files. */
#ifndef CLI_KEPT_TEXT_H
#define CLI_KEPT_TEXT_H

#include "csv/output.h"

struct kept_text {
    char *text;
    size_t bytes;
    size_t whole; /* of those, up to the end of the last line that is not cut */
};

/* Reads a regular file that is open. Free the text whatever the outcome. */
bool kept_text_read(struct kept_text *kept, const struct output *output, struct error *error);
void kept_text_free(struct kept_text *kept);

/* Whether it starts with this header, or was cut within it. */
bool kept_text_starts_with(const struct kept_text *kept, const char *header);

#endif
