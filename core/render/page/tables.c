#include "render/page/tables.h"

#include "base/memory.h"
#include "render/page/markup.h"
#include "render/text/wording.h"

#include <math.h>
#include <stdlib.h>

/* A ranking as bars with their intervals. */

enum { UNFOLDED_BARS = 7 };

static const char table_start[] = "<table class=\"ranking\"><col><col class=\"bar\">"
                                  "<col class=\"ratio\"><col class=\"cases\">\n";

/* Bars start at 0 on a linear scale, so that twice as long is twice as fast. */
static void put_bar(struct ratio ratio, double longest, unsigned colour, FILE *to) {
    double scale = 99 / longest;
    fprintf(to,
            "<svg viewBox=\"0 0 100 10\" preserveAspectRatio=\"none\">"
            "<rect y=\"1\" width=\"%.2f\" height=\"8\" fill=\"#%06x\" fill-opacity=\"0.6\"/>"
            "<path d=\"M%.2f 0v10\" stroke=\"#999\"/>",
            ratio.value * scale, colour, scale);
    if (ratio.low < ratio.high)
        fprintf(to, "<path class=\"interval\" d=\"M%.2f 3v4m0-2H%.2fm0-2v4\" stroke=\"#000\"/>",
                ratio.low * scale, ratio.high * scale);
    fputs("</svg>", to);
}

static void put_standing(const struct drawing *drawing, const struct ranking *ranking,
                         const struct standing *standing, double longest, FILE *to) {
    const struct speedup *speedup = &standing->speedup;
    struct look look = drawing->looks[standing->series];
    fputs("<tr><th>", to);
    put_icon(to, look);
    put_text(to, "%s", drawing->comparison->results.series[standing->series].title);
    if (standing->lack.cases)
        put_text(to, " (%zu of %zu cases %s)", standing->lack.cases, ranking->timed,
                 standing->lack.first->status_text);
    if (!speedup->cases) {
        fputs("</th><td colspan=\"3\">no case in common</td></tr>\n", to);
        return;
    }
    if (standing->series == ranking->baseline)
        fputs("</th><td class=\"gauge\" title=\"the baseline\">", to);
    else
        fprintf(to,
                "</th><td class=\"gauge\" title=\"95%% interval %s to %s; from %s to %s over the "
                "cases\">",
                figure_phrase(speedup->ratio.low).text, figure_phrase(speedup->ratio.high).text,
                figure_phrase(speedup->least).text, figure_phrase(speedup->most).text);
    put_bar(speedup->ratio, longest, look.colour, to);
    fprintf(to, "</td><td class=\"r\">%sx</td><td class=\"r\">%zu</td></tr>\n",
            figure_phrase(speedup->ratio.value).text, speedup->cases);
}

void put_ranking(const struct drawing *drawing, const struct ranking *ranking, FILE *to) {
    double longest = 1;
    for (size_t i = 0; i < ranking->count; i++)
        longest = fmax(longest, ranking->standings[i].speedup.ratio.high);
    fputs("<figure><figcaption>", to);
    put_text(to, "%s", conditions_phrase(ranking->conditions).text);
    fprintf(to, "</figcaption>\n%s<thead><tr><td colspan=\"3\">", table_start);
    put_text(to, "speed-up over %s", drawing->comparison->results.series[ranking->baseline].title);
    fputs("</td><td class=\"r\">cases</td></tr></thead>\n", to);
    bool folded = ranking->count > UNFOLDED_BARS + 1;
    for (size_t i = 0; i < ranking->count; i++) {
        if (folded && i == UNFOLDED_BARS)
            fprintf(to, "</table><details><summary>%zu more</summary>%s", ranking->count - i,
                    table_start);
        put_standing(drawing, ranking, &ranking->standings[i], longest, to);
    }
    fprintf(to, "</table>%s</figure>\n", folded ? "</details>" : "");
}

/* The fastest in each case, as tables of size by batch. */

enum { MOST_COLUMNS = 24, LONGEST_NAME_IN_CELL = 12 };

static uint64_t batching_of_case(const struct joined_case *joined) {
    return joined->best->sliding && joined->runner_up->sliding ? SLIDING : joined->batch;
}

static bool is_won(const struct drawing *drawing, const struct joined_case *joined) {
    const struct findings *findings = drawing->findings;
    return winner_of(findings->results, ranking_under(&findings->rankings, joined->conditions),
                     joined);
}

