#include "cli/advise_program.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "compare/findings.h"
#include "csv/output.h"
#include "render/text/commands.h"
#include "render/text/program_text.h"
#include "render/text/wording.h"
#include "run/entries/discovery.h"
#include "system/system.h"
#include "workload/watched.h"
#include "workload/workload.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Problems are measured until they make up this much of the time on transforms, or until they would
 * take this long. A row takes some seconds and some executions, whatever its size. */
#define ENOUGH_SHARE 0.98
#define MEASURING_SECONDS 35
#define ROW_SECONDS 0.3
#define ROW_EXECUTIONS 40
#define DEFAULT_MAX_TIME "0.15"
#define LONGER_MAX_TIME "0.35"
#define MORE_REPEATS "11"
enum { MOST_BASELINES = 3, LIST_BYTES = 1 << 15 };

#define MKL_THREADS "MKL_THREADING_LAYER"

struct advising {
    char *const *words;
    struct workload workload;
    const struct usage *usage; /* of the problem that took longest */
    size_t problems, chosen;   /* that can be measured, and that are; they come first */
    char *paths[PATH_COUNT];
    char *wisdom;
    const char *mkl_threads;   /* what MKL_THREADS must be when it is preloaded, or NULL */
    char own_fftw[LIST_BYTES]; /* the options that make the backend the program's FFTW */
    char backends[LIST_BYTES];
    size_t entries;
    bool takes_any; /* entries are the user's from now on, and a run says what is wrong with them */
};

/* A library with FFTW's interface, as one of our plugins links it. */

struct found_library {
    char path[TALLY_PATH_BYTES]; /* empty if there is none */
    double start_seconds;        /* to load it and have a first transform */
};

static struct found_library load_and_transform(const char *plugin) {
    static double data[2 * 64];
    struct found_library found = {0};
    int64_t start = clock_now();
    void *handle = dlopen(plugin, RTLD_LAZY | RTLD_GLOBAL);
    void *(*plan)(int, void *, void *, int, unsigned) =
        handle ? dlsym(handle, "fftw_plan_dft_1d") : NULL;
    void (*execute)(void *) = handle ? dlsym(handle, "fftw_execute") : NULL;
    void *made = plan && execute ? plan(64, data, data, -1, PLAN_ESTIMATE) : NULL;
    Dl_info about;
    char path[PATH_MAX];
    if (made && dladdr((void *)plan, &about) && realpath(about.dli_fname, path)) {
        execute(made);
        TEXT_COPY(found.path, path);
        found.start_seconds = seconds_since(start);
    }
    return found;
}

/* In a process of its own, as any library is. */
static struct found_library library_of(const char *backend) {
    struct plugin_files files = plugin_files_read();
    const struct plugin_file *file = plugin_files_find(&files, backend);
    struct found_library found = {0};
    int shared = file && file->path ? shared_file("fftcompare-library") : -1;
    pid_t child = shared < 0 ? -1 : fork();
    if (child == 0) {
        found = load_and_transform(file->path);
        _exit(pwrite(shared, &found, sizeof found, 0) < 0);
    }
    if (child > 0 && waitpid(child, NULL, 0) == child)
        (void)!pread(shared, &found, sizeof found, 0);
    if (shared >= 0)
        close(shared);
    plugin_files_free(&files);
    return found;
}

/* The entries of --backend. */

static bool fits_in_an_option(const char *path) {
    return *path && !strpbrk(path, ":,");
}

static bool is_built(const char *entry) {
    struct plugin_files files = plugin_files_read();
    char *name = must(strndup(entry, strcspn(entry, ":")));
    const struct plugin_file *file = plugin_files_find(&files, name);
    bool built = file && file->path;
    free(name);
    plugin_files_free(&files);
    return built;
}

static void add_entry(struct advising *advising, const char *format, ...) PRINTF_LIKE(2);
static void add_entry(struct advising *advising, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *entry = text_vformat(format, arguments), *marked = text_format(",%s,", entry);
    va_end(arguments);
    char *all = text_format(",%s,", advising->backends);
    if (!strstr(all, marked) && (advising->takes_any || is_built(entry)))
        text_append(advising->backends, LIST_BYTES, "%s%s", advising->entries++ ? "," : "", entry);
    free(all);
    free(marked);
    free(entry);
}

