#include "render/page/chart.h"

#include "render/page/markup.h"
#include "render/page/plot.h"

enum { PLOTS_ACROSS = 2, TITLE_HEIGHT = 26, LEGEND_LINE = 17, GAP = 12, FONT_SIZE = 12 };

/* Text that is too long is set smaller rather than cut off. */
static void put_label(FILE *to, int x, int y, int right, bool bold, const char *text) {
    double fitting = (right - x - 8) / ((double)text_width(text) * (bold ? 0.62 : 0.55));
    fprintf(to, "<text x=\"%d\" y=\"%d\"%s", x, y, bold ? " font-weight=\"bold\"" : "");
    if (fitting < FONT_SIZE)
        fprintf(to, " font-size=\"%.1f\"", fitting);
    putc('>', to);
    put_text(to, "%s", text);
    fputs("</text>\n", to);
}

static void put_plot(const struct drawing *drawing, const struct figure *figure,
                     const struct plot *plot, int x, int y, FILE *to) {
    struct frame frame = frame_around(figure, plot);
    fprintf(to, "<g class=\"plot\" transform=\"translate(%d %d)\">\n", x, y + TITLE_HEIGHT);
    put_label(to, PLOT_LEFT, -2, PLOT_WIDTH, true, plot->title);
    plot_draw(drawing, &frame, plot, to);
    struct legend legend = legend_of(drawing, plot, false);
    for (size_t i = 0; i < legend.count; i++) {
        int line = frame.height + (int)(i + 1) * LEGEND_LINE;
        put_legend_sample(drawing, &legend.entries[i], PLOT_LEFT - SAMPLE_WIDTH - 6, line - 4, to);
        put_label(to, PLOT_LEFT, line, PLOT_WIDTH, false, legend.entries[i].text);
    }
    legend_free(&legend);
    fputs("</g>\n", to);
}

/* Of the row of plots that starts with number `first`. */
static int row_height(const struct drawing *drawing, const struct figure *figure, size_t first) {
    int tallest = 0;
    for (size_t i = first; i < first + PLOTS_ACROSS && i < figure->count; i++) {
        struct legend legend = legend_of(drawing, &figure->plots[i], false);
        int height =
            frame_around(figure, &figure->plots[i]).height + (int)legend.count * LEGEND_LINE;
        tallest = height > tallest ? height : tallest;
        legend_free(&legend);
    }
    return TITLE_HEIGHT + tallest + GAP;
}

static void put_figure(const struct drawing *drawing, const struct figure *figure, FILE *to) {
    int width = PLOT_WIDTH * (figure->count > 1 ? PLOTS_ACROSS : 1), height = TITLE_HEIGHT;
    for (size_t i = 0; i < figure->count; i += PLOTS_ACROSS)
        height += row_height(drawing, figure, i);
    fprintf(to,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
            "height=\"%d\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"%d\" "
            "fill=\"#222\" role=\"img\" aria-label=\"",
            width, height, width * 5 / 4, height * 5 / 4, FONT_SIZE);
    put_text(to, "%s against size: %s", figure->measure->axis, figure->title);
    fprintf(to, "\">\n<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", width, height);
    put_label(to, 8, 18, width, true, figure->title);
    for (size_t i = 0, y = TITLE_HEIGHT; i < figure->count; i++) {
        if (i && i % PLOTS_ACROSS == 0)
            y += (size_t)row_height(drawing, figure, i - PLOTS_ACROSS);
        put_plot(drawing, figure, &figure->plots[i], (int)(i % PLOTS_ACROSS) * PLOT_WIDTH, (int)y,
                 to);
    }
    fputs("</svg>\n", to);
}

bool write_chart(const struct findings *findings, FILE *to, struct error *error) {
    struct drawing drawing = drawing_begin(findings);
    struct figures figures = figures_build(&drawing, MEASURE_GFLOPS);
    bool any = figures.count > 0;
    if (any)
        put_figure(&drawing, fullest_figure(&figures), to);
    figures_free(&figures);
    drawing_end(&drawing);
    return any || FAIL(error, "there is nothing to draw: no row has both a size and gflops");
}
