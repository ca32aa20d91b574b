#include "run/entries/entries.h"

#include "base/memory.h"
#include "base/text.h"
#include "run/entries/discovery.h"
#include "system/system.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

static struct entry *add_entry(struct entries *entries, size_t place, struct error *error) {
    if (entries->count == MAX_WORKERS) {
        error_set(error, "there are more than %d backends", MAX_WORKERS);
        return NULL;
    }
    for (size_t i = entries->count++; i > place; i--)
        entries->all[i] = entries->all[i - 1];
    return entries->all[place] = allocate(1, sizeof(struct entry));
}

static bool locate(struct entry *entry, const struct plugin_files *files, struct error *error) {
    const char *name = entry->name, *dot = strrchr(name, '.');
    if (strchr(name, '/') || (dot && strcmp(dot, ".so") == 0) || is_script(name))
        return realpath(name, entry->path) ||
               FAIL(error, "unknown backend '%s': there is no such file", name);
    const struct plugin_file *found = plugin_files_find(files, name);
    if (!found) {
        struct suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < files->count; i++)
            suggestion_offer(&suggestion, files->all[i].name);
        return FAIL(error, "unknown backend '%s'%s; 'fftcompare list' shows them", name,
                    suggestion.hint);
    }
    TEXT_COPY(entry->name, found->name);
    TEXT_COPY(entry->path, found->path ? found->path : "");
    TEXT_COPY(entry->remedy, found->remedy ? found->remedy : "");
    entry->unavailable = !found->path;
    if (entry->unavailable)
        TEXT_COPY(entry->failure.message, "it was not built");
    return true;
}

static bool add_named(struct entries *entries, char *item, const struct plugin_files *files,
                      struct error *error) {
    struct entry *entry = add_entry(entries, entries->count, error);
    if (!entry)
        return false;
    TEXT_COPY(entry->name, text_trim(strsep(&item, ":")));
    TEXT_COPY(entry->given_options, item ? item : "");
    return *entry->name ? locate(entry, files, error) : FAIL(error, "--backend has an empty item");
}

static bool read_list(const char *list, struct entries *entries, struct error *error) {
    struct plugin_files files = plugin_files_read();
    bool valid = true;
    if (list) {
        char *copy = must(strdup(list)), *rest = copy;
        for (char *item; valid && (item = strsep(&rest, ","));)
            valid = add_named(entries, item, &files, error);
        free(copy);
    }
    for (size_t i = 0; !list && valid && i < files.count; i++)
        valid = runs_only_when_named(&files.all[i]) ||
                add_named(entries, files.all[i].name, &files, error);
    plugin_files_free(&files);
    return valid;
}

static struct tag digest_file(const char *path) {
    uint64_t digest = 0;
    FILE *file = fopen(path, "re");
    for (uint64_t word = 0; file && fread(&word, 1, sizeof word, file) > 0; word = 0)
        digest = random_at(digest, word);
    if (file)
        fclose(file);
    return tag_of(digest);
}

/* Follows an entry with a copy that has no worker yet. */
static struct entry *add_copy(struct entries *entries, size_t place, struct error *error) {
    const struct entry *entry = entries->all[place];
    struct entry *next = add_entry(entries, place + 1, error);
    if (next) {
        *next = *entry;
        next->connection = (struct connection){.timeout = entry->connection.timeout};
        next->spare_count = next->spares_wanted = 0;
    }
    return next;
}

/* threads=1..16: each entry is followed by one for the next count. */
static bool add_next_step(struct entries *entries, size_t place, struct error *error) {
    if (!entries->all[place]->settings.has_next)
        return true;
    struct entry *next = add_copy(entries, place, error);
    if (next)
        next->thread_wish.step++;
    return next;
}

/* device=all: each entry is followed by one for the next device. */
static bool add_next_device(struct entries *entries, size_t place, struct error *error) {
    const struct entry *entry = entries->all[place];
    if (!entry->settings.all_devices ||
        entry->settings.device + 1 >= entry->description.device_count)
        return true;
    struct entry *next = add_copy(entries, place, error);
    if (next) {
        next->description.device = (struct fc_device_info){0};
        next->settings.device++;
    }
    return next;
}

static bool read_options(struct entry *entry, struct error *error) {
    return settings_parse(entry->given_options, entry->thread_wish, &entry->description,
                          &entry->settings, error);
}

/* --ranks 2,4: an entry is followed by one for each further number, with the same step of threads.
 */
static bool add_other_ranks(struct entries *entries, size_t place, const struct ranks_wish *wish,
                            struct error *error) {
    struct entry *first = entries->all[place];
    struct rank_counts listed = wish->listed.count ? wish->listed : (struct rank_counts){{1}, 1};
    listed.count = wish->only_of_sizes ? 0 : listed.count;
    first->launcher = wish->launcher;
    if (!first->settings.ranks || first->settings.ranks_given || first->thread_wish.ranks)
        return true;
    for (size_t i = 0; i < listed.count + wish->of_sizes.count; i++) {
        uint64_t ranks = i < listed.count ? listed.all[i] : wish->of_sizes.all[i - listed.count];
        if (i >= listed.count && rank_count_place(&listed, ranks) < listed.count)
            continue;
        struct entry *entry = i ? add_copy(entries, place++, error) : first;
        if (!entry)
            return false;
        entry->thread_wish.ranks = ranks;
        entry->for_own_sizes = i >= listed.count;
    }
    return read_options(first, error);
}

