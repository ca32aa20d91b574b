#include "run/entries/settings.h"

#include "base/memory.h"
#include "base/text.h"
#include "sweep/shapes.h"
#include "system/parallel.h"
#include "system/system.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The value of a threads option: a count, "all", or a doubling range such as "1..16". */

/* One of the counts that a value stands for. */
struct thread_step {
    unsigned threads;
    bool in_range, has_next;
};

static bool read_count(const char *text, unsigned cpus, uint64_t *count) {
    *count = MIN(cpus, MAX_THREADS);
    return strcmp(text, "all") == 0 ||
           (text_to_integer(text, count) && *count >= 1 && *count <= MAX_THREADS);
}

/* Steps are numbered from 0. A range that ends in "all" ends with `cpus`, even where doubling
 * misses it. False if `value` has none of the three forms. */
static bool thread_step_of(const char *value, unsigned step, unsigned cpus,
                           struct thread_step *found) {
    const char *dots = strstr(value, ".."), *end = dots ? dots + 2 : value;
    char start[32] = "";
    text_append(start, sizeof start, "%.*s", dots ? (int)(dots - value) : -1, value);
    uint64_t first, last;
    if (!read_count(start, cpus, &first) || !read_count(end, cpus, &last) || first > last)
        return false;
    uint64_t threads = MIN(first << step, last);
    *found = (struct thread_step){(unsigned)threads, dots,
                                  strcmp(end, "all") == 0 ? threads < last : 2 * threads <= last};
    return true;
}

enum { MAX_NAME_BYTES = 80 };

const struct core_option_info core_options[CORE_OPTION_COUNT] = {
    {"device", "N|all", "which device, or each in turn [0]"},
    {"force-threads", "N|all", "exactly this many threads, even where fewer are faster"},
    {"ranks", "N", "the MPI ranks that share each transform, in place of --ranks"},
    {"name", "TEXT", "what comparisons and reports call this entry"},
};

/* What was given: NULL for an option that was not. */
struct given {
    char *own[MAX_OPTIONS], *core[CORE_OPTION_COUNT];
};

static size_t place_of(const char *key, const struct description *description) {
    size_t place = 0;
    while (place < description->option_count && strcmp(key, description->options[place].key) != 0)
        place++;
    return place;
}

bool core_option_applies(enum core_option option, const struct description *description) {
    if (option == OPTION_DEVICE)
        return !description->on_host;
    if (option == OPTION_RANKS)
        return description->distributed;
    bool has_threads = false;
    for (size_t i = 0; i < description->option_count; i++)
        has_threads |= description->options[i].type == FC_OPTION_THREADS;
    return place_of(core_options[option].key, description) == description->option_count &&
           (option != OPTION_FORCE_THREADS || (has_threads && !description->distributed));
}

static bool is_choice(const struct option_description *option, const char *value,
                      struct error *error) {
    char copy[sizeof option->choices], *rest = copy;
    const char *choices[sizeof copy + 1] = {0};
    TEXT_COPY(copy, option->choices);
    for (size_t i = 0; rest; i++)
        choices[i] = strsep(&rest, "|");
    return text_choose(value, choices, option->key, error) >= 0;
}

static bool is_valid(const struct option_description *option, char *value, struct error *error) {
    uint64_t integer;
    double number;
    if (option->type != FC_OPTION_TEXT && option->type != FC_OPTION_PATH)
        text_lower(value);
    switch (option->type) {
    case FC_OPTION_CHOICE:
        return is_choice(option, value, error);
    case FC_OPTION_INTEGER:
        return text_to_integer(value, &integer) ||
               FAIL(error, "%s is '%s', not a whole number", option->key, value);
    case FC_OPTION_NUMBER:
        return (text_to_number(value, &number) && number >= 0) ||
               FAIL(error, "%s is '%s', not a number of 0 or more", option->key, value);
    default:
        return true;
    }
}

static bool is_name(const char *value, struct error *error) {
    char mended[MAX_NAME_BYTES + 1];
    TEXT_COPY(mended, value);
    text_mend(mended);
    return strcmp(text_make_printable(mended), value) == 0 ||
           FAIL(error, "name must be UTF-8 text of at most %d bytes, without control characters",
                MAX_NAME_BYTES);
}

/* Where the value of `key` belongs. */
static char **slot_of(const char *key, const struct description *description, struct given *given,
                      struct error *error) {
    struct suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < description->option_count; i++)
        suggestion_offer(&suggestion, description->options[i].key);
    for (enum core_option i = 0; i < CORE_OPTION_COUNT; i++) {
        if (!core_option_applies(i, description))
            continue;
        if (strcmp(key, core_options[i].key) == 0)
            return &given->core[i];
        suggestion_offer(&suggestion, core_options[i].key);
    }
    size_t place = place_of(key, description);
    if (place < description->option_count)
        return &given->own[place];
    error_set(error, "unknown option '%s'%s; 'fftcompare list' shows them", key, suggestion.hint);
    return NULL;
}

