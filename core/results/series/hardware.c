#include "results/series/hardware.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* How much of a device's description a name shows. Each level has the words of those before it. */
enum level { MODEL, VARIANT, BRAND, VERBATIM };

static const struct {
    enum level level;
    const char *pattern;
} lesser_words[] = {
    {VARIANT, "[0-9]+GB|HBM[0-9e]*|PCIe|SXM[0-9]*|NVL|[0-9]+-Cores?"},
    {BRAND, "NVIDIA|AMD|Intel|GeForce|Tesla|Instinct|Platinum|Gold|Silver|Bronze|Core"},
    {BRAND, "[0-9.]*[GM]Hz|[0-9]+th|Gen"},
    {VERBATIM, "Processor|CPU|Corporation|[@]"}};

struct kind {
    const char *description, *cores; /* the cores of a CPU, or "" */
    char *name;
};

static enum level level_of(const char *word) {
    enum level level = MODEL;
    for (size_t i = 0; level == MODEL && i < COUNT_OF(lesser_words); i++)
        if (text_matches(word, lesser_words[i].pattern))
            level = lesser_words[i].level;
    return level;
}

static char *without_trademarks(const char *description) {
    static const char *const marks[] = {"(R)", "(TM)", "\u00ae", "\u2122"};
    char *text = must(strdup(description));
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        for (char *at = text; (at = strcasestr(at, marks[i]));)
            memset(at, ' ', strlen(marks[i]));
    return text;
}

/* What follows a comma or "with" describes a variant. A name needs a letter: "8800" is none. */
static char *shorten(const char *description, enum level shown) {
    if (shown == VERBATIM)
        return must(strdup(description));
    char *words = without_trademarks(description), *rest = NULL, name[160] = "";
    enum level least = MODEL;
    for (char *word = strtok_r(words, " ", &rest), *next; word; word = next) {
        next = strtok_r(NULL, " ", &rest);
        bool ends_clause = word[strlen(word) - 1] == ',';
        word[strlen(word) - ends_clause] = '\0';
        if (strcasecmp(word, "with") == 0)
            least = VARIANT;
        bool is_clock = next && text_matches(next, "[GM]Hz.*");
        if (least <= shown && (is_clock ? BRAND : level_of(word)) <= shown)
            text_append(name, sizeof name, "%s%s", *name ? " " : "", word);
        if (ends_clause)
            least = VARIANT;
    }
    free(words);
    text_mend(name);
    return name[strspn(name, "0123456789 ")] ? must(strdup(name)) : shorten(description, shown + 1);
}

static char *name_at(const struct kind *kind, enum level level) {
    return *kind->description ? shorten(kind->description, level) : must(strdup(UNNAMED_HARDWARE));
}

/* Where kinds share a name and their `longer` ones differ, they take those. Frees the rest. */
static void lengthen(struct kind *kinds, size_t count, char **longer) {
    struct index names = {0};
    size_t *group = allocate(count, sizeof *group), *first = allocate(count, sizeof *first);
    bool *varies = allocate(count, sizeof *varies);
    for (size_t i = 0; i < count; i++) {
        size_t before = names.count;
        group[i] = index_add(&names, kinds[i].name, strlen(kinds[i].name));
        if (group[i] == before)
            first[before] = i;
        varies[group[i]] |= strcasecmp(longer[i], longer[first[group[i]]]) != 0;
    }
    for (size_t i = 0; i < count; i++) {
        free(varies[group[i]] ? kinds[i].name : longer[i]);
        if (varies[group[i]])
            kinds[i].name = longer[i];
    }
    index_free(&names);
    free(group);
    free(first);
    free(varies);
}

static void name_kinds(struct kind *kinds, size_t count) {
    char **longer = allocate(count, sizeof *longer);
    for (size_t i = 0; i < count; i++)
        kinds[i].name = name_at(&kinds[i], MODEL);
    for (enum level level = VARIANT; level <= VERBATIM; level++) {
        for (size_t i = 0; i < count; i++)
            longer[i] = name_at(&kinds[i], level);
        lengthen(kinds, count, longer);
    }
    for (size_t i = 0; i < count; i++)
        longer[i] =
            text_format("%s%s%s", kinds[i].cores, *kinds[i].cores ? "-core " : "", kinds[i].name);
    lengthen(kinds, count, longer);
    free(longer);
}

/* An OpenCL runtime has a name of its own for the processor that it runs on. */
static struct kind kind_of(const struct series *series) {
    const char *device = cell_text(series->about, COLUMN_DEVICE);
    const char *cpu = cell_text(series->about, COLUMN_CPU);
    if (!series_is_on_cpu(series))
        return (struct kind){.description = device, .cores = ""};
    return (struct kind){.description = !*device || (*cpu && strstr(device, cpu)) ? cpu : device,
                         .cores = cell_text(series->about, COLUMN_CORES)};
}

void name_hardware(struct results *results) {
    struct index index = {0};
    struct key key = {0};
    struct kind *kinds = allocate(results->series_count, sizeof *kinds);
    for (size_t i = 0; i < results->series_count; i++) {
        struct series *series = &results->series[i];
        struct kind kind = kind_of(series);
        key_add_text(&key, kind.description);
        text_lower(key.text);
        key_add_text(&key, kind.cores);
        if (index_add_key(&index, &key, &series->hardware_number) ||
            strcmp(kind.description, kinds[series->hardware_number].description) < 0)
            kinds[series->hardware_number] = kind;
    }
    results->hardware_count = index.count;
    name_kinds(kinds, index.count);
    for (size_t i = 0; i < results->series_count; i++)
        results->series[i].hardware = must(strdup(kinds[results->series[i].hardware_number].name));
    for (size_t i = 0; i < index.count; i++)
        free(kinds[i].name);
    free(kinds);
    free(key.text);
    index_free(&index);
}
