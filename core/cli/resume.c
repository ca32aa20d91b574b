#include "cli/resume.h"

#include "base/memory.h"
#include "base/text.h"
#include "results/read/reader.h"
#include "run/rows.h"
#include "run/schedule.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

/* What an interrupted run left in one of its files. */

struct kept_text {
    char *text;
    size_t bytes;
    size_t whole; /* of those, up to the end of the last line that is not cut */
};

/* Reads a regular file that is open. Free the text whatever the outcome. */
static bool kept_text_read(struct kept_text *kept, const struct output *output,
                           struct error *error) {
    off_t bytes = lseek(output->descriptor, 0, SEEK_END);
    if (bytes <= 0)
        return true;
    int file = open(output->name, O_RDONLY | O_CLOEXEC);
    char *text = file < 0 ? MAP_FAILED : mmap(NULL, (size_t)bytes, PROT_READ, MAP_PRIVATE, file, 0);
    bool mapped = text != MAP_FAILED || FAIL(error, "%s", strerror(errno));
    close(file);
    if (!mapped)
        return false;
    *kept = (struct kept_text){text, (size_t)bytes, (size_t)bytes};
    while (kept->whole > 0 && text[kept->whole - 1] != '\n')
        kept->whole--;
    return true;
}

static void kept_text_free(struct kept_text *kept) {
    if (kept->text)
        munmap(kept->text, kept->bytes);
}

/* Whether it starts with this header, or was cut within it. */
static bool kept_text_starts_with(const struct kept_text *kept, const char *header) {
    return !kept->text || memcmp(kept->text, header, MIN(kept->bytes, strlen(header))) == 0;
}

/* Keeping the --samples file of a resumed run in step with its rows. */

/* The row that a line belongs to, or 0 if it is none of this run's. */
static uint64_t row_of(const struct schedule *schedule, const char *line, size_t bytes) {
    const char *run = schedule->common.cells[COLUMN_RUN];
    size_t length = strlen(run);
    if (bytes <= length + 2 || memcmp(line, run, length) != 0 || line[length] != ',')
        return 0;
    uint64_t row = strtoull(line + length + 1, NULL, 10);
    return row <= schedule->row_count ? row : 0;
}

/* Copies the lines that stay, and counts the turns among them. */
static bool sift(const struct schedule *schedule, const struct kept_text *kept, FILE *to,
                 uint64_t *turns, struct error *error) {
    for (size_t at = 0, bytes, number = 1; at < kept->whole; at += bytes, number++) {
        const char *line = kept->text + at;
        bytes = (size_t)((const char *)memchr(line, '\n', kept->whole - at) - line) + 1;
        uint64_t row = row_of(schedule, line, bytes);
        if (!row && number > 1 && !strchr("#\n", *line))
            return FAIL(error, "its line %zu is not from the run in %s; name another file", number,
                        schedule->results.name);
        if (row && schedule->pending[row])
            continue;
        fwrite(line, 1, bytes, to);
        *turns += row != 0;
    }
    return true;
}

/* Call once the kept rows are off the schedule; `turns` is how many those should have. Refuses a
 * file of another run. Lines of rows that will be measured again go when the output is kept. */
static bool resume_samples(struct schedule *schedule, uint64_t turns, struct error *error) {
    struct output *samples = &schedule->samples;
    if (!samples->lines || !samples->regular)
        return true;
    struct kept_text kept = {0};
    char *staying;
    size_t bytes;
    uint64_t found = 0;
    FILE *to = must(open_memstream(&staying, &bytes));
    bool usable = kept_text_read(&kept, samples, error) &&
                  (kept_text_starts_with(&kept, SAMPLES_HEADER) ||
                   FAIL(error, "it does not hold samples as this version writes them")) &&
                  sift(schedule, &kept, to, &found, error);
    fclose(to);
    if (usable && bytes != kept.bytes) {
        fwrite(staying, 1, bytes, samples->lines);
        usable = output_start_afresh(samples, error) && output_commit(samples, error);
    }
    if (usable && found < turns)
        say("warning: %s lacks %" PRIu64 " of the %" PRIu64 " turns of the rows that were kept",
            samples->name, turns - found, turns);
    free(staying);
    kept_text_free(&kept);
    return usable || FAIL(error, "cannot resume %s: %s", samples->name, error->text);
}

struct resumption {
    struct schedule *schedule;
    uint64_t turns; /* of the rows that are kept */
};

static const char *cell(const struct row *row, enum column column) {
    return row->cells[column] ? row->cells[column] : "";
}

static bool agrees(const struct row *found, const struct row *own, enum column column,
                   const char *what, struct error *error) {
    return strcmp(cell(found, column), cell(own, column)) == 0 ||
           FAIL(error, "it was made with another %s ('%s', and this run has '%s')", what,
                cell(found, column), cell(own, column));
}

