#include "run/entries/entry.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "run/connection/launched.h"
#include "run/connection/local.h"
#include "run/entries/discovery.h"
#include "system/paths.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Plugins that are Python files. Their worker is the user's own interpreter, which loads the
 * worker's C code as a library and gives it the plugin's table. */

/* For the caller to free. The options are checked only later, against the script's list. */
static char *find_python(const char *options) {
    char *copy = must(strdup(options)), *python = NULL;
    for (char *value, *rest = copy; rest && !python;)
        if (strcasecmp(setting_cut(&rest, &value), "python") == 0 && value && *value)
            python = must(strdup(value));
    free(copy);
    return python ? python : path_of_interpreter();
}

/* Starts the Python that `options` name, as in "threads=2:python=PATH". */
static bool script_start(struct connection *connection, const char *options) {
    char *python = find_python(options), *sources = path_of_python(), *plugins = path_of_plugins();
    char *start = text_format("%s/start.py", sources), *folder = text_format("%s/python", plugins);
    bool started = connect_locally(connection, (const char *[]){python, "-u", start, folder, NULL});
    free(folder);
    free(start);
    free(plugins);
    free(sources);
    free(python);
    return started;
}

/* After a failed load: if that never became a worker, adds what to do about it. */
static void script_explain(struct entry *entry) {
    if (entry->connection.memory.control->serving)
        return;
    char *python = find_python(entry->given_options),
         *ending = must(strdup(entry->failure.message));
    snprintf(entry->failure.message, sizeof entry->failure.message,
             "'%s' did not start as a Python (%s); install Python 3.9 or later, or name its "
             "interpreter with python=PATH",
             python, ending);
    free(ending);
    free(python);
}

static bool take_account(struct entry *entry, enum verb verb, bool answered,
                         const struct reply *reply) {
    if (!answered)
        entry->failure = reply->failure;
    if (!verb_infos[verb].starts)
        entry->worked_at = clock_now();
    if (!entry_is_running(entry) || verb == RELEASE || (verb == PREPARE && !answered))
        entry->held_bytes = 0;
    return answered;
}

bool entry_call(struct entry *entry, const struct request *request, struct reply *reply) {
    struct reply unwanted;
    reply = reply ? reply : &unwanted;
    return take_account(entry, request->verb, connection_call(&entry->connection, request, reply),
                        reply);
}

bool entry_receive(struct entry *entry, enum verb verb, struct reply *reply) {
    struct reply unwanted;
    reply = reply ? reply : &unwanted;
    return take_account(entry, verb, connection_receive(&entry->connection, verb, reply), reply);
}

void entry_close_ahead(struct entry *entry) {
    entry->closing = entry_is_running(entry) && !entry->description.on_host;
    if (entry->closing)
        connection_send(&entry->connection, &(struct request){.verb = CLOSE});
}

bool entry_close(struct entry *entry) {
    if (!entry_is_running(entry))
        return true;
    if (!entry->closing)
        connection_send(&entry->connection, &(struct request){.verb = CLOSE});
    entry->closing = false;
    return entry_receive(entry, CLOSE, NULL);
}

static bool uses_srun(const struct entry *entry) {
    return entry->on_ranks && !entry->launcher && getenv("SLURM_JOB_ID");
}

/* The steps of all entries are alive at once, on the same CPUs. */
static bool ranks_start(const struct entry *entry, struct connection *connection) {
    char *srun = text_format("srun --overlap --kill-on-bad-exit=1 --quiet%s%s --ntasks=%%n",
                             entry->names_mpi ? " --mpi=" : "",
                             entry->names_mpi ? entry->description.srun_mpi : "");
    struct launch launch = {entry->launcher    ? entry->launcher
                            : uses_srun(entry) ? srun
                                               : entry->description.launcher,
                            entry->path, entry->settings.ranks,
                            uses_srun(entry) && !entry->names_mpi};
    bool started = connect_to_ranks(connection, &launch);
    free(srun);
    return started;
}

static bool begin_load(struct entry *entry, struct connection *connection) {
    struct request request = {.verb = LOAD};
    TEXT_COPY(request.load.path, entry->path);
    bool started = entry->on_ranks          ? ranks_start(entry, connection)
                   : is_script(entry->path) ? script_start(connection, entry->given_options)
                                            : connect_locally(connection, NULL);
    if (started) {
        connection_send(connection, &request);
    } else {
        entry->failure = (struct failure){.status = STATUS_FAILED};
        snprintf(entry->failure.message, sizeof entry->failure.message, "cannot start a worker: %s",
                 strerror(errno));
    }
    return started;
}

bool entry_load_ahead(struct entry *entry) {
    bool is_slow = is_script(entry->path) || (entry->has_started && !entry->description.on_host);
    if (!is_slow || entry->unavailable || entry->fault_pending || entry_is_running(entry) ||
        entry->spare_count || (entry->card && entry->card->monitor->is_exclusive(entry->card)) ||
        !begin_load(entry, &entry->connection))
        return false;
    for (; is_script(entry->path) && entry->spare_count < entry->spares_wanted;
         entry->spare_count++) {
        struct connection *spare = &entry->spares[entry->spare_count];
        *spare = (struct connection){.timeout = entry->connection.timeout};
        if (!begin_load(entry, spare)) {
            connection_free(spare);
            break;
        }
    }
    return true;
}

void entry_end_spares(struct entry *entry) {
    while (entry->spare_count)
        connection_free(&entry->spares[--entry->spare_count]);
}

void entry_give_up_spares(struct entry *entry) {
    entry_end_spares(entry);
    entry->spares_wanted = 0;
}

