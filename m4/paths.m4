# FC_PATH_FUNCTIONS
# Only GNU's realpath can work on names alone, without following links or needing the folders.
AC_DEFUN([FC_PATH_FUNCTIONS], [
AC_REQUIRE([AC_PROG_AWK])
# fc_path TO [FROM]: TO without any . or .., from the root or else from the folder FROM.
fc_path() {
    here=$(pwd) to=$[]1 from=$[]2 $AWK ['
        function parts(path, kept,    all, total, count, i) {
            total = split((path ~ /^\// ? "" : ENVIRON["here"] "/") path, all, "/")
            for (i = 1; i <= total; i++)
                if (all[i] == "..")
                    count -= count > 0
                else if (all[i] != "" && all[i] != ".")
                    kept[++count] = all[i]
            return count
        }
        BEGIN {
            relative = ENVIRON["from"] != ""
            down = parts(ENVIRON["to"], to)
            up = relative ? parts(ENVIRON["from"], from) : 0
            while (same < up && same < down && from[same + 1] "" == to[same + 1] "")
                same++
            for (i = same; i < up; i++)
                way = way "/.."
            for (i = same + 1; i <= down; i++)
                way = way "/" to[i]
            print (way == "" ? (relative ? "." : "/") : substr(way, 1 + relative))
        }']
}
])

# FC_RELATIVE_PATH(VARIABLE, FROM, TO)
# Substitutes the way from one installation folder to another, so that a prefix can be moved.
AC_DEFUN([FC_RELATIVE_PATH], [
AC_REQUIRE([FC_PATH_FUNCTIONS])
$1=$(
    test "$prefix" = NONE && prefix=$ac_default_prefix
    test "$exec_prefix" = NONE && exec_prefix=$prefix
    from="$2" to="$3"
    for fc_pass in 1 2 3; do eval "from=\"$from\" to=\"$to\""; done
    fc_path "$to" "$from"
)
AC_SUBST([$1])
])
