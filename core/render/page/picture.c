#include "render/page/picture.h"

#include "base/memory.h"
#include "base/text.h"
#include "render/page/markup.h"
#include "render/page/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { PANELS_ACROSS = 2, MARGIN = 12, TITLE_HEIGHT = 26, LINE_HEIGHT = 16, FONT_SIZE = 12 };

/* Text that is too long is set smaller rather than cut off. */
static void put_label(FILE *to, int x, int y, int right, bool bold, const char *text) {
    double fitting = (right - x - MARGIN) / ((double)text_width(text) * (bold ? 0.58 : 0.53));
    fprintf(to, "<text x=\"%d\" y=\"%d\"%s font-size=\"%.1f\">", x, y,
            bold ? " font-weight=\"bold\"" : "", fmin(FONT_SIZE, fitting));
    put_text(to, "%s", text);
    fputs("</text>\n", to);
}

/* Returns where it ends. */
static int put_panel(const struct drawing *drawing, const struct chart *panel, struct extent values,
                     int x, int y, FILE *to) {
    char *title = text_format("%s; %s", io_phrase(panel->conditions).text, panel->sizes.text);
    int line = PLOT_HEIGHT;
    fprintf(to, "<g class=\"plot\" transform=\"translate(%d %d)\">\n", x, y + TITLE_HEIGHT);
    put_label(to, MARGIN + SAMPLE_WIDTH + 18, -2, PLOT_WIDTH, true, title);
    free(title);
    plot_draw(drawing, panel, values, to);
    for (size_t i = 0; i < panel->count + (panel->guide > 0); i++) {
        const struct line *own = i < panel->count ? &panel->lines[i] : NULL;
        line += LINE_HEIGHT;
        put_sample(to, own ? &drawing->looks[own->series] : NULL, 2 * MARGIN, line - 4);
        put_label(to, MARGIN + SAMPLE_WIDTH + 18, line, PLOT_WIDTH, false,
                  own ? own->name : panel->guide_name);
    }
    fputs("</g>\n", to);
    return y + TITLE_HEIGHT + line + MARGIN;
}

/* Returns where it ends. */
static int put_caption(const char *text, int width, int y, FILE *to) {
    size_t room = (size_t)(width - 2 * MARGIN) * 10 / 56;
    for (size_t bytes; *text; text += bytes + (text[bytes] == ' ')) {
        for (bytes = strcspn(text, " ");
             text[bytes] && bytes + strcspn(text + bytes + 1, " ") < room;)
            bytes += 1 + strcspn(text + bytes + 1, " ");
        fprintf(to, "<text class=\"caption\" x=\"%d\" y=\"%d\" font-size=\"10\" fill=\"#555\">",
                MARGIN, y += 13);
        put_text(to, "%.*s", (int)bytes, text);
        fputs("</text>\n", to);
    }
    return y + MARGIN;
}

static bool stands_beside(const struct chart *chart, const struct chart *lead) {
    const struct point *a = chart->lines->points, *b = lead->lines->points;
    return chart->conditions->operation == lead->conditions->operation &&
           a->keys[KEY_BATCH] == b->keys[KEY_BATCH] && a->row->size->rank == b->row->size->rank &&
           (chart->measure->across == ACROSS_SIZES || a->row->size == b->row->size);
}

/* A chart with too many lines has them dealt out evenly. For the caller to free. */
static struct chart *panels_beside(const struct charts *charts, const struct chart *lead,
                                   size_t *count) {
    struct chart *panels = NULL;
    for (const struct chart *chart = charts->all; chart < charts->all + charts->count; chart++)
        for (size_t left = chart->count, lines; left && stands_beside(chart, lead); left -= lines) {
            panels = grow(panels, *count, sizeof *panels);
            struct chart *panel = &panels[(*count)++];
            *panel = *chart;
            panel->lines += chart->count - left;
            panel->count = lines = left / (1 + (left - 1) / MOST_LINES);
        }
    return panels;
}

static void put_picture(const struct drawing *drawing, const struct chart *panels, size_t count,
                        FILE *to) {
    int width = PLOT_WIDTH * (count > 1 ? PANELS_ACROSS : 1), height = TITLE_HEIGHT, top = 0;
    char *body = NULL, *caption = caption_of(drawing, panels, count);
    char *title = text_format("%s: %s, %s", drawing->measure->title,
                              operation_phrase(panels->conditions).text, panels->batch.text);
    size_t bytes;
    FILE *draft = must(open_memstream(&body, &bytes));
    struct extent values = {NAN, NAN};
    for (size_t i = 0; i < count; i++)
        values = extent_with(values, &panels[i]);
    put_label(draft, MARGIN, 20, width, true, title);
    for (size_t i = 0; i < count; i++) {
        top = i % PANELS_ACROSS ? top : height;
        int end = put_panel(drawing, &panels[i], values, (int)(i % PANELS_ACROSS) * PLOT_WIDTH, top,
                            draft);
        height = MAX(height, end);
    }
    height = put_caption(caption, width, height, draft);
    fclose(draft);
    fprintf(to,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
            "height=\"%d\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"%d\" "
            "fill=\"#222\" role=\"img\" aria-label=\"",
            width, height, width * 5 / 4, height * 5 / 4, FONT_SIZE);
    put_text(to, "%s", title);
    fprintf(to, "\">\n<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n%s</svg>\n", width, height,
            body);
    free(body);
    free(caption);
    free(title);
}

bool write_picture(const struct drawing *drawing, FILE *to, struct error *error) {
    struct charts charts = charts_make(drawing->findings, drawing->measure);
    const struct chart **order = charts_in_order(&charts, drawing->findings);
    size_t count = 0;
    struct chart *panels = *order ? panels_beside(&charts, *order, &count) : NULL;
    if (count)
        put_picture(drawing, panels, count, to);
    free(panels);
    free(order);
    charts_free(&charts);
    return count || nothing_to_draw(drawing->measure, error);
}
