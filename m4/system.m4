# FC_SYSTEM
# Chooses the folder of core/system, and finds how this system's linker is spoken to.
AC_DEFUN([FC_SYSTEM], [
AC_ARG_WITH([system], [AS_HELP_STRING([--with-system=LAYER],
    [linux, or posix, which tells less about the machine @<:@default: linux on Linux@:>@])])
AC_MSG_CHECKING([for the system layer])
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([], [[return __linux__;]])], [SYSTEM_LAYER=linux],
    [AC_COMPILE_IFELSE([AC_LANG_PROGRAM([], [[return __APPLE__;]])],
        [SYSTEM_LAYER=macos], [SYSTEM_LAYER=posix])])
AS_CASE([$with_system:$SYSTEM_LAYER],
    [posix:linux], [SYSTEM_LAYER=posix],
    [:* | posix:* | linux:linux], [],
    [AC_MSG_ERROR([--with-system=$with_system: choose posix, or on Linux linux])])
AC_MSG_RESULT([$SYSTEM_LAYER])
AC_SUBST([SYSTEM_LAYER])
AM_CONDITIONAL([SYSTEM_LINUX], [test $SYSTEM_LAYER = linux])
AM_CONDITIONAL([SYSTEM_MACOS], [test $SYSTEM_LAYER = macos])

# Unlike a RUNPATH, the older RPATH also finds what a library needs in its own prefix.
AS_IF([test $SYSTEM_LAYER = macos],
    [fc_rpath=-Wl,-rpath, SYMBOL_PREFIX=_
     fc_package_prefixes="$HOMEBREW_PREFIX /opt/homebrew /opt/local"],
    [fc_rpath=-Wl,--disable-new-dtags,-rpath, SYMBOL_PREFIX= fc_package_prefixes=])
AC_SUBST([SYMBOL_PREFIX])
])
