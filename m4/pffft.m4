# FC_PFFFT
# PFFFT is source, which is compiled as its plugin is linked. The original is one file in single
# precision. marton78's fork has two more, and may keep its headers in a folder of their own.
AC_DEFUN([FC_PFFFT], [
AC_ARG_VAR([PFFFT_CFLAGS], [the flags that PFFFT is compiled with @<:@-O3 -march=native@:>@])
FC_LIBRARY([pffft], [PFFFT], [pffft.c], [], [], [PFFFT's source (--with-pffft=FOLDER)])
AS_IF([test "$fc_found_pffft" = yes], [
    fc_folder=$(fc_folder_of pffft.c "$PFFFT_CPPFLAGS")
    PFFFT_CPPFLAGS="$PFFFT_CPPFLAGS -isystem $fc_folder/../include/pffft"
    PFFFT_LIBS=$fc_folder/pffft.c
    AS_IF([test -f "$fc_folder/pffft_double.c"], [
        PFFFT_CPPFLAGS="$PFFFT_CPPFLAGS -DPFFFT_FORK -DPFFFT_ENABLE_NEON"
        PFFFT_LIBS="$PFFFT_LIBS $fc_folder/pffft_double.c $fc_folder/pffft_common.c"])
    AS_IF([test -z "${PFFFT_CFLAGS+given}"], [
        fc_saved=$CFLAGS CFLAGS="-O3 -march=native"
        AC_COMPILE_IFELSE([AC_LANG_PROGRAM()], [PFFFT_CFLAGS=$CFLAGS], [PFFFT_CFLAGS=-O3])
        CFLAGS=$fc_saved])])
])
