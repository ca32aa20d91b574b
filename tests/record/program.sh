# shellcheck shell=bash disable=SC2016
# What is said of a whole program, from made-up times and from a real run of advise.
# shellcheck source=tests/record/common.sh
. "$(dirname "$0")/common.sh"

RUN='wall_s=10 processes=1 transform_s=5 busy_s=5 fftw_file=libfftw3.so.3'
USAGE='library=fftw planner=estimate threads=1 plans=1 execute_s=5'

# made_up "BACKEND OPTIONS TIME_US [PLAN_US [LIBRARY]]"...: r.csv, with a million calls of a problem.
made_up() {
    local entry=0 row backend options time plan library
    echo backend,options,entry,memory,threads,kind,precision,placement,size,batch,io,status,time_us,repeat_times_us,plan_us,library,run,calls,recorded,program
    for row; do
        read -r backend options time plan library <<<"$row"
        echo "$backend,${options#-},$((++entry)),host,1,c2c,double,out,64,1,resident,ok,$time,$time $time $time,${plan:-1},${library:-fftw-3.3.10},one,1000000,$USAGE,$RUN"
    done
} >r.csv

# Leaves the verdict on one line in `said`.
verdict() {
    exits 0 compare r.csv --brief
    tr -s ' \n' ' ' <out >said
}

json() {
    exits 0 compare r.csv --json
    sed -En "/\"program\": /,/^  }/s/^ *\"$1\": \"?([^\",]*).*/\1/p" out | paste -sd' '
}

test_each_choice_is_weighed_for_the_whole_program() {
    made_up 'fftw planner=estimate 5' 'fftw wisdom=plans 2.5' 'mkl - 1' \
        'fftw library=libmkl_rt.so 10 1 MKL'
    verdict
    has said 'Transforms are 50% of the run, 5\.00 s of 10\.0 s\.'
    has said 'as it runs today: fftw with planner=estimate, 1 thread\. needs'
    has said 'no rebuild apply the wisdom in plans 1\.33x .* no rebuild preload libmkl_rt.so 0\.67x .* a port mkl 1\.67x'
    has said 'Without a rebuild, apply the wisdom in plans: .* 1\.33x as fast\. A port to mkl .* 1\.67x'
    equal "$(json fft_share) $(json change) $(json advised_port)" '0.5 port wisdom preload mkl'
}

test_another_library_must_beat_wisdom_clearly() {
    made_up 'fftw planner=estimate 5' 'fftw wisdom=plans 2.5' 'fftw library=libmkl_rt.so 2.3 1 MKL'
    verdict
    has said 'Without a rebuild, apply the wisdom'
    made_up 'fftw planner=estimate 5' 'fftw wisdom=plans 2.5' 'fftw library=libmkl_rt.so 2 1 MKL'
    verdict
    has said 'Without a rebuild, preload libmkl_rt.so: the program runs 1\.43x'
    has said 'libmkl_rt.so 1\.43x 1\.25 to 1\.43'
}

test_a_small_share_is_said_first() {
    RUN=${RUN/wall_s=10/wall_s=125} made_up 'fftw planner=estimate 5' 'fftw wisdom=plans 2.5'
    verdict
    has said 'whole program Transforms are only 4% .*too small a share to matter.* 1\.04x'
    has said 'Run it as it is'
    equal "$(json advised)" null
}

test_threads_and_ranks_that_work_side_by_side() {
    USAGE=${USAGE/execute_s=5/execute_s=20} \
        RUN='wall_s=40 processes=4 ranks=4 transform_s=20 busy_s=20' \
        made_up 'fftw planner=estimate 20' 'fftw wisdom=plans 10'
    verdict
    has said '50% of the run, 5\.00 s of 10\.0 s.* 4 processes.* plans 1\.33x'
}

test_planning_counts_as_often_as_the_program_plans() {
    USAGE="${USAGE/plans=1/plans=100} plan_s=0.01" made_up 'fftw planner=estimate 5 100' \
        'fftw - 2.5 20000000' 'mkl - 2.5 100000'
    verdict
    has said 'with planning.* fftw:planner=estimate 5\.01 s baseline mkl 12\.5 s .* fftw 22\.5 s'
    has said 'For this workload, fftw:planner=estimate.* is 2\.50x faster than mkl'
    has said 'a port mkl 0\.57x .* a port fftw 0\.36x'
}

test_wisdom_is_credited_only_where_fftw_would_find_it() {
    local planner
    for planner in estimate+unaligned estimate+preserve-input; do
        USAGE=${USAGE/estimate/$planner} made_up 'fftw planner=estimate 5' 'fftw wisdom=plans 2.5'
        verdict
        has said 'plans 1\.00x .*Run it as it is'
    done
    USAGE=${USAGE/threads=1/threads=2} made_up 'fftw planner=estimate 5' 'fftw wisdom=plans 2.5'
    equal "$(json change) $(json baseline)" 'port port null'
}

