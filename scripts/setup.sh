# Shared by the scripts beside it: installs what is missing, and says so first.
# It keeps to bash 3.2, which is what macOS has.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
gl_packages=(libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri)

say() {
    echo "ocean: $*" >&2
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
    [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" = installed ]
}

has_apt() {
    [ "$(uname)" = Linux ] && command -v apt-get >/dev/null
}

# install_packages NAME...: Debian and Ubuntu only. Elsewhere `ocean doctor` says what is missing.
install_packages() {
    has_apt || return 0
    local name missing=()
    for name in "$@"; do
        is_installed "$name" || missing+=("$name")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; then
        say "as root, run: apt-get install ${missing[*]}"
        exit 3
    fi
    say "installing system packages with apt-get: ${missing[*]}"
    local apt=(as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    # One broken source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# Prints the first Python that is new enough and can make a virtual environment.
find_python() {
    local name
    for name in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
        if "$name" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}

make_venv() {
    local python
    find_python >/dev/null || install_packages python3 python3-venv
    # Ubuntu 22.04's own Python is 3.10, and it has 3.11 as a separate package.
    if ! find_python >/dev/null && apt-cache show python3.11-venv >/dev/null 2>&1; then
        install_packages python3.11-venv
    fi
    if ! python=$(find_python); then
        say "Python 3.11 or later is needed, with its venv module; set PYTHON to one"
        [ "$(uname)" != Darwin ] || say "get it from python.org, or with: brew install python"
        exit 3
    fi
    say "making $venv"
    "$python" -m venv --clear "$venv"
}

# install_project [EXTRA [PIP_OPTION...]]: again only if pyproject.toml or the checkout's place has
# changed.
install_project() {
    local target=$root${1:+[$1]} stamp=$venv/installed-${1:-base} wanted
    wanted="$root $(cksum <"$root/pyproject.toml")"
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || make_venv
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    say "installing Python packages into $venv"
    # With `set -u`, bash 3.2 takes an empty list of arguments for an unset variable.
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check ${2+"${@:2}"} \
        --editable "$target" >&2
    echo "$wanted" >"$stamp"
}

# Puts chronyd in the virtual environment. Installing its package would make it the machine's
# time service, and the tests must never set the machine's clock.
unpack_chrony() {
    [ ! -x "$venv/bin/chronyd" ] && has_apt || return 0
    say "unpacking chrony into $venv"
    apt-cache show chrony >/dev/null 2>&1 || as_root apt-get -qq update >&2 || true
    install_packages $(apt-cache depends chrony | awk '$1 == "Depends:" && $2 ~ /^lib/ { print $2 }')
    mkdir -p "$venv/chrony"
    (cd "$venv/chrony" && rm -f ./*.deb && apt-get -qq download chrony 2>/dev/null && dpkg -x ./*.deb .)
    ln -sf ../chrony/usr/sbin/chronyd "$venv/bin/chronyd"
}

# Debian has no package of it, and conda-forge has.
install_actionlint() {
    [ ! -x "$venv/bin/actionlint" ] && command -v micromamba >/dev/null || return 0
    say "installing actionlint into $venv"
    micromamba create --quiet --yes --prefix "$venv/actionlint" --channel conda-forge actionlint >&2
    ln -sf ../actionlint/bin/actionlint "$venv/bin/actionlint"
}
