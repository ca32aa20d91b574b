#include "base/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(struct error *error, const char *format, ...) {
    struct error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    *error = fresh;
}

char *text_make_printable(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f) /* C1 controls in UTF-8 */
            at[0] = at[1] = ' ';
        else if (iscntrl(*at))
            *at = ' ';
    }
    return text;
}

void status_line(const char *text) {
    static int shown;
    int length = (int)strlen(text);
    if (shown || length)
        fprintf(stderr, "\r%-*s\r", shown, text);
    shown = length;
}

void say(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    status_line("");
    fprintf(stderr, "fftcompare: %s\n", text_make_printable(line));
}

int error_report(const struct error *error) {
    say("%s", error->text);
    return EXIT_USAGE;
}