static bool is_same_fftw(const char *path) {
    struct found_library linked = library_of("fftw");
    char *ours = realpath(linked.path, NULL), *theirs = realpath(path, NULL);
    bool same = ours && theirs && is_fftw_itself(file_name_of(theirs)) &&
                file_name_of(ours) - ours == file_name_of(theirs) - theirs &&
                strncmp(ours, theirs, (size_t)(file_name_of(ours) - ours)) == 0;
    free(ours);
    free(theirs);
    return same;
}

static void find_own_fftw(struct advising *advising) {
    const char *path = advising->paths[PATH_OF_FFTW], *threading = advising->workload.run.threading;
    if (fits_in_an_option(path) && !is_same_fftw(path))
        text_append(advising->own_fftw, LIST_BYTES, ":library=%s", path);
    if (*threading)
        text_append(advising->own_fftw, LIST_BYTES, ":threading=%s", threading);
}

static bool is_of_python(const struct usage *usage) {
    return uses(usage, "numpy") || uses(usage, "scipy") || uses(usage, "torch");
}

/* It runs in the program's own interpreter. */
static void add_python_entry(struct advising *advising, const char *entry) {
    const char *python = advising->paths[PATH_OF_PYTHON];
    if (fits_in_an_option(python))
        add_entry(advising, "%s:python=%s", entry, python);
    else
        add_entry(advising, "%s", entry);
}

static void add_baselines(struct advising *advising) {
    double all = advising->workload.run.busy_s;
    for (size_t i = 0; i < advising->problems && advising->entries < MOST_BASELINES; i++) {
        const struct usage *usage = &advising->workload.items[i].usage;
        if (i && usage->execute_s + usage->plan_s < (1 - ENOUGH_SHARE) * all)
            break;
        if (is_of_python(usage))
            add_python_entry(advising, backend_like(usage).text);
        else
            add_entry(advising, "%s%s", backend_like(usage).text,
                      uses(usage, "fftw") ? advising->own_fftw : "");
    }
}

static bool can_keep_wisdom(const struct advising *advising) {
    return uses(advising->usage, "fftw") && is_fftw_itself(advising->workload.run.fftw_file);
}

/* For the caller to free. */
static char *wisdom_entry(const struct advising *advising, double search_seconds) {
    struct usage patient = *advising->usage;
    if (strcmp(planner_level(&patient).text, "estimate") == 0)
        TEXT_COPY(patient.planner, "measure");
    return text_format("%s%s:wisdom=%s:time-limit=%g", backend_like(&patient).text,
                       advising->own_fftw, advising->wisdom, fmax(search_seconds, 1));
}

/* Left to itself, MKL would bring a second OpenMP runtime, and threads that the program lacks. */
static bool add_mkl_in_place_of_fftw(struct advising *advising) {
    const struct usage *usage = advising->usage;
    if (!can_keep_wisdom(advising))
        return false;
    if (!getenv(MKL_THREADS) && !strstr(file_name_of(advising->paths[PATH_OF_BLAS]), "mkl")) {
        advising->mkl_threads = usage->threads > 1 ? "GNU" : "SEQUENTIAL";
        setenv(MKL_THREADS, advising->mkl_threads, true);
    }
    library_of("mkl"); /* the first time, it may come from the disk */
    struct found_library mkl = library_of("mkl");
    if (!fits_in_an_option(mkl.path))
        return false;
    advising->workload.run.preload_s = mkl.start_seconds;
    add_entry(advising, "%s:library=%s", backend_like(usage).text, mkl.path);
    return true;
}

static void add_ports(struct advising *advising, bool has_mkl) {
    struct usage usage = *advising->usage;
    if (uses(&usage, "cufft")) {
        add_entry(advising, "vkfft-cuda");
        return;
    }
    if (uses(&usage, "fftw") && is_fftw_itself(advising->workload.run.fftw_file)) {
        TEXT_COPY(usage.planner, "estimate");
        add_entry(advising, "%s%s", backend_like(&usage).text, advising->own_fftw);
        struct usage alone = *advising->usage;
        alone.threads = 1;
        add_entry(advising, "%s%s", backend_like(&alone).text, advising->own_fftw);
    } else {
        add_entry(advising, "fftw:threads=%.0f", fmax(usage.threads, 1));
    }
    if (!has_mkl && !uses(&usage, "mkl"))
        add_entry(advising, "mkl:threads=%.0f", fmax(usage.threads, 1));
    if (!is_of_python(&usage))
        add_entry(advising, "ducc:threads=%.0f", fmax(usage.threads, 1));
    if (uses(&usage, "numpy"))
        add_python_entry(advising, "scipy:threads=1");
    if (is_of_python(&usage) && usage.threads < usable_cpus() &&
        advising->workload.run.processes <= 1)
        add_python_entry(advising, "scipy:threads=all");
    add_entry(advising, "cufft");
}

