# shellcheck shell=bash disable=SC2016
# The stage that checks which way the code depends. Each check runs at the top of the source, and
# prints what is wrong.

# "FILE HEADER" for each include of the project's own, found as the compiler finds it.
includes() {
    local file name place
    grep -rE --include='*.[ch]' '^# *include "' core backends | sed -E 's/:[^"]*"([^"]*)".*/ \1/' |
        while read -r file name; do
            place=${file%/*}/$name
            [ -e "$place" ] || place=core/$name
            [[ $place != *../* ]] || place=$(realpath -m --relative-to=. "$place")
            echo "$file $place"
        done | sort
}

# The table of folders in docs/contributing.md gives the order, from the top down.
folder_order() { sed -nE 's/^\| `core\/([a-z_]+)\/?` \|.*/\1/p' docs/contributing.md; }

unlisted_folders() {
    find core -mindepth 2 -name '*.[ch]' | cut -d/ -f2 | sort -u | grep -vxFf <(folder_order) |
        sed 's|.*|core/& is not in the table of docs/contributing.md|'
}

# The supervisor and the worker share only their protocol, and a plugin sees only the public header.
upward_includes() {
    includes | awk -v order="$(folder_order | paste -sd' ')" '
        function folder(path, parts) { return split(path, parts, "/") > 2 ? parts[2] : "" }
        BEGIN { for (i = split(order, names); i > 0; i--) depth[names[i]] = i }
        $2 ~ /^core\/fftcompare_[a-z]+\.h$/ || ($1 $2) ~ /^backends\/.*backends\// { next }
        {
            from = folder($1)
            to = folder($2)
            if ($1 !~ /^core/ || $2 !~ /^core/ || depth[to] < depth[from] ||
                (from " " to) ~ /^(run measure|measure run)$/)
                print $1 " may not include " $2
        }'
}

circles() { tsort 2>&1 >/dev/null | sed 's/^tsort: -: .*/a circle:/; s/^tsort: /  /'; }

# An include counts for the two folders at which its paths part, however deep the files lie.
folder_circles() {
    includes | awk '{
        last_from = split($1, from, "/")
        last_to = split($2, to, "/")
        common = ""
        for (i = 1; i < last_from && i < last_to && from[i] == to[i]; i++)
            common = common from[i] "/"
        if (common != "")
            print common (i < last_from ? from[i] : "*"), common (i < last_to ? to[i] : "*")
    }' | grep -v '^backends/' | sort -u | circles
}

# A module is x.c with x.h.
module_circles() { includes | sed -E 's/\.[ch]( |$)/\1/g' | sort -u | circles; }

# NAME_absent.c is built in place of NAME.c where a library is missing, so it has that header. A
# command or a card's monitor is a table that a shared header declares, and a folder of core/system
# implements system.h.
files_without_a_header() {
    local file
    find core backends/device -name '*.c' ! -name main.c ! -path 'core/system/*/*' | sort |
        xargs grep -LE '^const struct (command|card_monitor) ' | while read -r file; do
        [ -e "${file%.c}.h" ] || [ -e "${file%_absent.c}.h" ] || echo "$file has no header"
    done
}

# What POSIX lacks, or macOS does. The cross builds find whatever else is missing there.
NOT_PORTABLE='__linux__|__APPLE__|__FreeBSD__|"/(proc|sys)/|"/dev/(shm|full)|<(linux|mach)/'
NOT_PORTABLE+='|<(malloc|sched|semaphore|sys/(prctl|random|syscall|sysctl|sysinfo))\.h>'
NOT_PORTABLE+='|\<(cpu_set_t|SOCK_(SEQPACKET|CLOEXEC)|F_SETSIG|F_ADD_SEALS|MADV_[A-Z]+|FNM_EXTMATCH|versionsort)\>'
NOT_PORTABLE+='|\<(memfd_create|pipe2|accept4|sigwaitinfo|TEMP_FAILURE_RETRY|[a-z_]+_np|qsort_r'
NOT_PORTABLE+='|basename|strverscmp|reallocarray|memrchr|strchrnul|execvpe|tdestroy)\('

system_calls_elsewhere() {
    grep -rnE --include='*.[ch]' "$NOT_PORTABLE|\"system/[a-z]+/" core | grep -v '^core/system/[a-z]*/'
}

card_libraries_elsewhere() {
    grep -rnE --include='*.[ch]' 'nvml|libnvidia-ml' core | grep -vE '^core/system/(nvml|cards)\.'
}

names_used_twice() {
    find core -name '*.c' -printf '%f\n' | sort | uniq -d | xargs -r -n1 find core -name
}

finds_nothing() {
    local found
    found=$("$@" 2>&1)
    echo "$found"
    [ -z "$found" ]
}

stage_structure() {
    enter_source || return
    attempt "every folder of core is listed" finds_nothing unlisted_folders
    attempt "a folder includes only those below it" finds_nothing upward_includes
    attempt "no circle of folders" finds_nothing folder_circles
    attempt "no circle of modules" finds_nothing module_circles
    attempt "each .c file has its own header" finds_nothing files_without_a_header
    attempt "only core/system knows the system" finds_nothing system_calls_elsewhere
    attempt "only core/system knows a card's vendor" finds_nothing card_libraries_elsewhere
    attempt "no two .c files of core have one name" finds_nothing names_used_twice
}