static void put_cell(const struct drawing *drawing, const struct joined_case *joined, FILE *to) {
    const struct results *results = &drawing->comparison->results;
    const struct series *best = &results->series[joined->best->series];
    struct phrase ratio = figure_phrase(joined->runner_up_ratio.value);
    bool noisy = is_too_noisy(joined->runner_up_ratio), won = is_won(drawing, joined);
    fputs("<td title=\"", to);
    put_text(to, "%s: %s is %sx as fast as %s%s", case_phrase(joined->size, joined->batch).text,
             best->title, ratio.text, results->series[joined->runner_up->series].title,
             won               ? ""
             : joined->decided ? ", but the fastest overall did not run this case"
             : noisy           ? ", but the data is too noisy to tell"
             : verdict_of(joined->runner_up_ratio) == VERDICT_CLOSE
                 ? ", which is too close to call"
                 : ", but another was timed in a different way");
    if (!won) {
        fprintf(to, "\" class=\"close\">%s</td>",
                joined->decided ? "not all ran"
                : noisy         ? "noisy"
                                : "close");
        return;
    }
    fprintf(to, "\" style=\"background:#%06x30\">", drawing->looks[joined->best->series].colour);
    put_icon(to, drawing->looks[joined->best->series]);
    if (*best->library && text_width(best->library) <= LONGEST_NAME_IN_CELL)
        put_text(to, "%s ", best->library);
    fprintf(to, "%sx</td>", ratio.text);
}

/* The smallest batchings, in order. */
static size_t find_batchings(const struct joined_case **judged, size_t count, uint64_t *batchings) {
    size_t found = 0;
    for (; found < MOST_COLUMNS; found++) {
        batchings[found] = 0;
        for (size_t i = 0; i < count; i++) {
            uint64_t batching = batching_of_case(judged[i]);
            if ((!found || batching > batchings[found - 1]) &&
                (!batchings[found] || batching < batchings[found]))
                batchings[found] = batching;
        }
        if (!batchings[found])
            break;
    }
    return found;
}

static void put_key(const struct drawing *drawing, const struct joined_case **judged, size_t count,
                    FILE *to) {
    const struct results *results = &drawing->comparison->results;
    bool wins[MOST_DRAWN_SERIES] = {false};
    for (size_t i = 0; i < count; i++)
        wins[judged[i]->best->series] |= is_won(drawing, judged[i]);
    fputs("<div class=\"legend\">", to);
    for (size_t i = 0; i < results->series_count; i++)
        if (wins[i]) {
            fputs("<span>", to);
            put_icon(to, drawing->looks[i]);
            put_text(to, "%s", results->series[i].title);
            fputs("</span>", to);
        }
    fputs("</div>", to);
}

static void put_map(const struct drawing *drawing, const struct joined_case **judged, size_t count,
                    FILE *to) {
    uint64_t batchings[MOST_COLUMNS];
    size_t batching_count = find_batchings(judged, count, batchings);
    fputs("<div class=\"scroll\"><table class=\"map\"><caption>", to);
    put_text(to, "%s%s", conditions_phrase(judged[0]->conditions).text,
             batching_count == MOST_COLUMNS ? ", the smallest batches" : "");
    fputs("</caption>\n<tr><th class=\"r\">size</th>", to);
    for (size_t t = 0; t < batching_count; t++)
        fprintf(to, "<th>%s</th>", batching_phrase(1, batchings[t]).text);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && judged[end]->size == judged[first]->size)
            end++;
        fprintf(to, "</tr>\n<tr><th class=\"r\">%s</th>", judged[first]->size->text);
        for (size_t t = 0; t < batching_count; t++) {
            size_t i = first;
            while (i < end && batching_of_case(judged[i]) != batchings[t])
                i++;
            if (i < end)
                put_cell(drawing, judged[i], to);
            else
                fputs("<td></td>", to);
        }
    }
    fputs("</tr></table>", to);
    put_key(drawing, judged, count, to);
    fputs("</div>\n", to);
}