/* None may still be importing while anything is timed. */
static bool spares_have_loaded(struct entry *entry) {
    struct reply reply;
    for (unsigned i = 0; i < entry->spare_count; i++)
        if (!connection_receive(&entry->spares[i], LOAD, &reply))
            return false;
    return true;
}

bool entry_load(struct entry *entry, struct description *description) {
    struct reply reply;
    int64_t start = clock_now();
    if (!entry_is_running(entry) && entry->spare_count) {
        connection_free(&entry->connection);
        entry->connection = entry->spares[--entry->spare_count];
        entry->start_seconds = 0;
        return true;
    }
    if (!entry_is_running(entry) && !begin_load(entry, &entry->connection))
        return false;
    bool loaded = entry_receive(entry, LOAD, &reply);
    if (!loaded && uses_srun(entry) && entry->failure.status == STATUS_FAILED) {
        entry->names_mpi = !entry->names_mpi;
        loaded = begin_load(entry, &entry->connection) && entry_receive(entry, LOAD, &reply);
        entry->names_mpi ^= !loaded;
    }
    /* An import may take something that there is only one of, such as a card. */
    if (!(loaded && spares_have_loaded(entry)) && entry->spare_count) {
        entry_give_up_spares(entry);
        connection_end(&entry->connection);
        loaded = begin_load(entry, &entry->connection) && entry_receive(entry, LOAD, &reply);
    }
    if (loaded && description)
        *description = reply.description;
    if (!loaded && is_script(entry->path))
        script_explain(entry);
    entry->start_seconds = seconds_since(start) / (1 + entry->spare_count);
    return loaded;
}

static void begin_open(struct entry *entry) {
    struct request request = {OPEN, .open.device = entry->settings.device};
    memcpy(request.open.settings, entry->settings.packed, sizeof request.open.settings);
    connection_send(&entry->connection, &request);
}

static bool finish_open(struct entry *entry) {
    int64_t start = clock_now();
    struct reply reply;
    if (!entry_receive(entry, OPEN, &reply))
        return false;
    entry->start_seconds += seconds_since(start);
    entry->description = reply.description;
    struct fc_device_info *device = &entry->description.device;
    entry->card = card_at(device->pci_address);
    if (entry->card) {
        char version[96];
        entry->card->monitor->link(entry->card, entry->link, sizeof entry->link);
        entry->card->monitor->driver(version, sizeof version);
        if (!strstr(device->driver, version))
            text_append(device->driver, sizeof device->driver, " (%s %s)",
                        entry->card->monitor->vendor, version);
    }
    return true;
}

bool entry_open(struct entry *entry) {
    begin_open(entry);
    return finish_open(entry);
}

void entries_start_together(struct entry *const *loading, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (entry_load(loading[i], NULL))
            begin_open(loading[i]);
    for (size_t i = 0; i < count; i++)
        loading[i]->fault_pending = !(entry_is_running(loading[i]) && finish_open(loading[i]));
}

bool entry_start(struct entry *entry) {
    if (entry->fault_pending) {
        entry->fault_pending = false;
        return false;
    }
    return entry_is_running(entry) || (entry_load(entry, NULL) && entry_open(entry));
}

bool holds_card(const struct entry *entry) {
    return entry->card && entry_is_running(entry) &&
           entry->card->monitor->is_exclusive(entry->card);
}

void vacate_card(struct entry *entry) {
    if (holds_card(entry) && !entry_close(entry))
        entry->fault_pending = true;
}

struct options_text entry_options(const struct entry *entry) {
    struct options_text phrase = {""};
    const struct settings *settings = &entry->settings;
    if (settings->device_given)
        text_append(phrase.text, sizeof phrase.text, "device=%" PRIu64 "%s", settings->device,
                    *settings->shown ? ":" : "");
    text_append(phrase.text, sizeof phrase.text, "%s", settings->shown);
    return phrase;
}

struct phrase entry_phrase(const struct entry *entry) {
    struct phrase phrase = {""};
    struct options_text options = entry_options(entry);
    text_append(phrase.text, sizeof phrase.text, "%s%s%s", entry->description.name,
                *options.text ? ":" : "", options.text);
    return phrase;
}

static void append_path(struct paths_text *paths, const char *path, bool with_folder) {
    const char *name = file_name_of(path);
    char *folder = text_format("%.*s.", (int)(name - path), path);
    struct stat own, current;
    bool is_here = stat(folder, &own) == 0 && stat(".", &current) == 0 &&
                   own.st_dev == current.st_dev && own.st_ino == current.st_ino;
    if (with_folder || name == path)
        text_append(paths->text, sizeof paths->text, "%s", path);
    else
        text_append(paths->text, sizeof paths->text, "%s/%s", is_here ? "." : "...", name);
    free(folder);
}

static bool takes_path(const struct description *description, const char *key) {
    for (size_t i = 0; i < description->option_count; i++)
        if (strcasecmp(key, description->options[i].key) == 0)
            return description->options[i].type == FC_OPTION_PATH;
    return false;
}

struct paths_text entry_paths(const struct entry *entry, bool with_folders) {
    struct paths_text paths = {""};
    bool has_path = strcmp(entry->name, entry->description.name) != 0;
    char *options = must(strdup(entry->given_options)), *rest = options;
    append_path(&paths, entry->name, with_folders);
    for (char *value; rest;) {
        const char *key = text_lower(setting_cut(&rest, &value));
        if (!value || !strchr(value, '/') || !takes_path(&entry->description, key))
            continue;
        text_append(paths.text, sizeof paths.text, ":%s=", key);
        append_path(&paths, value, with_folders);
        has_path = true;
    }
    free(options);
    return has_path ? paths : (struct paths_text){""};
}
