ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/core
AM_CFLAGS = -std=c11 -Wall -Wextra -pthread
ARFLAGS = cr

# Plugins are plain shared objects, which Automake builds as if they were programs.
plugindir = $(libdir)/fftcompare
PLUGIN_COMPILE_FLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden
PLUGIN_LINK_FLAGS = -shared

EXTRA_DIST = bootstrap results/measured
CLEANFILES =
DISTCLEANFILES =
check_PROGRAMS =
TESTS = $(unit_tests) $(script_tests)
unit_tests =
script_tests =

include core/core.am
include core/results/results.am
include core/compare/compare.am
include core/render/render.am
include backends/backends.am
include backends/python/python.am
include recorder/recorder.am
include docs/docs.am
include tools/tools.am
include packaging/packaging.am
include tests/tests.am