/* A library that is preloaded gets the program's flags and threads. */
static void add_given(struct advising *advising, const char *list) {
    char *copy = must(strdup(list)), *rest = copy;
    advising->takes_any = true;
    for (char *entry; (entry = strsep(&rest, ","));) {
        entry = text_trim(entry);
        if (uses(advising->usage, "fftw") && strncmp(entry, "fftw:library=", 13) == 0 &&
            !strchr(entry + 13, ':'))
            add_entry(advising, "%s%s", backend_like(advising->usage).text, entry + 4);
        else
            add_entry(advising, "%s", entry);
    }
    free(copy);
}

/* The problems, and the runs. */

/* Gives the seconds that they would take. */
static double choose_problems(struct advising *advising, double seconds) {
    const struct workload *workload = &advising->workload;
    double covered = 0, cost = 0, all = 0;
    for (size_t i = 0; i < advising->problems; i++)
        all += workload->items[i].usage.execute_s + workload->items[i].usage.plan_s;
    for (; advising->chosen < advising->problems; advising->chosen++) {
        const struct workload_item *item = &workload->items[advising->chosen];
        double more = (double)advising->entries *
                      (ROW_SECONDS + ROW_EXECUTIONS * item->usage.execute_s / (double)item->calls);
        bool enough = covered >= ENOUGH_SHARE * all && !uses(&item->usage, "cufft");
        if (advising->chosen && (enough || cost + more > seconds))
            break;
        cost += more;
        covered += item->usage.execute_s + item->usage.plan_s;
    }
    return cost;
}

static int measure(const struct advising *advising, struct subrun subrun, size_t first,
                   size_t count, bool kept, struct comparison *rows) {
    int descriptor = shared_file("fftcompare-problems");
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file) {
        say("cannot make a file in memory: %s", strerror(errno));
        return EXIT_USAGE;
    }
    char *path = path_of_descriptor(descriptor);
    workload_write(&advising->workload, first, count, file);
    fflush(file);
    subrun_set(&subrun, "--problems", path);
    int status = subrun_measure(&subrun, kept, rows);
    free(path);
    fclose(file);
    return status;
}

/* The search comes first, so that the rows time the very plans that are in the file, and what it
 * costs to take them from there. Problems that it has no time for are not measured. */
static void search(struct advising *advising, struct subrun subrun, const char *entry,
                   double seconds) {
    bool quiet = subrun_get(&subrun, "--quiet");
    if (!quiet)
        say("searching for FFTW's plans, which go into %s", advising->wisdom);
    subrun = subrun_preliminary(subrun);
    subrun.optional = false;
    subrun_set(&subrun, "--backend", entry);
    int64_t start = clock_now();
    size_t done = 0;
    for (; done < advising->chosen && (!done || seconds_since(start) < seconds); done++) {
        struct comparison rows = {0};
        measure(advising, subrun, done, 1, false, &rows);
        bool usable = rows.results.count;
        comparison_free(&rows);
        if (!usable)
            return;
    }
    advising->chosen = done;
}

/* The commands to paste. */

static void put_word(FILE *to, const char *word) {
    char *quoted = shell_word(word);
    fprintf(to, " %s", quoted);
    free(quoted);
}

/* The path that the list of backends has for a file. For the caller to free. */
static char *path_in(const char *backends, const char *file) {
    char *copy = must(strdup(backends)), *rest = copy, *found = NULL;
    for (char *part; !found && (part = strsep(&rest, ",:"));)
        if (strncmp(part, "library=", 8) == 0 && strcmp(file_name_of(part + 8), file) == 0)
            found = *(part + 8) == '/' ? must(strdup(part + 8)) : realpath(part + 8, NULL);
    free(copy);
    return found ? found : must(strdup(file));
}

