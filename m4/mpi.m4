# FC_MPI
# Takes an MPI's flags from its compiler wrapper, and looks for the libraries that build on it. Only
# their plugins link it.
AC_DEFUN([FC_MPI], [
AC_ARG_VAR([MPICC], [the MPI's compiler wrapper, which must take -show [mpicc]])
AC_ARG_VAR([MPIEXEC], [its launcher [the mpiexec beside MPICC]])
AS_CASE([$with_mpi], [yes | no | ""], [], [: "${MPICC:=$with_mpi/bin/mpicc}" && with_mpi=yes])
fc_mpicc=$(command -v "${MPICC:-mpicc}") && fc_mpicc=$(fc_path "$fc_mpicc")
: "${MPIEXEC:=$(echo "${fc_mpicc:-mpicc}" | sed 's|mpi*cc\(@<:@^/@:>@*\)$|mpiexec\1|')}"
fc_mpi_cppflags="-DFC_MPIEXEC='\"$MPIEXEC\"'" fc_mpi_libs=
for fc_word in $("${fc_mpicc:-false}" -show 2>/dev/null); do
    AS_CASE([$fc_word],
        [-I*], [fc_mpi_cppflags="$fc_mpi_cppflags -isystem ${fc_word@%:@-I}"],
        [-L/usr/*], [fc_mpi_libs="$fc_mpi_libs $fc_word"],
        [-L*], [fc_mpi_libs="$fc_mpi_libs $fc_word -Wl,-rpath,${fc_word@%:@-L}"],
        [-l* | -Wl,-rpath*| -Wl,/*], [fc_mpi_libs="$fc_mpi_libs $fc_word"])
done
FC_LIBRARY([mpi], [MPI], [mpi.h], [MPI_Finalize()], [], [an MPI (libopenmpi-dev, or set MPICC)], [],
    [$fc_mpi_cppflags], [$fc_mpi_libs])
AS_IF([test "$fc_found_mpi" = yes], [], [MPI_CPPFLAGS= MPI_LIBS=])
FC_LIBRARY([fftwmpi], [FFTW over MPI], [fftw3-mpi.h],
    [(fftw_mpi_init(), fftwf_mpi_init(), fftw_init_threads() + fftwf_init_threads())],
    ["-lfftw3_mpi -lfftw3f_mpi -lfftw3_omp -lfftw3f_omp -lfftw3 -lfftw3f"
     "-lfftw3_mpi -lfftw3f_mpi -lfftw3_threads -lfftw3f_threads -lfftw3 -lfftw3f"],
    [libfftw3-mpi-dev], [${fc_mpicc%/bin/*}], [$MPI_CPPFLAGS], [$MPI_LIBS])
# The one library that chooses its layers at run time cannot use Open MPI. Intel's has MPICH's ABI.
fc_blacs=intelmpi
echo "@%:@include <mpi.h>" | eval "$CC $MPI_CPPFLAGS -dM -E -" 2>/dev/null | grep -q ' OPEN_MPI ' &&
    fc_blacs=openmpi
FC_LIBRARY([mklmpi], [oneMKL's cluster FFT], [mkl_cdft.h], [DftiFreeDescriptorDM(0)],
    ["-lmkl_cdft_core -Wl,--no-as-needed -lmkl_intel_lp64 -lmkl_gnu_thread -lmkl_core
      -lmkl_blacs_${fc_blacs}_lp64 -lgomp -lm"],
    [oneMKL with its cluster libraries (set MKLROOT)], [$fc_place_mkl], [$MPI_CPPFLAGS], [$MPI_LIBS])
FC_LIBRARY([heffte], [heFFTe], [heffte_c.h], [heffte_plan_destroy(0)], [-lheffte],
    [heFFTe as a shared library (--with-heffte=PREFIX)], [], [$MPI_CPPFLAGS], [$MPI_LIBS])
AM_CONDITIONAL([HAVE_MPI], [test "$fc_found_mpi" = yes])
])
