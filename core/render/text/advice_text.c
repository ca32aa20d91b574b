#include "render/text/advice_text.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/text/terminal.h"
#include "render/text/wording.h"
#include "sweep/footprint.h"

static struct phrase bytes_phrase(double bytes) {
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1000;
    struct phrase phrase = {""};
    APPEND("%.3g %s", bytes, units[unit]);
    return phrase;
}

/* One series at the sizes of the run. */
struct advice {
    const struct series *series;
    const struct fc_problem *problems;
    size_t count;
    const struct scenario *scenario;
};

static const struct result *row_of(const struct advice *advice, size_t place) {
    return row_at_size(advice->series, &advice->problems[place]);
}

static const char *name_of(const struct advice *advice) {
    return advice->series->sole_of_library ? advice->series->library : advice->series->name;
}

/* Of its buffers. */
static double bytes_of(const struct advice *advice, size_t place) {
    return footprint_of(&advice->problems[place], advice->scenario).device_bytes;
}

static double extra_percent(const struct advice *advice, size_t place) {
    return 100 * (bytes_of(advice, place) / bytes_of(advice, 0) - 1);
}

static void add_row(struct document *document, const struct advice *advice, size_t place) {
    const struct result *given = row_of(advice, 0), *row = row_of(advice, place);
    char gain[64] = "", memory[32] = "";
    if (place && row->good && given->good)
        text_append(gain, sizeof gain, "%.2fx", padding_gain(given, row).value);
    text_append(memory, sizeof memory, "+%.1f%%", extra_percent(advice, place));
    document_cell(document, row->size->text);
    document_cell(document, row->good ? time_phrase(row->time_us).text : row->status_text);
    document_cell(document, gain);
    document_cell(document, place ? memory : bytes_phrase(bytes_of(advice, 0)).text);
}

static struct phrase gain_phrase(const struct advice *advice, size_t place) {
    struct ratio gain = padding_gain(row_of(advice, 0), row_of(advice, place));
    struct phrase phrase = {""};
    APPEND("%.2fx as fast (95%% interval %.2f to %.2f)", gain.value, gain.low, gain.high);
    return phrase;
}

static struct phrase memory_phrase(const struct advice *advice, size_t place) {
    struct phrase phrase = {""};
    APPEND("%.1f%% more memory (%s)", extra_percent(advice, place),
           bytes_phrase(bytes_of(advice, place) - bytes_of(advice, 0)).text);
    return phrase;
}

static void add_recommendation(struct document *document, const struct advice *advice) {
    struct recommendation recommendation =
        recommend_size(advice->series, advice->problems, advice->count);
    struct phrase given = size_phrase(advice->problems);
    struct phrase best = size_phrase(&advice->problems[recommendation.best]);
    document_add(document, BLOCK_TEXT, "%s: ", name_of(advice));
    switch (recommendation.what) {
    case RECOMMEND_NONE:
        document_extend(document, "no size has a verified time; the rows say why.");
        break;
    case RECOMMEND_ALONE:
        document_extend(document, "keep %s. No larger size has a time.", given.text);
        break;
    case RECOMMEND_NEEDED:
        document_extend(document, "pad to %s, for %s. %s has no time (%s).", best.text,
                        memory_phrase(advice, recommendation.best).text, given.text,
                        row_of(advice, 0)->status_text);
        break;
    case RECOMMEND_PAD:
        document_extend(document, "pad to %s. It is %s, for %s.", best.text,
                        gain_phrase(advice, recommendation.best).text,
                        memory_phrase(advice, recommendation.best).text);
        break;
    case RECOMMEND_UNSURE:
        document_extend(document,
                        "too close to call. %s is %s, for %s. A higher --repeat may tell.",
                        best.text, gain_phrase(advice, recommendation.best).text,
                        memory_phrase(advice, recommendation.best).text);
        break;
    case RECOMMEND_KEEP:
        document_extend(document, "keep %s. The best padding, %s, is %s.", given.text, best.text,
                        gain_phrase(advice, recommendation.best).text);
        break;
    }
}

/* Noise is left out, since the intervals show it. */
static void add_cautions(struct document *document, const struct results *results) {
    unsigned flags = 0;
    for (size_t i = 0; i < results->count; i++)
        flags |= results->rows[i].good ? results->rows[i].flags : 0;
    for (enum row_flag flag = 0; flag < ROW_FLAG_COUNT; flag++)
        if (flags >> flag & 1 && flag != ROW_FLAG_NOISY && row_flag_infos[flag].caution)
            document_add(document, BLOCK_WARNING, "Some rows are flagged %s: %s.",
                         row_flag_infos[flag].name, row_flag_infos[flag].caution);
}

void advice_print(const struct results *results, const struct fc_problem *problems, size_t count,
                  const struct scenario *scenario, FILE *to) {
    struct document document = {0};
    const struct series *end = results->series + results->series_count;
    struct advice advice = {NULL, problems, count, scenario};
    document_add(&document, BLOCK_TITLE, "Sizes for %s, %s", problem_phrase(problems).text,
                 scenario_phrase(scenario).text);
    for (advice.series = results->series; advice.series < end; advice.series++) {
        if (recommend_size(advice.series, problems, count).what == RECOMMEND_NONE)
            continue;
        document_table(&document, name_of(&advice), "lrrr", "size|time|gain|memory");
        for (size_t i = 0; i < count; i++)
            add_row(&document, &advice, i);
    }
    document_add(&document, BLOCK_HEADING, "Advice");
    for (advice.series = results->series; advice.series < end; advice.series++)
        add_recommendation(&document, &advice);
    add_cautions(&document, results);
    document_add(&document, BLOCK_TEXT,
                 "Padding changes the bins: they lie closer together, so the result is another "
                 "transform. Copying into the larger array is not timed.");
    document_print(&document, true, to);
    document_clear(&document);
}
