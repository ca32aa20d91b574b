# shellcheck shell=bash
# Runs the sh blocks of the README on the build, and those of each page of the manual on an installed
# copy. Commands that need a GPU or a cluster are shown in console blocks.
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
    bash -ex "$SCRATCH/page.sh" || fail "the last command above, from $1"
}

# Its first line installs and builds, which is done by now, and may then use only what it installed.
test_the_readme_works_from_first_line_to_last() {
    local backend
    [ -z "${EMULATOR:-}" ] || skip "the program is for another machine"
    ! grep -q __asan_init "$BUILD/fftcompare" || skip "Python cannot preload a sanitized recorder"
    /usr/bin/python3 -c 'import numpy' || skip "the system's Python has no NumPy"
    [[ $(configured XLSXWRITER_LIBS) == *xlsx* ]] || skip "built without libxlsxwriter"
    blocks_of README.md | sed '1s/^sudo apt-get .* && make [^&]* && //' >readme.sh
    lacks readme.sh 'sudo|configure'
    for backend in $(grep -oP -- '--backend \K\S+' readme.sh | tr , ' '); do
        has "$SOURCE/packages.txt" "^lib${backend/ffmpeg/avutil}3?-dev$"
        need_backend "$backend"
    done
    ln -s "$BUILD/fftcompare" fftcompare
    bash -ex readme.sh >out
    equal "$(column mine.csv status | tr ' ' '\n' | sort -u)" ok
    has mine.html '<svg'
    has chart.csv '^65536,'
    [ -s mine.xlsx ]
    has out '^sal on Cell 8 SPUs'
    has out '^  [a-z-]+ +H100 .*x (faster|slower)'
    has out 'Transforms are [0-9]+% of the run'
}

test_the_plugin_guide_works_without_an_installation() {
    [ -z "${EMULATOR:-}" ] || skip "the program is for another machine"
    need_command pkg-config
    blocks_of docs/writing-a-backend.md | sed '/\.py /,$d' >guide.sh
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
done < <(cd "$SOURCE" && grep -lx '```sh' docs/*.md)

run_tests "$@"
