# libxlsxwriter, which `report --output NAME.xlsx` needs. Only the program links with it.
AC_DEFUN([FC_WORKBOOK], [
AC_ARG_WITH([xlsxwriter],
  [AS_HELP_STRING([--with-xlsxwriter@<:@=PREFIX@:>@],
    [write .xlsx reports with libxlsxwriter @<:@default: if it is found@:>@])],
  [], [with_xlsxwriter=check])
XLSXWRITER_CPPFLAGS=
XLSXWRITER_LIBS=-lxlsxwriter
fc_place=
for fc_folder in $CONDA_PREFIX $fc_package_prefixes; do
  test -f "$fc_folder/include/xlsxwriter.h" && fc_place=$fc_folder && break
done
AS_CASE([$with_xlsxwriter], [yes|no|check], [], [fc_place=$with_xlsxwriter])
AS_IF([test -n "$fc_place"],
  [XLSXWRITER_CPPFLAGS="-isystem $fc_place/include"
   for fc_folder in "$fc_place/lib" "$fc_place/lib64"; do
     test -d "$fc_folder" && XLSXWRITER_LIBS="-L$fc_folder -Wl,-rpath,$fc_folder $XLSXWRITER_LIBS"
   done])
fc_workbook=no
AS_IF([test "$with_xlsxwriter" != no], [
  AC_MSG_CHECKING([for libxlsxwriter])
  fc_saved_CPPFLAGS=$CPPFLAGS fc_saved_LIBS=$LIBS
  CPPFLAGS="$XLSXWRITER_CPPFLAGS $CPPFLAGS" LIBS="$XLSXWRITER_LIBS $LIBS"
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[#include <xlsxwriter.h>]], [[chart_axis_set_crossing_min(0);]])],
    [fc_workbook=yes])
  CPPFLAGS=$fc_saved_CPPFLAGS LIBS=$fc_saved_LIBS
  AC_MSG_RESULT([$fc_workbook])])
AS_CASE([$fc_workbook:$with_xlsxwriter],
  [yes:*], [],
  [no:no|no:check], [XLSXWRITER_CPPFLAGS= XLSXWRITER_LIBS=],
  [AC_MSG_ERROR([--with-xlsxwriter was given, but libxlsxwriter was not found; see config.log])])
AM_CONDITIONAL([WORKBOOK], [test "$fc_workbook" = yes])
AC_SUBST([XLSXWRITER_CPPFLAGS])
AC_SUBST([XLSXWRITER_LIBS])
])

AC_DEFUN([FC_WORKBOOK_SUMMARY], [
AS_IF([test "$fc_workbook" = yes],
  [AC_MSG_NOTICE([.xlsx reports: yes])],
  [AC_MSG_NOTICE([.xlsx reports: no (install libxlsxwriter-dev, or give --with-xlsxwriter=PREFIX)])])
])