size_t put_winner_maps(const struct drawing *drawing, FILE *to) {
    const struct comparison *comparison = drawing->comparison;
    const struct cases *cases = &comparison->cases;
    const struct joined_case **judged = allocate(cases->count, sizeof(struct joined_case *));
    size_t drawn = 0;
    for (size_t first = 0, length; first < cases->count; first += length) {
        size_t count = 0;
        length = group_length(cases, &cases->all[first]);
        for (size_t i = first; i < first + length; i++)
            if (cases->all[i].best && comparison_includes(comparison, &cases->all[i]))
                judged[count++] = &cases->all[i];
        if (count && drawn++ < MOST_PANELS)
            put_map(drawing, judged, count, to);
    }
    free(judged);
    return drawn;
}

/* Each stage's share of the time, as bars. */

enum { MOST_BARS = 16 };

/* Light for the bus and dark for the device, so that they differ without colour too. */
static const char *colour_of(size_t stage) {
    static const char *const light[] = {"#9ccfee", "#f2c75c"};
    static const char *const dark[] = {"#cc79a7", "#1d3557", "#6a3d9a",
                                       "#009e73", "#a34700", "#555555"};
    size_t place = 0;
    for (size_t i = 0; i < stage; i++)
        place += stage_infos[i].crosses_bus == stage_infos[stage].crosses_bus;
    return stage_infos[stage].crosses_bus ? light[place % COUNT_OF(light)]
                                          : dark[place % COUNT_OF(dark)];
}

static double phase_us(const struct result *row, size_t phase) {
    return row->good ? fmax(0, cell_number(row->cells, stage_columns[phase].time)) : 0;
}

/* 0 unless the row has several. */
static double sum_of_phases(const struct result *row) {
    double sum = 0;
    size_t count = 0;
    for (size_t p = 0; p < STAGE_COUNT; p++) {
        sum += phase_us(row, p);
        count += phase_us(row, p) > 0;
    }
    return count > 1 ? sum : 0;
}

static void put_phase_bar(const struct result *row, bool *used, FILE *to) {
    double sum = sum_of_phases(row), at = 0;
    fprintf(to,
            "<tr><th class=\"r\">%s</th><td><svg viewBox=\"0 0 100 1\" "
            "preserveAspectRatio=\"none\">",
            case_phrase(row->size, row->batch).text);
    for (size_t p = 0; p < STAGE_COUNT; p++) {
        double share = 100 * phase_us(row, p) / sum;
        if (share == 0)
            continue;
        fprintf(to,
                "<rect x=\"%.2f\" width=\"%.2f\" height=\"1\" fill=\"%s\">"
                "<title>%s: %s, %.0f%%</title></rect>",
                at, share, colour_of(p), stage_infos[p].title, time_phrase(phase_us(row, p)).text,
                share);
        used[p] = true;
        at += share;
    }
    fprintf(to, "</svg></td><td class=\"r\">%s</td></tr>\n", time_phrase(sum).text);
}

/* Of many rows, an even spread that includes the first and the last. */
static void put_bars(const struct results *results, const struct result **rows, size_t count,
                     FILE *to) {
    bool used[STAGE_COUNT] = {false};
    size_t bars = count < MOST_BARS ? count : MOST_BARS;
    fprintf(to, "<div data-series=\"%u\"><table class=\"phases\"><caption>", rows[0]->series);
    put_text(to, "%s: %s", results->series[rows[0]->series].title,
             conditions_phrase(rows[0]->conditions).text);
    fputs("</caption>\n", to);
    for (size_t i = 0; i < bars; i++)
        put_phase_bar(rows[i ? i * (count - 1) / (bars - 1) : 0], used, to);
    fputs("</table><div class=\"legend\">", to);
    for (size_t p = 0; p < STAGE_COUNT; p++)
        if (used[p])
            fprintf(to, "<span><i style=\"background:%s\"></i>%s</span>", colour_of(p),
                    stage_infos[p].title);
    fputs("</div></div>\n", to);
}

size_t put_phases(const struct results *results, FILE *to) {
    const struct result **rows = allocate(results->count, sizeof(struct result *));
    size_t drawn = 0;
    for (size_t first = 0, length; first < results->count; first += length) {
        size_t count = 0;
        length = same_conditions_length(results, &results->rows[first]);
        for (const struct result *row = &results->rows[first]; row < &results->rows[first + length];
             row++)
            if (sum_of_phases(row) > 0) {
                count -= count && rows[count - 1]->size == row->size;
                rows[count++] = row;
            }
        if (count && drawn++ < MOST_PANELS)
            put_bars(results, rows, count, to);
    }
    free(rows);
    return drawn;
}
