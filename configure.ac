AC_PREREQ([2.69])
AC_INIT([fftcompare], [0.3.0])
AC_CONFIG_SRCDIR([core/fftcompare_backend.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects no-define tar-ustar -Wall])
AM_MAINTAINER_MODE
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB
FC_SYSTEM
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([cos], [m])

FC_RELATIVE_PATH([PLUGINS_FROM_BIN], [$bindir], [$libdir/fftcompare])
FC_RELATIVE_PATH([DATA_FROM_BIN], [$bindir], [$datadir/fftcompare])
FC_RELATIVE_PATH([INCLUDE_FROM_PKGCONFIG], [$libdir/pkgconfig], [$includedir])
FC_RELATIVE_PATH([DATA_FROM_PKGCONFIG], [$libdir/pkgconfig], [$datadir/fftcompare])

FC_BACKENDS
FC_WORKBOOK

AC_CONFIG_FILES([Makefile fftcompare.pc:core/fftcompare.pc.in
    fftcompare-uninstalled.pc:core/fftcompare-uninstalled.pc.in])
AC_OUTPUT

FC_BACKENDS_SUMMARY
FC_WORKBOOK_SUMMARY
