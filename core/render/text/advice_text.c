#include "render/text/advice_text.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/text/terminal.h"
#include "render/text/wording.h"

static struct phrase bytes_phrase(double bytes) {
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1000;
    struct phrase phrase = {""};
    APPEND("%.3g %s", bytes, units[unit]);
    return phrase;
}

static double extra_percent(const struct advice *advice, const struct candidate *candidate) {
    return 100 * (candidate->bytes / advice->candidates->bytes - 1);
}

static void add_row(struct document *document, const struct advice *advice,
                    const struct candidate *one) {
    const struct candidate *given = advice->candidates;
    char gain[64] = "", memory[32] = "";
    if (one != given && one->status == STATUS_OK && given->status == STATUS_OK)
        text_append(gain, sizeof gain, "%.2fx", advice_gain(advice, one).value);
    if (one != given)
        text_append(memory, sizeof memory, "+%.1f%%", extra_percent(advice, one));
    document_cell(document, size_phrase(&one->problem).text);
    document_cell(document, one->status == STATUS_OK ? time_phrase(one->seconds.median * US).text
                                                     : status_names[one->status]);
    document_cell(document, gain);
    document_cell(document, one == given ? bytes_phrase(one->bytes).text : memory);
}

static struct phrase gain_phrase(const struct advice *advice, const struct candidate *candidate) {
    struct ratio gain = advice_gain(advice, candidate);
    struct phrase phrase = {""};
    APPEND("%.2fx as fast (95%% interval %.2f to %.2f)", gain.value, gain.low, gain.high);
    return phrase;
}

static struct phrase memory_phrase(const struct advice *advice, const struct candidate *candidate) {
    struct phrase phrase = {""};
    APPEND("%.1f%% more memory (%s)", extra_percent(advice, candidate),
           bytes_phrase(candidate->bytes - advice->candidates->bytes).text);
    return phrase;
}

static void add_recommendation(struct document *document, const struct advice *advice) {
    struct recommendation recommendation = advice_recommendation(advice);
    struct phrase given = size_phrase(&advice->candidates->problem);
    struct phrase best = size_phrase(&recommendation.best->problem);
    document_add(document, BLOCK_TEXT, "%s: ", advice->entry.text);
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
                        status_names[advice->candidates->status]);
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
static void add_cautions(struct document *document, const struct advice *all, size_t count) {
    unsigned flags = 0;
    for (const struct advice *advice = all; advice < all + count; advice++)
        for (size_t i = 0; i < advice->count; i++)
            flags |=
                advice->candidates[i].status == STATUS_OK ? advice->candidates[i].flags.known : 0;
    for (enum row_flag flag = 0; flag < ROW_FLAG_COUNT; flag++)
        if (flags >> flag & 1 && flag != ROW_FLAG_NOISY && row_flag_infos[flag].caution)
            document_add(document, BLOCK_WARNING, "Some rows are flagged %s: %s.",
                         row_flag_infos[flag].name, row_flag_infos[flag].caution);
}

void advice_print(const struct advice *all, size_t count, const struct scenario *scenario,
                  FILE *to) {
    struct document document = {0};
    for (const struct advice *advice = all; advice < all + count; advice++) {
        if (!advice->count)
            continue;
        if (!document.count)
            document_add(&document, BLOCK_TITLE, "Sizes for %s, %s",
                         problem_phrase(&advice->candidates->problem).text,
                         scenario_phrase(scenario).text);
        if (advice_recommendation(advice).what == RECOMMEND_NONE)
            continue;
        document_table(&document, advice->entry.text, "lrrr", "size|time|gain|memory");
        for (size_t i = 0; i < advice->count; i++)
            add_row(&document, advice, &advice->candidates[i]);
    }
    document_add(&document, BLOCK_HEADING, "Advice");
    for (const struct advice *advice = all; advice < all + count; advice++)
        if (advice->count)
            add_recommendation(&document, advice);
    add_cautions(&document, all, count);
    document_add(&document, BLOCK_TEXT,
                 "Padding changes the bins: they lie closer together, so the result is another "
                 "transform. Copying into the larger array is not timed.");
    document_print(&document, true, to);
    document_clear(&document);
}