test_what_was_not_measured_widens_another_librarys_interval() {
    USAGE=${USAGE/execute_s=5/execute_s=1} made_up 'fftw planner=estimate 1' \
        'fftw wisdom=plans 0.4' 'fftw library=libmkl_rt.so 0.8 1 MKL'
    verdict
    has said 'The 1 problem measured is 20% of the time'
    has said 'libmkl_rt.so 1\.11x 0\.7[0-9] to 1\.3[0-9] .*plans 1\.06x'
    has said 'Without a rebuild, apply the wisdom'
}

test_another_library_is_not_advised_for_transforms_that_were_never_tried() {
    RUN="$RUN left_out_s=0.001" made_up 'fftw planner=estimate 5' 'fftw library=libmkl_rt.so 1 1 MKL'
    verdict
    has said 'Run it as it is\. It has transforms that could not be tried'
}

# It takes twice as long as the loop, unless that is because it had only half a core.
test_time_beyond_the_loops_may_not_shrink() {
    RUN="$RUN cpu_s=10" made_up 'fftw planner=estimate 2.5' 'fftw wisdom=plans 1.25'
    verdict
    has said 'plans 1\.23x 1\.14 to 1\.33'
    RUN="$RUN cpu_s=5" made_up 'fftw planner=estimate 2.5' 'fftw wisdom=plans 1.25'
    verdict
    has said 'plans 1\.33x'
}

test_a_device_is_credited_with_its_transfers() {
    made_up 'fftw planner=estimate 5' 'cufft - 0.5'
    sed -i '3 { s/,host,1,/,device,,/; p; s/resident,ok,[^,]*,[^,]*/roundtrip,ok,10,10 10 10/ }' r.csv
    sed -i '1s/$/,host_memory/; 2,3s/$/,/; 4s/$/,pageable/' r.csv
    equal "$(json speedup | cut -c1-5)" 0.666
}

test_of_cufft_only_the_launches_were_timed() {
    local USAGE='library=cufft plans=1 execute_s=0.1' RUN='wall_s=10 transform_s=0.1 busy_s=0.1'
    made_up 'cufft - 5' 'vkfft-cuda - 2.5'
    sed -i 's/,host,1,/,device,,/' r.csv
    verdict
    has said 'Transforms are 50% of the run.* vkfft-cuda 1\.33x'
    sed -i 2d r.csv
    verdict
    lacks said 'of the run'
}

test_without_a_row_like_the_program_its_own_time_is_the_baseline() {
    made_up 'fftw - 2.5' 'mkl - 2'
    verdict
    has said 'gains are rough; measure fftw:planner=estimate:threads=1 too'
    has said 'a port fftw 1\.33x 1\.14 to 1\.50'
}

test_advise_records_measures_and_gives_a_command_that_works() {
    build_on_fftw wisdom-user.c user
    exits 0 advise --backend naive --repeat 2 --max-time 0.002 --wisdom 'my plans' \
        --output r.csv -- ./user all
    tr -s ' \n' ' ' <out >said
    has said '^Advice -+ Transforms are .* today: fftw with planner=estimate'
    has said 'no rebuild apply the wisdom in my plans .* a port naive'
    every r.csv '$1 == "ok" && ($2 ~ /wisdom/) == ($3 ~ /wisdom/)' status options flags
    sed ':a; /\\$/ { N; s/\\\n//; ba }' out | grep -E '^ +(fftcompare apply|env) ' >commands
    PATH=$BUILD:$PATH bash -e commands 2>err
    has err ' [1-6] of 6 plans came from my plans'
    [ ! -e "$BUILD/backends/mkl.so" ] || has commands 'LD_PRELOAD=.*libmkl_rt.* ./user all'
}

test_mistakes_run_nothing() {
    touch taken
    refuses 'kind is for advice on a size' advise --kind r2c -- touch ran
    refuses 'wisdom is for a program' advise --size 17 --wisdom plans
    refuses 'already exists' advise --output taken -- touch ran
    refuses 'does not exist' advise --wisdom nowhere/plans -- touch ran
    refuses "cannot be empty, or hold ':'" advise --wisdom a:b -- touch ran
    refuses 'should be a whole number' advise --repeat 0 -- touch ran
    [ ! -e ran ] || fail "it ran"
    exits 127 advise -- ./absent
    exits 1 advise -- true
    has err 'saw no transforms'
}

run_tests "$@"