/* More threads than there are cores of one kind can only mean all kinds. */
static void make_room_for_threads(struct entries *entries) {
    unsigned most = 0;
    for (size_t i = 0; i < entries->count; i++)
        most = MAX(most, MAX(entries->all[i]->settings.threads, 1) *
                             (unsigned)MIN(MAX(entries->all[i]->settings.ranks, 1), MOST_CPUS));
    if (!widen_cores_for(most))
        return;
    for (size_t i = 0; i < entries->count; i++) {
        connection_end(&entries->all[i]->connection);
        entry_end_spares(entries->all[i]);
    }
}

static bool open_entry(struct entry *entry) {
    bool opened = (entry_is_running(entry) || entry_load(entry, NULL)) && entry_open(entry);
    entry->unavailable = !opened && entry->failure.unavailable;
    entry->fault_pending = !opened;
    vacate_card(entry);
    if (entry->description.distributed) {
        connection_end(&entry->connection);
        entry->on_ranks = true;
    }
    return opened;
}

/* As many as can import side by side, and take little of the memory. */
static unsigned spares_for_a_script(const struct entries *entries, unsigned repeats) {
    const double bytes_each = 0x1p29;
    unsigned scripts = 0;
    for (size_t i = 0; i < entries->count; i++)
        scripts += is_script(entries->all[i]->path);
    double in_all = fmin(fmin((double)usable_cpus() - scripts, spare_memory() / 16 / bytes_each),
                         MOST_SPARES_IN_ALL);
    return scripts ? (unsigned)fmin(fmax(in_all, 0) / scripts, MIN(repeats - 1, MOST_SPARES)) : 0;
}

bool entries_open(const char *list, double timeout, unsigned repeats,
                  const struct ranks_wish *ranks, struct entries *entries, struct error *error) {
    *entries = (struct entries){.named = list,
                                .ranks_wanted = ranks->listed.count || ranks->of_sizes.count};
    if (!read_list(list, entries, error))
        return false;
    keep_to_fastest_cores();
    unsigned spares = spares_for_a_script(entries, repeats);
    for (size_t i = 0; i < entries->count; i++) {
        entries->all[i]->connection.timeout = timeout;
        entries->all[i]->spares_wanted = spares;
        entry_load_ahead(entries->all[i]);
    }
    for (size_t i = 0; i < entries->count; i++) {
        struct entry *entry = entries->all[i];
        entry->unavailable = entry->unavailable || !entry_load(entry, &entry->description);
        if (*entry->remedy && (!*entry->path || strstr(entry->failure.message, strerror(ENOENT))))
            text_append(entry->failure.message, sizeof entry->failure.message, "; %s",
                        entry->remedy);
        if (entry->unavailable)
            continue;
        entry->plugin_digest = digest_file(entry->path);
        if (!read_options(entry, error) || !add_other_ranks(entries, i, ranks, error) ||
            !add_next_step(entries, i, error))
            return false;
    }
    make_room_for_threads(entries);
    bool has_device = false;
    for (size_t i = 0; i < entries->count; i++) {
        struct entry *entry = entries->all[i];
        if (entry->unavailable || entry->description.on_host)
            continue;
        has_device |= open_entry(entry) && (entries->named || !entry->description.emulated);
        if (!add_next_device(entries, i, error))
            return false;
    }
    /* A device is measured whole, so the host that it is set against is too. */
    for (size_t i = 0; i < entries->count; i++) {
        struct entry *entry = entries->all[i];
        entry->number = (unsigned)i + 1;
        if (entry->unavailable || !entry->description.on_host)
            continue;
        entry->thread_wish.all_by_default = has_device;
        if (!read_options(entry, error))
            return false;
        open_entry(entry);
    }
    return true;
}

void entries_launch(struct entries *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        struct entry *entry = entries->all[i];
        if (entry->on_ranks && !entry->fault_pending)
            entry->fault_pending = !entry_start(entry);
    }
}

static void entry_free(struct entry *entry) {
    connection_free(&entry->connection);
    entry_end_spares(entry);
    free(entry);
}

bool entries_drop_unavailable(struct entries *entries) {
    size_t kept = 0;
    bool complete = true;
    for (size_t i = 0; i < entries->count; i++) {
        struct entry *entry = entries->all[i];
        bool unasked = entry->description.emulated ||
                       (entry->description.distributed && !entries->ranks_wanted);
        if (!entry->unavailable && (entries->named || !unasked)) {
            entries->all[kept++] = entry;
            continue;
        }
        if (entries->named)
            say("%s is unavailable: %s", entry->name, entry->failure.message);
        complete &= !entries->named;
        entry_free(entry);
    }
    entries->count = kept;
    return complete;
}

void entries_free(struct entries *entries) {
    while (entries->count > 0)
        entry_free(entries->all[--entries->count]);
}
