# shellcheck shell=bash disable=SC2016
# --force replaces a file in one step, or not at all.
# shellcheck source=tests/cli/planted.sh
. "$(dirname "$0")/planted.sh"

SMALL=(--backend naive --size '8,16' --batch 1 "${BRIEFLY[@]}")

set_up() { exits 0 "${SMALL[@]}" --output run.csv; }

test_a_full_disk_leaves_the_old_file() {
    local command commands=(report:a.html report:a.svg merge:a.csv)
    set_up
    mkdir kept
    ! fftcompare report run.csv --output probe.xlsx 2>err || commands+=(report:a.xlsx)
    for command in "${commands[@]}"; do
        echo old >"kept/${command#*:}"
        (
            ulimit -f 1
            exits 2 "${command%:*}" run.csv --output "kept/${command#*:}" --force
            has err 'cannot write kept/a|cannot make the workbook'
            exits 2 "${command%:*}" run.csv --output "kept/new-${command#*:}"
        )
    done
    equal "$(find kept -type f -exec cat {} + | uniq -c | xargs)" "${#commands[@]} old"
    equal "$(find kept -type f | wc -l)" ${#commands[@]}
}

test_a_run_replaces_both_files_or_neither() {
    echo old >run.csv
    exits 2 "${SMALL[@]}" --output run.csv --samples /dev/full --force
    equal "$(cat run.csv)" old
}

test_links_and_permissions_stay() {
    set_up
    mkdir real
    echo old >real/a.csv
    chmod 640 real/a.csv
    ln -s real/a.csv link.csv
    ln -s real/b.csv dangling.csv
    exits 0 merge run.csv --output link.csv --force
    exits 0 merge run.csv --output dangling.csv --force
    cmp real/a.csv run.csv
    cmp real/b.csv run.csv
    equal "$(stat -c %a real/a.csv) $(readlink link.csv)" "640 real/a.csv"
}

test_devices_and_descriptors_are_written_in_place() {
    set_up
    fftcompare merge run.csv --output /dev/stdout --force | cmp - run.csv
    {
        fftcompare merge run.csv --output /dev/stdout --force
        echo '# after'
    } >>one.csv
    {
        fftcompare merge run.csv --output /dev/fd/7 --force
        echo '# after' >&7
    } 7>>two.csv
    echo '# after' | cat run.csv - | cmp - one.csv
    cmp one.csv two.csv
}

test_a_replaced_file_is_still_locked() {
    echo old >run.csv
    "${PROGRAM[@]}" --backend "$FAULTY:fault=hang:at=plan:once=hung" \
        --output run.csv --force 2>first-err &
    until_true test -e hung
    fftcompare "${SMALL[@]}" --output run.csv --force 2>err || true
    kill $!
    has err 'another fftcompare is writing'
}

run_tests "$@"
