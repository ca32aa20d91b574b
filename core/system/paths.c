#include "system/paths.h"

#include "base/memory.h"
#include "base/text.h"
#include "system/system.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *started_as = "";

char *path_of_executable(void) {
    char *path = find_own_executable(started_as);
    if (!path) {
        say("cannot find my own executable: %s", strerror(errno));
        exit(EXIT_USAGE);
    }
    return path;
}

static char *from_executable(const char *way) {
    char *executable = path_of_executable();
    char *path = *way == '/' ? must(strdup(way)) : text_format("%s/%s", dirname(executable), way);
    free(executable);
    return path;
}

static bool in_build_tree(void) {
    char *mark = from_executable("backends/unbuilt.txt");
    bool found = access(mark, F_OK) == 0;
    free(mark);
    return found;
}

char *path_of_plugins(void) {
    return from_executable(in_build_tree() ? "backends" : PLUGINS_FROM_BIN);
}

char *path_of_python(void) {
    return from_executable(in_build_tree() ? SOURCE_FROM_BUILD "/backends/python"
                                           : PLUGINS_FROM_BIN "/python");
}

char *path_of_interpreter(void) {
    char *own = from_executable("fftcompare-python");
    if (access(own, X_OK) == 0)
        return own;
    free(own);
    return must(strdup("python3"));
}

char *path_of_recorder(void) {
    return from_executable(in_build_tree() ? "recorder/libfftrecorder.so"
                                           : PLUGINS_FROM_BIN "/recorder/libfftrecorder.so");
}

char *path_of_recorder_python(void) {
    return from_executable(in_build_tree() ? SOURCE_FROM_BUILD "/recorder/python"
                                           : PLUGINS_FROM_BIN "/recorder/python");
}

char *path_of_published(void) {
    return from_executable(in_build_tree() ? SOURCE_FROM_BUILD "/results/published"
                                           : DATA_FROM_BIN "/published");
}

char *path_of_reference(void) {
    return from_executable(in_build_tree() ? SOURCE_FROM_BUILD "/results/measured"
                                           : DATA_FROM_BIN "/measured");
}
