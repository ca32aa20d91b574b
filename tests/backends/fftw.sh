# shellcheck shell=bash disable=SC2016
# FFTW's planner levels, time limit and wisdom.
# shellcheck source=tests/backends/common.sh
. "$(dirname "$0")/common.sh"

# plan OPTIONS SIZES [ARGUMENT...]
plan() {
    measure "fftw:$1" --size "$2" --batch 1 "${@:3}"
    all_ok
}

# For each row, 1 if it has the flag and 0 if not.
flagged() { cells out flags | awk -v flag="$1" '{ print (index($0, flag) > 0) }' | paste -sd' '; }

# Wisdom serves the level that made it and those below, which shows the level that was used.
test_each_planner_level_is_more_patient_than_the_last() {
    local last=
    for level in estimate measure patient exhaustive; do
        plan "planner=$level:wisdom=plans" 16
        equal "$level $(flagged wisdom)" "$level 0"
        plan "planner=${last:-$level}:wisdom=plans" 16
        equal "$level $(flagged wisdom)" "$level 1"
        last=$level
    done
}

test_threads() {
    plan threads=2:planner=estimate 65536,64x64 --kind c2c,c2r
    every out '$1 == 2 && $2 >= 1 && $2 <= 2 && $3 ~ /^(pthreads|openmp)$/' \
        threads threads_used threading
}

libraries() { dirname "$(ldd "$BUILD/backends/fftw.so" | awk '/libfftw3\.so/ { print $3 }')"; }

need_both_thread_libraries() {
    need_backend fftw
    [[ -e $(libraries)/libfftw3f_omp.so.3 && -e $(libraries)/libfftw3f_threads.so.3 ]] ||
        skip "it needs both of FFTW's thread libraries"
}

test_openmp_is_the_default_and_pthreads_can_be_chosen() {
    need_both_thread_libraries
    OMP_NUM_THREADS=1 plan force-threads=2:planner=estimate,fftw:force-threads=2:planner=estimate:threading=pthreads \
        4096 --precision single,double
    equal "$(column out threading)" 'openmp pthreads openmp pthreads'
}

test_a_few_long_transforms_are_right_one_after_another() {
    need_both_thread_libraries
    OMP_WAIT_POLICY=passive measure fftw:force-threads=4:planner=estimate --size 32805,256x128 --batch 2 \
        --kind c2c,r2c --placement in,out
    all_ok
}

# Its own thread library has to call the copy, which the dynamic linker tells.
test_another_build_is_used_with_its_own_parts() {
    need_both_thread_libraries
    mkdir own
    cp -L "$(libraries)"/libfftw3{,f}{,_omp}.so.3 own
    FFTCOMPARE_WORKER_WRAPPER='env LD_DEBUG=bindings LD_DEBUG_OUTPUT=bound' \
        plan planner=estimate:library=own 64 --precision single,double
    every out '$1 ~ /^library=own:/ && $2 ~ /^fftw-3/ && $3 == "openmp"' options library threading
    cat bound.* | grep 'file [^ ]*/own/libfftw3f\?_omp' | grep -o ' to [^ ]*libfftw3[^ ]*' | sort -u >callees
    has callees own/libfftw3f.so
    equal "$(grep -vc /own/ callees)" 0
    plan planner=estimate:library=own/libfftw3f.so.3 64 --precision single,double
    exits 1 --backend fftw:library=own:threading=pthreads --size 64
    has err 'has no pthreads library beside it'
}

test_a_library_with_only_part_of_the_interface() {
    local like=$BUILD/tests/plugins/fftw-like.so
    measure "fftw:library=$like" --size 8 --batch 3 --precision single,double --kind c2c,r2c
    equal "$(cells out kind precision status | sort | xargs)" \
        'c2c|double|unsupported c2c|single|ok r2c|double|unsupported r2c|single|unsupported'
    every out '$1 == "fftw-like.so" && $2 == ""' library unused_instructions
    exits 1 --backend "fftw:library=$like:wisdom=plans" --size 8
    has err 'wisdom needs a library that keeps it'
}

test_mkl_through_its_wrappers() {
    [ -e "${MKLROOT:-}/lib/libmkl_rt.so" ] || skip "MKLROOT names no oneMKL"
    plan "library=$MKLROOT/lib/libmkl_rt.so" 64,6x10 --kind c2c,r2c,c2r --precision single,double
    every out '$1 ~ /MKL/' library
}

