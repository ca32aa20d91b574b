#include "base/memory.h"
#include "cli/commands.h"
#include "render/text/wording.h"
#include "workload/watched.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct flag flags[] = {
    {"--wisdom", "FILE", "FFTW's plans, as 'advise' or fftw:wisdom= kept them"}, {0}};

/* The program may change its folder, and each of its processes reads the file. */
static bool offer(const char *path) {
    char *whole = realpath(path, NULL);
    struct stat about;
    bool readable = whole && stat(whole, &about) == 0 && access(whole, R_OK) == 0;
    bool usable = readable && S_ISREG(about.st_mode);
    if (usable)
        setenv(WISDOM_VARIABLE, whole, true);
    else
        say("cannot read %s: %s; the program runs without it", path,
            readable ? "it is not a plain file" : strerror(errno));
    free(whole);
    return usable;
}

static void say_what_came_of_it(const struct tally *tally, const char *path) {
    uint64_t plans = tally->fftw_plans, refused = tally->refused_plans;
    if (!plans) {
        say("0 plans came from %s: the program made none through a shared FFTW", path);
        return;
    }
    say("%" PRIu64 " of %" PRIu64 " plan%s came from %s%s", (uint64_t)tally->wise_plans, plans,
        plural(plans), path,
        refused == plans ? ", which is damaged, or is for another precision, another build of "
                           "FFTW or another use of threads; 'fftcompare advise' makes one that fits"
                         : "");
}

static int apply(const struct arguments *arguments) {
    const char *path = arguments->values[0];
    struct error error;
    if (!path || !arguments->operand_count) {
        error_set(&error, "apply needs %s: fftcompare apply --wisdom FILE -- COMMAND...",
                  path ? "a command to run" : "a file of plans");
        return error_report(&error);
    }
    char **words = arguments_words(arguments);
    struct watched watched = {0};
    bool offered = offer(path);
    if (!watch_command(words, false, &watched, &error))
        say("%s", error.text);
    else if (offered)
        say_what_came_of_it(watched.tally, path);
    watched_free(&watched);
    free(words);
    return watched.status;
}

const struct command apply_command = {
    "apply",
    "-- COMMAND...",
    "Run an unmodified program with the plans that advise found",
    flags,
    "  fftcompare advise --wisdom silicon.wisdom -- pw.x -in silicon.in\n"
    "  fftcompare apply --wisdom silicon.wisdom -- pw.x -in silicon.in\n",
    apply};
