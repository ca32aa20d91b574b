# shellcheck shell=bash
# Runs the sh blocks of each page of the manual, in order, on an installed copy. Commands that need
# a GPU, a cluster or root are shown in console blocks.
# shellcheck source=tests/release/common.sh
. "$(dirname "$0")/common.sh"
# A page may run any library, and some need settings in a sanitizer build.
# shellcheck source=tests/backends/common.sh
. "$SOURCE/tests/backends/common.sh"

blocks_of() { awk '/^```/ { inside = $0 == "```sh"; next } inside' "$SOURCE/$1"; }

run_page() {
    need_backend fftw
    install_build
    blocks_of "$1" >"$SCRATCH/page.sh"
    if grep -q pkg-config "$SCRATCH/page.sh"; then need_command pkg-config; fi
    if grep -q scipy "$SCRATCH/page.sh"; then need_python scipy; fi
    ln -s "$SOURCE/results" results
    bash -ex "$SCRATCH/page.sh" || fail "the last command above, from $1"
}

test_the_plugin_guide_works_without_an_installation() {
    [ -z "${EMULATOR:-}" ] || skip "the program is for another machine"
    need_command pkg-config
    blocks_of docs/writing-a-backend.md >guide.sh
    PATH=$BUILD:$PATH bash -ex guide.sh
    equal "$(column mine.csv status)" "ok ok"
}

test_every_page_is_installed_and_its_links_lead_somewhere() {
    local folder page link anchor
    install_build
    folder=$(find "$SCRATCH/root" -name NEWS -printf %h)
    diff <(cd "$SOURCE" && echo docs/*.md) <(cd "$folder" && echo docs/*.md)
    while read -r page; do
        while IFS='#' read -r link anchor; do
            link=$(dirname "$page")/${link:-$(basename "$page")}
            [ -e "$link" ] || fail "$page links to $link"
            [ -z "$anchor" ] || sed -n 's/^#\+ //p' "$link" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' |
                grep -x -- "$anchor" >/dev/null || fail "$page links to $link#$anchor"
        done < <(grep -o '\]([^:)]*)' "$page" | tr -d ']()')
    done < <(find "$folder" -name '*.md')
}

while read -r page; do
    eval "test_${page//[^a-zA-Z0-9]/_}() { run_page '$page'; }"
done < <(cd "$SOURCE" && grep -lx '```sh' README.md docs/*.md)

run_tests "$@"
