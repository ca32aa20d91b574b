#!/bin/bash
# How long `advise` takes, and how its pick compares with the best size up to twice as large that
# has no prime factor above 13, both measured again by a bare loop.
#   BUILD=build tests/bench/advise.sh [KIND:SIZE...]
set -eu -o pipefail
export LC_ALL=C
build=$(realpath "${BUILD:-.}")
[ $# -gt 0 ] || set -- c2c:211 c2c:1031 r2c:4099 c2c:10007 r2c:33013 c2c:65537 c2c:99991

printf '%-10s %8s %8s %8s %12s\n' size seconds pick best 'pick / best'
for problem; do
    kind=${problem%:*} size=${problem#*:} start=$EPOCHREALTIME
    pick=$("$build/fftcompare" advise --backend fftw:planner=estimate --kind "$kind" --size "$size" \
        --quiet 2>&1 >/dev/null | sed -En 's/.*: (pad to|keep|too close to call\.) ([0-9]+).*/\2/p')
    seconds=$(awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print end - start }')
    read -r best ratio < <("$build/tests/bench/bare-smooth" "$kind" "$size" "$pick")
    printf '%-10s %8.1f %8s %8s %12s\n' "$problem" "$seconds" "$pick" "$best" "$ratio"
done
echo 'targets: 15 s, and 1.1'
