# shellcheck shell=bash
# tools/fetch-libraries, with a pip that sees only a local folder. CI also runs it for real.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# fetch STATUS ARGUMENT...
fetch() {
    local status=0
    mkdir -p index
    PIP_NO_INDEX=1 PIP_FIND_LINKS=$PWD/index "$SOURCE/tools/fetch-libraries" "${@:2}" >out 2>err ||
        status=$?
    [ $status = "$1" ] || fail "it exited $status, not $1: $(cat err)"
}

test_an_unknown_library_fetches_nothing() {
    fetch 2 prefix ducc fftw
    has err "unknown library 'fftw'; choose from: ipp ducc"
    [ ! -e prefix ] || fail "it made the prefix"
}

test_a_folder_of_the_users_is_kept() {
    mkdir -p prefix/ducc
    touch prefix/ducc/mine
    fetch 1 prefix ducc
    has err 'was not fetched by this script'
    equal "$(ls -A prefix/ducc)" mine
}

test_a_wrong_checksum_leaves_the_older_version() {
    python3 -c 'import pip' || skip "Python has no pip"
    mkdir -p prefix/vkfft index
    echo 1.0 >prefix/vkfft/.fetched
    echo other >index/pyvkfft-2025.1.1.tar.gz
    fetch 1 prefix vkfft
    has err 'DO NOT MATCH THE HASHES'
    equal "$(ls -A prefix) $(cat prefix/vkfft/.fetched)" 'vkfft 1.0'
}

test_the_docs_give_each_version_and_licence() {
    local name version licence
    fetch 0 --help
    has out '^  ipp '
    while read -r name version licence; do
        has "$SOURCE/docs/backends.md" "^\| \`$name\` \| $version \|.*\| $licence \|$"
    done < <(grep '^  ' out)
}

run_tests "$@"
