# FC_LIBRARY(NAME, TITLE, HEADER, CALL, LINK-LINES, PACKAGE, [PLACES], [CPPFLAGS], [LIBS])
# Adds --with-NAME, and looks for a library under that prefix alone, or else under
# $FETCHED_LIBRARIES/NAME, under each of PLACES, in an active conda environment and then wherever
# the compiler looks. CALL is an expression that has to link with one of LINK-LINES; both are empty
# for a library that is only a header. CPPFLAGS and LIBS are what the library itself builds on.
# Substitutes NAME_CPPFLAGS and NAME_LIBS, and sets fc_found_NAME, fc_place_NAME, fc_libdir_NAME and
# fc_package_NAME. The global flags are left as they were.
AC_DEFUN([FC_LIBRARY], [
AC_REQUIRE([FC_LIBRARY_FUNCTIONS])
AC_ARG_WITH([$1], [AS_HELP_STRING([--with-$1@<:@=PREFIX@:>@],
    [require $2, or leave it out with --without-$1])])
AC_MSG_CHECKING([for $2])
AS_CASE([$with_$1],
    [no], [fc_places=],
    [yes | ""], [fc_places="${fc_fetched:+$fc_fetched/$1} $(fc_places_for $1 "$7")"],
    [fc_places=$(fc_path "$with_$1")])
fc_name=$1 fc_header=$3 fc_call="$4" fc_base_cppflags="$8" fc_base_libs="$9"
AS_IF([fc_find_library m4_normalize([$5])], [
    fc_found_$1=yes fc_place_$1=$fc_place fc_libdir_$1=$fc_libdir
    AS_TR_CPP([$1_CPPFLAGS])=$fc_cppflags
    AS_TR_CPP([$1_LIBS])=$fc_libs
    AC_MSG_RESULT([$fc_place])
], [
    fc_found_$1=no fc_package_$1=$(fc_package_for $1 "$6")
    AC_MSG_RESULT([no])
    AS_IF([test "${with_$1:-no}" != no], [AC_MSG_ERROR([--with-$1=$with_$1: found no $3 with a
library that links (config.log has the details). Install $fc_package_$1, or correct the prefix.])])
])
AC_SUBST(AS_TR_CPP([$1_CPPFLAGS]))
AC_SUBST(AS_TR_CPP([$1_LIBS]))
])

AC_DEFUN([FC_LIBRARY_FUNCTIONS], [
AC_REQUIRE([FC_PATH_FUNCTIONS])
AC_REQUIRE([FC_INSTALLER])
fc_multiarch=$($CC -print-multiarch 2>/dev/null)
AC_ARG_VAR([FETCHED_LIBRARIES], [the prefix that tools/fetch-libraries filled])
fc_fetched=${FETCHED_LIBRARIES:+$(fc_path "$FETCHED_LIBRARIES")}
AS_IF([test -n "$fc_fetched" && test ! -d "$fc_fetched"],
    [AC_MSG_ERROR([FETCHED_LIBRARIES: there is no folder $fc_fetched])])

# Sets the flags for the link line $[]1 under $fc_place. Fails unless the header and the library
# are both there, so that a copy elsewhere on the system never stands in for the one asked for.
fc_locate() {
    fc_cppflags= fc_libdir= fc_libs=$[]1
    test "$fc_place" = system && return
    for fc_dir in include "include/$fc_multiarch" "include/$fc_name" "${fc_header%.h}" src ""; do
        test -f "$fc_place/$fc_dir/$fc_header" && break
    done || return
    test "$fc_place/$fc_dir" = /usr/include || fc_cppflags="-isystem $fc_place/$fc_dir"
    test -z "$fc_libs" && return
    fc_file=${fc_libs%% *}
    fc_file=lib${fc_file@%:@-l}
    for fc_dir in "lib/$fc_multiarch" lib64 lib lib/intel64; do
        fc_libdir=$fc_place/$fc_dir
        test -f "$fc_libdir/$fc_file.so" || test -f "$fc_libdir/$fc_file.dylib" ||
            test -f "$fc_libdir/$fc_file.a" && break
    done || return
    AS_CASE([$fc_place],
        [/usr], [],
        ["$PIP_LIBRARIES"], [fc_libs="-L$fc_libdir $fc_rpath\$(PIP_RPATH) $fc_libs"],
        [fc_libs="-L$fc_libdir $fc_rpath$fc_libdir $fc_libs"])
}

fc_links() (
    CPPFLAGS="$fc_cppflags $CPPFLAGS" LIBS="$fc_libs $LIBS"
    AS_IF([test -n "$fc_call"],
        [AC_LINK_IFELSE([AC_LANG_PROGRAM([[
@%:@include <stddef.h>
@%:@include <$fc_header>]], [[return (int)($fc_call);]])],
            [fc_status=0], [fc_status=1])],
        [AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[
@%:@if !__has_include(<$fc_header>)
@%:@error "no $fc_header"
@%:@endif]])], [fc_status=0], [fc_status=1])])
    exit $fc_status
)

fc_find_library() {
    test $[]# = 0 && set ""
    for fc_place in $fc_places; do
        for fc_line; do
            fc_locate "$fc_line" || continue
            fc_cppflags="$fc_cppflags $fc_base_cppflags" fc_libs="$fc_libs $fc_base_libs"
            fc_links && return
        done
    done
    return 1
}
])
