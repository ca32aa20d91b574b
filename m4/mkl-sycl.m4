# FC_MKL_SYCL
# oneMKL's SYCL interface, and the SYCL runtime. Its kernels come compiled, so any C++17 compiler
# will do. The libraries are named by their files, because Intel's wheels have no plain .so links.
AC_DEFUN([FC_MKL_SYCL], [
AC_REQUIRE([FC_DUCC_FLAGS])
AC_REQUIRE([AC_PROG_CXX])
FC_LIBRARY([mklsycl], [oneMKL for SYCL], [oneapi/mkl/dft.hpp], [], [],
    [oneMKL for SYCL, from 2025 on (pip's onemkl-sycl-dft and onemkl-sycl-include)],
    [$MKLROOT /opt/intel/oneapi/mkl/latest])
FC_LIBRARY([sycl], [Intel's SYCL runtime], [sycl/sycl.hpp], [], [],
    [Intel's SYCL runtime (pip's intel-sycl-rt)],
    [$fc_place_mklsycl $CMPLR_ROOT /opt/intel/oneapi/compiler/latest])
AS_IF([test "$fc_found_mklsycl$fc_found_sycl$fc_found_opencl" = yesyesyes], [
    fc_folders=
    for fc_place in $fc_place_mklsycl $fc_place_sycl $TBBROOT /opt/intel/oneapi/tbb/latest; do
        test ! -d "$fc_place/lib" || fc_folders="$fc_folders $fc_place/lib"
    done
    MKLSYCL_LIBS=-Wl,--no-as-needed,--disable-new-dtags
    for fc_name in mkl_sycl_dft mkl_intel_ilp64 mkl_tbb_thread mkl_core tbb sycl; do
        fc_file=$(for fc_folder in $fc_folders; do ls "$fc_folder/lib$fc_name".so*; done 2>/dev/null |
            head -n 1)
        MKLSYCL_LIBS="$MKLSYCL_LIBS ${fc_file:--l$fc_name}${fc_file:+ -Wl,-rpath,${fc_file%/*}}"
    done
    MKLSYCL_CPPFLAGS="$MKLSYCL_CPPFLAGS $SYCL_CPPFLAGS -DMKL_ILP64 -DSYCL_DISABLE_FSYCL_SYCLHPP_WARNING"
    AC_MSG_CHECKING([whether $CXX links oneMKL for SYCL])
    AC_LANG_PUSH([C++])
    AS_IF([(
        CXXFLAGS=-std=c++17 CPPFLAGS="$MKLSYCL_CPPFLAGS $OPENCL_CPPFLAGS $CPPFLAGS" LIBS=$MKLSYCL_LIBS
        AC_LINK_IFELSE([AC_LANG_PROGRAM([[@%:@include <oneapi/mkl/dft.hpp>]],
            [[using namespace oneapi::mkl::dft; descriptor<precision::SINGLE, domain::REAL> plan(8);]])],
            [fc_status=0], [fc_status=1])
        exit $fc_status)], [], [fc_found_mklsycl=no])
    AC_LANG_POP([C++])
    AC_MSG_RESULT([$fc_found_mklsycl])
    AS_IF([test "$fc_found_mklsycl" = no && test -n "$with_mklsycl"],
        [AC_MSG_ERROR([--with-mklsycl: it does not link; config.log has the details.])])])
])