static bool take(char **list, const struct description *description, struct given *given,
                 struct error *error) {
    char *value, *key = text_lower(setting_cut(list, &value));
    char **slot = slot_of(key, description, given, error);
    if (!slot)
        return false;
    if (!value || !*value)
        return FAIL(error, "%s needs a value, as in %s=VALUE", key, key);
    if (*slot)
        return FAIL(error, "%s is given twice", key);
    *slot = value;
    return true;
}

static bool settle_device(const char *value, struct settings *settings, struct error *error) {
    settings->device_given = true;
    settings->all_devices = strcasecmp(value, "all") == 0;
    return settings->all_devices || text_to_integer(value, &settings->device) ||
           FAIL(error, "device is '%s', not 'all' or a number from 'fftcompare list'", value);
}

static void show(struct settings *settings, const char *key, const char *value) {
    text_append(settings->shown, sizeof settings->shown, "%s%s=%s", *settings->shown ? ":" : "",
                key, value);
}

static bool pack(struct settings *settings, const char *key, const char *value,
                 struct error *error) {
    char *end = settings->packed;
    while (*end)
        end += strlen(end) + 1;
    if (!*value)
        return true;
    if ((size_t)(end - settings->packed) + strlen(key) + strlen(value) + 3 >
        sizeof settings->packed)
        return FAIL(error, "the options are too long");
    sprintf(end, "%s%c%s", key, 0, value);
    return true;
}

/* The plugin gets the count under its own key. If it is forced, the worker is told so too. */
static bool settle_threads(const struct option_description *option, const char *own, char *forced,
                           struct thread_wish wish, struct settings *settings,
                           struct error *error) {
    const char *key = forced ? core_options[OPTION_FORCE_THREADS].key : option->key;
    const char *value = forced                                    ? text_lower(forced)
                        : own                                     ? own
                        : wish.all_by_default && !settings->ranks ? "all"
                                                                  : option->fallback;
    if (own && forced)
        return FAIL(error, "give either %s or %s, not both", option->key, key);
    if (!own && !forced && strcmp(value, "all") != 0)
        return pack(settings, key, value, error);
    struct thread_step found;
    if (!thread_step_of(value, wish.step, (unsigned)MAX(usable_cpus() / MAX(settings->ranks, 1), 1),
                        &found))
        return FAIL(error,
                    "%s is '%s', not 'all' or a number from 1 to %d, or a rising range like 1..8",
                    key, value, MAX_THREADS);
    char count[16];
    snprintf(count, sizeof count, "%u", found.threads);
    settings->threads = found.threads;
    settings->has_next |= found.has_next;
    if (own || forced)
        show(settings, key, found.in_range ? count : value);
    if (settings->ranks && strcmp(value, "all") == 0) /* their machines may not be like this one */
        return pack(settings, option->key, ALL_OF_A_RANK, error);
    return pack(settings, option->key, count, error) &&
           (!forced || pack(settings, key, count, error));
}

static bool settle(const struct description *description, const struct given *given,
                   struct thread_wish wish, struct settings *settings, struct error *error) {
    settings->ranks = description->distributed ? MAX(wish.ranks, 1) : 0;
    settings->ranks_given = given->core[OPTION_RANKS];
    if (settings->ranks_given && !parse_ranks(given->core[OPTION_RANKS], &settings->ranks, error))
        return false;
    for (size_t i = 0; i < description->option_count; i++) {
        const struct option_description *option = &description->options[i];
        char *value = given->own[i];
        if (value && !is_valid(option, value, error))
            return false;
        if (value && option->type != FC_OPTION_THREADS)
            show(settings, option->key,
                 option->type == FC_OPTION_PATH ? file_name_of(value) : value);
        if (option->type == FC_OPTION_THREADS
                ? !settle_threads(option, value, given->core[OPTION_FORCE_THREADS], wish, settings,
                                  error)
                : !pack(settings, option->key, value ? value : option->fallback, error))
            return false;
    }
    const char *name = given->core[OPTION_NAME], *device = given->core[OPTION_DEVICE];
    char ranks[32];
    snprintf(ranks, sizeof ranks, "%" PRIu64, settings->ranks);
    if (settings->ranks)
        show(settings, core_options[OPTION_RANKS].key, ranks);
    if (name)
        show(settings, core_options[OPTION_NAME].key, name);
    return (!name || is_name(name, error)) && (!device || settle_device(device, settings, error));
}

bool settings_parse(const char *text, struct thread_wish wish,
                    const struct description *description, struct settings *settings,
                    struct error *error) {
    char *copy = must(strdup(text)), *rest = *copy ? copy : NULL;
    struct given given = {0};
    bool valid = true;
    *settings = (struct settings){0};
    while (valid && rest)
        valid = take(&rest, description, &given, error);
    valid = valid && settle(description, &given, wish, settings, error);
    text_mend(settings->shown);
    text_make_printable(settings->shown);
    free(copy);
    return valid || FAIL(error, "backend %s: %s", description->name, error->text);
}
