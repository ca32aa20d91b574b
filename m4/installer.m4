# FC_INSTALLER
# What differs when pip or conda runs configure. A package goes to other machines, so it takes no
# library from the one that builds it.
AC_DEFUN([FC_INSTALLER], [
AC_ARG_WITH([installer], [AS_HELP_STRING([--with-installer=NAME],
    [pip, wheel or conda: set by the files in packaging/])])
AC_ARG_VAR([PIP_LIBRARIES], [a prefix only to link against, whose libraries pip installs later])
fc_is_package=no
AS_CASE([$with_installer],
    ["" | no], [fc_rebuild="run ./configure again"],
    [pip], [fc_rebuild="run pip install --force-reinstall --no-cache-dir on fftcompare's source"],
    [wheel], [fc_rebuild="run pip install --force-reinstall on fftcompare's source, not a wheel"
              fc_is_package=yes],
    [conda], [fc_rebuild="build fftcompare from its source, with this environment active"
              fc_is_package=yes],
    [AC_MSG_ERROR([--with-installer=$with_installer: choose pip, wheel or conda])])

# fc_places_for NAME PLACES: where to look for a library that was given no prefix.
fc_places_for() {
    AS_IF([test $fc_is_package = yes], [return])
    # conda's OpenCL loader does not see the system's drivers, and the wrapper chooses the MPI.
    AS_CASE([$[]1], [opencl | mpi], [echo $[]2 system $CONDA_PREFIX], [echo $[]2 $CONDA_PREFIX system])
    echo $fc_package_prefixes /usr/local /usr
}

# fc_package_for NAME PACKAGE: what to install, in conda's names where conda is in use.
fc_package_for() {
    AS_CASE([${CONDA_PREFIX:+conda}:$with_installer:$[]1],
        [*:wheel:*], [echo "$[]2"],
        [*conda:*fftw | *conda:*gsl | *conda:*ffmpeg | *conda:*clfft], [echo "conda-forge's $[]1"],
        [*conda:*mkl | *conda:*mklmpi], [echo "conda-forge's mkl-devel"],
        [*conda:*cuda], [echo "conda-forge's cuda-toolkit"],
        [*conda:*:mpi | *:conda:mpi], [echo "conda-forge's mpich"],
        [*conda:*fftwmpi], [echo "conda-forge's 'fftw=*=mpi_*'"],
        [echo "$[]2"])
}
])