/* FFTW itself is a library for each precision, and another for its threads. */
static void list_library(char *list, const char *path, const char *threading) {
    struct stat about;
    bool folder = stat(path, &about) == 0 && S_ISDIR(about.st_mode);
    if (!folder && !is_fftw_itself(file_name_of(path))) {
        text_append(list, LIST_BYTES, ":%s", path);
        return;
    }
    const char *ending = folder ? ".so.3" : strpbrk(file_name_of(path), ".-");
    int folder_bytes = folder ? (int)strlen(path) : (int)(file_name_of(path) - path) - 1;
    const char *threads = strcmp(threading, "openmp") == 0 ? "_omp" : "_threads";
    for (int i = 0; i < (*threading ? 4 : 2); i++) {
        char *part = text_format("%.*s/libfftw3%s%s%s", folder_bytes, path, i % 2 ? "f" : "",
                                 i / 2 ? threads : "", ending ? ending : "");
        if (access(part, R_OK) == 0)
            text_append(list, LIST_BYTES, ":%s", part);
        free(part);
    }
}

/* The program's BLAS and LAPACK go first, or a library that has those too would replace them. */
static void put_preloading(const struct advising *advising, const char *file, FILE *to) {
    char *list = allocate(LIST_BYTES, 1), *path = path_in(advising->backends, file);
    const char *blas = advising->paths[PATH_OF_BLAS], *lapack = advising->paths[PATH_OF_LAPACK];
    const char *already = getenv("LD_PRELOAD");
    if (already && *already)
        text_append(list, LIST_BYTES, ":%s", already);
    if (*blas)
        text_append(list, LIST_BYTES, ":%s", blas);
    if (*lapack && strcmp(lapack, blas) != 0)
        text_append(list, LIST_BYTES, ":%s", lapack);
    list_library(list, path, advising->workload.run.threading);
    char *setting = text_format("LD_PRELOAD=%s", list + (*list == ':'));
    fputs("env", to);
    if (advising->mkl_threads && strstr(file, "mkl"))
        fprintf(to, " " MKL_THREADS "=%s", advising->mkl_threads);
    put_word(to, setting);
    free(setting);
    free(path);
    free(list);
}

static char *command_for(const struct advising *advising, const struct series *series,
                         enum change change) {
    char *text;
    size_t bytes;
    FILE *to = must(open_memstream(&text, &bytes));
    if (change == CHANGE_WISDOM) {
        struct phrase file = option_of(series, "wisdom");
        bool ours = strcmp(file.text, file_name_of(advising->wisdom)) == 0;
        fputs("fftcompare apply --wisdom", to);
        put_word(to, ours ? advising->wisdom : file.text);
        fputs(" --", to);
    } else {
        put_preloading(advising, option_of(series, "library").text, to);
    }
    for (char *const *word = advising->words; *word; word++)
        put_word(to, *word);
    fclose(to);
    return text;
}

static bool conclude(const struct advising *advising, struct comparison *rows, FILE *to,
                     struct error *error) {
    struct findings findings = {0};
    const struct program *program = &findings.program;
    bool made = findings_make(&findings, rows, NULL, error) &&
                (program->recorded || FAIL(error, "none of the program's problems has a time"));
    char **commands = allocate(program->choice_count + 1, sizeof *commands);
    for (size_t i = 0; i < program->choice_count; i++)
        if (program->choices[i].change != CHANGE_PORT)
            commands[i] = command_for(advising, &rows->results.series[program->choices[i].series],
                                      program->choices[i].change);
    if (made)
        program_advice_print(&findings, commands, advising->problems, to);
    for (size_t i = 0; i < program->choice_count; i++)
        free(commands[i]);
    free(commands);
    findings_free(&findings);
    return made;
}

