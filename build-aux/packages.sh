#!/bin/sh
# Usage: packages.sh GROUP...   (build, test, lint, bench, sanitize)
#
# Finds the packages of packages.txt that are missing. Installs them where there is apt, and otherwise prints the
# command that would. Silent when nothing is missing. Needs no more than a shell, as it runs before anything is there.
set -eu

table=$(dirname "$0")/packages.txt
prefixes="/usr /usr/local ${HOMEBREW_PREFIX:-/opt/homebrew}"

say() { printf '%s\n' "$*" >&2; }

has_program() { command -v "$1" >/dev/null 2>&1; }

has_file() {
    case $1 in
    /*) for path in $1; do [ -e "$path" ] && return; done ;;
    *) for prefix in $prefixes; do has_file "$prefix/$1" && return; done ;;
    esac
    return 1
}

has_header() (
    has_file "include/$1" || has_file "include/*-linux-*/$1" && exit
    IFS=:
    for folder in ${CPATH:-}; do [ -e "$folder/$1" ] && exit; done
    exit 1
)

has_module() {
    for python in /usr/bin/python3 python3; do
        "$python" -c "import importlib.util as u; raise SystemExit(not u.find_spec('$1'))" 2>/dev/null && return
    done
    return 1
}

any_probe_holds() {
    for probe in $1; do
        case $probe in
        program:*) has_program "${probe#*:}" && return ;;
        header:*) has_header "${probe#*:}" && return ;;
        file:*) has_file "${probe#*:}" && return ;;
        module:*) has_module "${probe#*:}" && return ;;
        esac
    done
    return 1
}

in_any_group() {
    for group in $wanted; do
        case ,$1, in *,"$group",*) return ;; esac
    done
    return 1
}

# Sets `available` to the missing packages as $manager names them, and `unavailable` to Debian's names for the rest.
find_missing() {
    available='' unavailable=''
    while read -r groups apt dnf pacman zypper apk brew probes; do
        if ! in_any_group "$groups" || any_probe_holds "$probes"; then continue; fi
        case $manager in
        apt-get) name=$apt ;;
        dnf) name=$dnf ;;
        pacman) name=$pacman ;;
        zypper) name=$zypper ;;
        apk) name=$apk ;;
        brew) name=$brew ;;
        *) name=- ;;
        esac
        if [ "$name" = - ]; then unavailable="$unavailable $apt"; else available="$available $name"; fi
    done <"$table"
}

install_command() {
    case $manager in
    pacman) echo "${sudo}pacman -S --needed" ;;
    apk) echo "${sudo}apk add" ;;
    brew) echo "brew install" ;;
    *) echo "$sudo$manager install" ;;
    esac
}

apt_get() {
    ${sudo:+sudo} env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=120 "$@" </dev/null >&2
}

install_with_apt() {
    if [ -n "$sudo" ] && ! has_program sudo; then
        say "There is no sudo here, so it takes root to install them."
        sudo=''
        return 1
    fi
    say "Installing them with ${sudo}apt-get."
    # One unreachable source fails the update, though the others may well have what we need.
    apt_get update || true
    # shellcheck disable=SC2086  # one word a package
    apt_get install --no-install-recommends $available
}

[ $# -gt 0 ] || set -- ''
for group; do
    case $group in
    build | test | lint | bench | sanitize) ;;
    *) say "usage: $0 {build|test|lint|bench|sanitize}..." && exit 2 ;;
    esac
done
wanted=$*

for manager in apt-get dnf pacman zypper apk brew ''; do
    if has_program "$manager"; then break; fi
done

find_missing
[ -n "$available$unavailable" ] || exit 0
say "Missing packages:$available$unavailable"

sudo='sudo '
[ "$(id -u)" != 0 ] || sudo=''

if [ "$manager" = apt-get ] && install_with_apt; then
    find_missing
    [ -n "$available" ] || exit 0
    say "Still not found after installing:$available"
elif [ -n "$available" ]; then
    say "Install them with:"
    say "    $(install_command)$available"
fi
if [ -n "$unavailable" ]; then
    say "No ${manager:+$manager }package is known for these (Debian's names), so install them another way:"
    say "   $unavailable"
fi
say "If they are installed where this check does not look, run make with SKIP_PACKAGES=1."
exit 1