test_what_is_no_such_library_is_refused() {
    need_backend fftw
    echo text >text.so
    exits 1 --backend "fftw:library=absent.so,fftw:library=text.so,fftw:library=$BUILD/backends/naive.so"
    has err 'there is no library absent.so'
    has err 'cannot load text.so'
    has err "naive.so has no shared library with FFTW's interface"
}

test_a_slow_plan_is_handed_on_only_if_it_had_luck() {
    need_backend fftw
    local slow=$BUILD/tests/plugins/wrapper.so
    WRAPPED=$BUILD/backends/fftw.so WRAPPER_PLAN_MS=110 exits 0 --size 8 --batch 1 --repeat 2 \
        --max-time 0.001 --backend "$slow:planner=measure,$slow:planner=estimate"
    equal "$(cells out repeats plans | paste -sd' ')" '2|1 2|2'
}

test_batches_of_one_size_share_a_search_and_its_luck() {
    need_backend fftw
    local sweep=(--size '4,8' --batch '1,2' --placement 'in,out' --repeat 2 --max-time 0.001)
    exits 0 --backend fftw:share-after=1e-9 "${sweep[@]}" --output shared.csv
    every shared.csv '($1 ~ /plan-shared/) == ($2 == 2) && ($2 == 1 || $3 == 1)' flags batch plans
    exits 0 compare shared.csv
    lacks out "flagged plan-shared"
    exits 0 --backend fftw:share-after=1e-9 "${sweep[@]}" --replan
    every out '$1 == 2' plans
    exits 0 --backend fftw:share-after=0 "${sweep[@]}"
    lacks out plan-shared
    measure fftw:share-after=1e-9:planner=exhaustive:time-limit=0.001 --size 30030 --batch 1,2
    equal "$(flagged plan-limited) $(flagged plan-shared)" "1 1 0 0"
}

test_only_a_search_that_was_cut_short_is_flagged() {
    plan planner=exhaustive:time-limit=0.001 30030
    equal "$(flagged plan-limited)" 1
    plan planner=estimate:time-limit=0.000001 30030
    equal "$(flagged plan-limited)" 0
    plan time-limit=0 64
    equal "$(flagged plan-limited)" 0
}

test_a_search_that_was_cut_short_stays_flagged_with_wisdom() {
    for _ in 1 2; do
        plan planner=exhaustive:time-limit=0.05:wisdom=plans 30030
        equal "$(flagged plan-limited) $(flagged wisdom)" "1 0"
    done
}

test_wisdom_keeps_both_precisions_and_earlier_runs() {
    plan wisdom=plans 64
    equal "$(flagged wisdom)" 0
    plan wisdom=plans 64 --precision double
    equal "$(flagged wisdom)" 0
    plan wisdom=plans 64,100 --precision single,double
    every out '($1 ~ /wisdom/) == ($2 == 64)' flags size
    equal "$(echo plans*)" "plans plans.single"
}

test_two_entries_add_to_one_file() {
    plan wisdom=plans,fftw:wisdom=plans:threads=2 64
    plan wisdom=plans,fftw:wisdom=plans:threads=2 64
    equal "$(flagged wisdom)" "1 1"
}

test_wisdom_made_without_threads_is_used_and_stays_so() {
    need_command fftwf-wisdom
    fftwf-wisdom -n -m -o plans ocf64
    head -1 plans >heading
    plan wisdom=plans 64,100
    every out '($1 ~ /wisdom/) == ($2 == 64)' flags size
    grep fftw-3 plans | cmp - heading
    plan wisdom=plans:force-threads=2 64
    plan wisdom=plans,fftw:wisdom=plans:force-threads=2 64
    equal "$(flagged wisdom)" "1 1"
}

test_wisdom_made_with_threads_is_used_and_stays_so() {
    need_command fftwf-wisdom
    fftwf-wisdom -n -m -T 1 -o plans ocf64 2>/dev/null || skip "fftwf-wisdom has no threads"
    head -1 plans >heading
    plan wisdom=plans 64,100
    every out '($1 ~ /wisdom/) == ($2 == 64)' flags size
    grep fftw-3 plans | cmp - heading
}

test_a_damaged_file_is_refused_and_left_alone() {
    plan wisdom=plans 64
    head -c -20 plans >truncated
    echo nonsense | cat plans - >extended
    for file in truncated extended; do
        cp $file before
        exits 1 --backend fftw:wisdom=$file --size 64 --batch 1
        has err "wisdom file $file is damaged"
        cmp $file before
    done
}

test_a_missing_folder_is_refused_before_planning() {
    need_backend fftw
    exits 1 --backend fftw:wisdom=nowhere/plans --size 64 --batch 1
    has err 'folder of the wisdom file plans'
}

run_tests "$@"