static int compare_choices(struct advising *advising, struct subrun subrun, double search_seconds) {
    const char *given = subrun_get(&subrun, "--backend"), *output = subrun_get(&subrun, "--output");
    advising->usage = &advising->workload.items->usage;
    find_own_fftw(advising);
    add_baselines(advising);
    char *wisdom = can_keep_wisdom(advising) && is_built("fftw")
                       ? wisdom_entry(advising, search_seconds)
                       : NULL;
    if (wisdom)
        add_entry(advising, "%s", wisdom);
    bool has_mkl = add_mkl_in_place_of_fftw(advising);
    if (given)
        add_given(advising, given);
    else
        add_ports(advising, has_mkl);
    if (!advising->entries) {
        say("no backend is usable; 'fftcompare list' says why");
        free(wisdom);
        return EXIT_FINDING;
    }
    /* Time that is left narrows the intervals, unless each repeat has to start a Python. */
    bool few = choose_problems(advising, fmax(MEASURING_SECONDS, search_seconds)) <
                   MEASURING_SECONDS / 2.0 &&
               !is_of_python(advising->usage);
    if (few && !subrun_get(&subrun, "--repeat"))
        subrun_set(&subrun, "--repeat", MORE_REPEATS);
    subrun.optional = !given;
    subrun_set(&subrun, "--backend", advising->backends);
    subrun_set(&subrun, "--io", uses(advising->usage, "cufft") ? "resident" : "roundtrip");
    subrun_set(&subrun, "--host-memory", uses(advising->usage, "cufft") ? NULL : "pageable");
    subrun_set(&subrun, "--no-energy", "");
    if (!subrun_get(&subrun, "--max-time"))
        subrun_set(&subrun, "--max-time", few ? LONGER_MAX_TIME : DEFAULT_MAX_TIME);
    if (wisdom)
        search(advising, subrun, wisdom, search_seconds);
    free(wisdom);
    struct comparison rows = {0};
    struct error error;
    int status = measure(advising, subrun, 0, advising->chosen, output, &rows);
    FILE *to = output && strcmp(output, "-") == 0 ? stderr : stdout;
    if (rows.results.count && !conclude(advising, &rows, to, &error)) {
        say("%s", error.text);
        status = EXIT_FINDING;
    }
    comparison_free(&rows);
    return status;
}

/* Gives the exit status. */
static int record(struct advising *advising, bool quiet) {
    struct watched watched = {0};
    struct error error;
    const char *name = *advising->words;
    if (!watch_command(advising->words, true, &watched, &error)) {
        say("%s", error.text);
    }
    if (!watched.tally || watched.told_to_stop) {
        watched_free(&watched);
        return watched.status ? watched.status : EXIT_FINDING;
    }
    watched_workload(&watched, &advising->workload);
    for (size_t i = 0; i < PATH_COUNT; i++)
        advising->paths[i] = text_format("%.*s", TALLY_PATH_BYTES, watched.tally->paths[i]);
    while (advising->problems < advising->workload.count &&
           !advising->workload.items[advising->problems].left_out)
        advising->problems++;
    if (watched.status && !watched.signal)
        say("%s ended with status %d; going on with what it ran", name, watched.status);
    watched_say_what_is_amiss(&watched, name, &advising->workload);
    if (advising->problems && !quiet)
        say("%s ran %zu problem%s", name, advising->problems, plural(advising->problems));
    else if (!advising->problems && advising->workload.count)
        say("none of its transforms can be measured; they are %.0f%% of the run",
            100 * advising->workload.run.transform_s / advising->workload.run.wall_s);
    watched_free(&watched);
    return advising->problems ? 0 : EXIT_FINDING;
}

static bool check_wisdom(const char *path, const char *output, struct error *error) {
    if (!fits_in_an_option(path))
        return FAIL(error, "the name of the wisdom file cannot be empty, or hold ':' or ','");
    return output_check(path, OUTPUT_REPLACE, error) &&
           (!same_file(path, output) || FAIL(error, "%s is named for two purposes", path));
}

int advise_program(struct subrun subrun, const char *wisdom, double search_seconds,
                   char *const *words) {
    struct advising *advising = allocate(1, sizeof *advising);
    struct sweep sweep = {0};
    struct error error;
    advising->words = words;
    advising->wisdom =
        wisdom ? must(strdup(wisdom)) : text_format("%s.wisdom", file_name_of(*words));
    for (char *mark; !wisdom && (mark = strpbrk(advising->wisdom, ":,"));)
        *mark = '_';
    int status = subrun_check(&subrun, &sweep, &error) &&
                         check_wisdom(advising->wisdom, subrun_get(&subrun, "--output"), &error)
                     ? record(advising, subrun_get(&subrun, "--quiet"))
                     : error_report(&error);
    if (!status)
        status = compare_choices(advising, subrun, search_seconds);
    for (size_t i = 0; i < PATH_COUNT; i++)
        free(advising->paths[i]);
    sweep_free(&sweep);
    workload_free(&advising->workload);
    free(advising->wisdom);
    free(advising);
    return status;
}
