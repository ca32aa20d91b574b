/* seeker NAME...: prints those of the functions that it finds in itself. */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (dlsym(dlopen(NULL, RTLD_NOW), argv[i]))
            puts(argv[i]);
    return 0;
}
