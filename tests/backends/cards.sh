# shellcheck shell=bash disable=SC2016
# cufft:devices, on a stand-in for two cards and on a real card that is named twice.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

CARDS=$BUILD/tests/plugins/cards.so
BRIEFLY=(--batch 1 --host-memory pageable --max-time 0.001 --repeat 1)

# every_form BACKEND PRECISIONS SIZES
every_form() {
    exits 0 --backend "$1" --precision "$2" --size "$3" --kind c2c,c2c-inverse,r2c,c2r \
        --placement in,out --layout contiguous,transposed "${BRIEFLY[@]}"
    every out '$1 == ($2 ~ /c2c/ || $3 $4 == "intransposed" ? "ok" : "unsupported")' \
        status kind placement layout message
    every out '$1 != "ok" || ($2 == "out") == ($3 ~ /adapted/)' status placement flags
}

test_two_cards_share_every_form_that_cufft_has() {
    [ -e "$CARDS" ] || skip "there is no CUDA toolkit"
    every_form "$CARDS:devices=0+1" double 32x33
    lacks out oversubscribed
    every out '$1 $2 == ""' limit device_us
}

test_one_card_named_twice_is_flagged_and_mistakes_are_named() {
    [ -e "$CARDS" ] || skip "there is no CUDA toolkit"
    exits 0 --backend "$CARDS:devices=1+1" --precision double --size 32x32 "${BRIEFLY[@]}"
    every out '$1 == "ok" && $2 ~ /oversubscribed/' status flags
    exits 1 --backend "$CARDS:devices=0+2,$CARDS:devices=0,$CARDS:devices=0+x"
    has err 'there is no device 2'
    equal "$(grep -c 'as in devices=0+1' err)" 2
}

test_a_real_card_named_twice() {
    need_backend cufft
    every_form cufft:devices=0+0 single,double 64x48,32x48x64
    every out '$1 != "ok" || $2 ~ /oversubscribed/' status flags
}

IN_PAIRS=yes run_tests "$@"