static bool entry_agrees(const struct entries *entries, const struct row *found,
                         struct error *error) {
    for (size_t i = 0; i < entries->count; i++) {
        if (entries->all[i]->number != strtoul(cell(found, COLUMN_ENTRY), NULL, 10))
            continue;
        struct row own = {0};
        describe_entry(entries->all[i], &own);
        /* A backend that died while opening has not said what it is. */
        bool same = !found->cells[COLUMN_DEVICE] || !own.cells[COLUMN_DEVICE] ||
                    (agrees(found, &own, COLUMN_LIBRARY, "library version", error) &&
                     agrees(found, &own, COLUMN_DEVICE, "device", error) &&
                     agrees(found, &own, COLUMN_DRIVER, "driver", error) &&
                     agrees(found, &own, COLUMN_THREADS, "number of threads", error));
        same = same && agrees(found, &own, COLUMN_PLUGIN, "build of the plugin", error);
        row_clear(&own);
        return same;
    }
    return FAIL(error, "it has a backend that this run has not");
}

/* Only a row with a time says how many repeats it had. */
static bool repeats_agree(const struct row *found, unsigned repeats, struct error *error) {
    const char *text = found->cells[COLUMN_REPEATS];
    return !text || strtoul(text, NULL, 10) == repeats ||
           FAIL(error, "it was made with another --repeat ('%s', and this run has '%u')", text,
                repeats);
}

static bool take_row(const struct file_row *read, void *context, struct error *error) {
    const struct row *row = &read->row;
    struct resumption *resumption = context;
    struct schedule *schedule = resumption->schedule;
    const struct row *own = &schedule->common;
    uint64_t number;
    if (!agrees(row, own, COLUMN_MACHINE, "machine", error) ||
        !agrees(row, own, COLUMN_RATE, "--rate", error) ||
        !agrees(row, own, COLUMN_TAIL, "--tail", error) ||
        !agrees(row, own, COLUMN_SWEEP, "sweep or other backends", error) ||
        !agrees(row, own, COLUMN_SHARD, "shard", error) ||
        !agrees(row, own, COLUMN_LABEL, "label", error) ||
        !agrees(row, own, COLUMN_SEED, "seed", error) ||
        !repeats_agree(row, schedule->harness.sampler.repeats, error) ||
        !entry_agrees(&schedule->harness.entries, row, error))
        return false;
    if (!text_to_integer(cell(row, COLUMN_SWEEP_ROW), &number) || number > schedule->row_count ||
        !schedule->pending[number])
        return FAIL(error, "its row '%s' is doubled, or no part of this sweep",
                    cell(row, COLUMN_SWEEP_ROW));
    schedule->pending[number] = false;
    resumption->turns += strtoull(cell(row, COLUMN_SAMPLES), NULL, 10);
    int status = text_choose(cell(row, COLUMN_STATUS), status_names, "status", error);
    schedule->finding |= status_is_finding((enum status)status);
    row_set(&schedule->common, COLUMN_RUN, cell(row, COLUMN_RUN));
    return status >= 0;
}

static bool has_our_columns(const struct kept_text *kept, struct error *error) {
    char *header;
    size_t bytes;
    FILE *to = must(open_memstream(&header, &bytes));
    csv_write_header(to);
    fclose(to);
    bool ours = kept_text_starts_with(kept, header);
    free(header);
    return ours || FAIL(error, "its columns are not the ones that this version writes; measure "
                               "into a new file, and merge the two");
}

/* A row starts with the label, so the cut row's lines are the last one and any of the label's.
 * Counting quotes instead would let a stray one cost every row after it. */
static size_t bytes_to_keep(const struct kept_text *kept, const char *label) {
    char *start;
    size_t bytes, cut = 0;
    FILE *to = must(open_memstream(&start, &bytes));
    fputc('\n', to);
    csv_write_cell(to, label);
    fclose(to);
    for (size_t end = 2; end <= bytes && end <= kept->whole; end++)
        if (memcmp(kept->text + kept->whole - end, start, end) == 0)
            cut = end - 1;
    bool remark =
        !cut && kept->whole < kept->bytes && kept->text[kept->whole] == '#' && start[1] != '#';
    free(start);
    return remark ? kept->bytes : kept->whole - cut;
}

static bool take_rows(struct resumption *resumption, char *text, size_t bytes,
                      struct error *error) {
    FILE *rows = must(fmemopen(text, bytes, "r"));
    bool taken = rows_read(rows, resumption->schedule->results.name, take_row, resumption, error);
    fclose(rows);
    return taken;
}

bool schedule_resume(struct schedule *schedule, struct error *error) {
    struct output *results = &schedule->results;
    struct resumption resumption = {.schedule = schedule};
    struct kept_text kept = {0};
    bool usable = (results->regular || FAIL(error, "it is not a file")) &&
                  kept_text_read(&kept, results, error) && has_our_columns(&kept, error);
    size_t bytes =
        usable && kept.text ? bytes_to_keep(&kept, schedule->common.cells[COLUMN_LABEL]) : 0;
    usable = usable && (!bytes || take_rows(&resumption, kept.text, bytes, error));
    if (bytes > kept.whole) /* a remark, whose line the next row must not join */
        fputs(CSV_LINE_END, results->lines);
    kept_text_free(&kept);
    if (!usable)
        return FAIL(error, "cannot resume %s: %s", results->name, error->text);
    return resume_samples(schedule, resumption.turns, error) &&
           (ftruncate(results->descriptor, (off_t)bytes) == 0 ||
            FAIL(error, "cannot resume %s: %s", results->name, strerror(errno)));
}
