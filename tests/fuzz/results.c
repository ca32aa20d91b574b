/* Takes the input as a results file through every reader and writer but the workbook. Beyond
 * crashes and leaks, it checks that what merge writes is read back to the same bytes. */
#include "base/memory.h"
#include "base/text.h"
#include "render/export/benchmark_json.h"
#include "render/export/findings_json.h"
#include "render/export/markdown.h"
#include "render/page/page.h"
#include "render/page/picture.h"
#include "render/text/grid.h"
#include "render/text/listing.h"
#include "render/text/outline.h"
#include "render/text/terminal.h"
#include "results/merge/merger.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "broken: %s\n", what);
        abort();
    }
}

struct scratch {
    int descriptor;
    char *path;
};

static struct scratch scratch_open(void) {
    int descriptor = memfd_create("results", 0);
    return (struct scratch){descriptor, text_format("/proc/self/fd/%d", descriptor)};
}

static void scratch_close(struct scratch *scratch) {
    close(scratch->descriptor);
    free(scratch->path);
}

static char *contents(const struct scratch *scratch) {
    size_t bytes = (size_t)lseek(scratch->descriptor, 0, SEEK_END);
    char *text = allocate(bytes + 1, 1);
    require(pread(scratch->descriptor, text, bytes, 0) == (ssize_t)bytes, "a whole read");
    return text;
}

static bool merge(struct scratch *from, struct scratch *to, struct error *error) {
    struct merger merger = {0};
    struct output output = {0};
    bool merged =
        merger_read(&merger, &(struct sources){.paths = &from->path, .count = 1}, error) &&
        output_open(&output, to->path, OUTPUT_REPLACE, error) &&
        merger_write(&merger, &output, error);
    output_close(&output, error);
    merger_free(&merger);
    return merged;
}

static void check_merge(struct scratch *input) {
    struct scratch once = scratch_open(), twice = scratch_open();
    struct error error;
    if (merge(input, &once, &error)) {
        require(merge(&once, &twice, &error), error.text);
        char *first = contents(&once), *second = contents(&twice);
        require(strcmp(first, second) == 0, "a second merge changes nothing");
        free(first);
        free(second);
    }
    scratch_close(&once);
    scratch_close(&twice);
}

static void show(struct scratch *input, const char *baseline) {
    struct comparison comparison = {.results.sources = {.paths = &input->path, .count = 1}};
    struct document document = {0};
    struct error error;
    packer_keep_all(&comparison.results.packer);
    struct findings findings = {0};
    struct gate gate;
    bool loaded = comparison_load(&comparison, baseline, baseline, &error);
    if (loaded && baseline)
        gate_check(&gate, &comparison, (struct gate_rules){5, 2, true});
    if (loaded && findings_make(&findings, &comparison, baseline ? &gate : NULL, &error)) {
        char *text = NULL;
        size_t bytes;
        FILE *to = must(open_memstream(&text, &bytes));
        describe_briefly(&document, &findings, (struct screen){.width = 40}, 23, false);
        write_markdown(&findings, to);
        write_findings_json(&findings, to);
        write_benchmark_json(&comparison.results, to);
        describe_grids(&document, &comparison.results, READABLE_TIME, 4);
        document_print(&document, true, to);
        listing_print(&comparison, to);
        if (comparison.results.series_count <= MOST_DRAWN_SERIES) {
            struct drawing drawing = drawing_begin(&findings, &measures[MEASURE_GFLOPS]);
            write_page(&drawing, to, &error);
            for (drawing.measure = measures; drawing.measure < measures + MEASURE_COLUMN;
                 drawing.measure++)
                write_picture(&drawing, to, &error);
            drawing_end(&drawing);
        }
        fflush(to);
        require(!strchr(text, '\033'), "no escape sequence is shown");
        listing_write_csv(&comparison, to);
        fclose(to);
        free(text);
    }
    document_clear(&document);
    findings_free(&findings);
    comparison_free(&comparison);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    struct scratch input = scratch_open();
    require(write(input.descriptor, data, bytes) == (ssize_t)bytes, "a whole write");
    check_merge(&input);
    show(&input, bytes % 2 ? NULL : "1");
    scratch_close(&input);
    return 0;
}
