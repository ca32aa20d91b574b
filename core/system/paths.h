/* Where the program's own files are. All are found from the executable, so that a build tree works
 * and an installed tree can be moved. Each result is for the caller to free. */
#ifndef SYSTEM_PATHS_H
#define SYSTEM_PATHS_H

extern const char *started_as; /* main's first word */

char *path_of_executable(void);

/* The plugins that came with this executable. */
char *path_of_plugins(void);

/* The Python files that came with it. */
char *path_of_python(void);

/* The Python of the environment that pip or conda installed it in, or else "python3". */
char *path_of_interpreter(void);

/* The library that `record` preloads, and the folder that it gives to Python. */
char *path_of_recorder(void);
char *path_of_recorder_python(void);

/* The folders of results that came with it: other people's claims, and our own measurements. */
char *path_of_published(void);
char *path_of_reference(void);

#endif
