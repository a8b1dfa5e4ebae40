#!/bin/sh
# Proves the README's commands and the package in a minimal Debian 12. It needs root, debootstrap and a mirror.
set -eu

usage() {
    cat >&2 <<END
usage: fresh_debian.sh [-d FOLDER] [-s STAGE]... [-c CCACHE_FOLDER] [-p PACKAGE] [MIRROR]

The stages, which all run unless some are named, and what each leaves in FOLDER (build/debian):
  bootstrap  bare/     a minimal root, from MIRROR or debootstrap's default
  clone      source/   a copy of it with git and make, and a clone of the last commit
  build      reme.deb  make demo, test, deb and install there; it compiles, with CCACHE_FOLDER if given
  installed            the whole loop with what was installed, once the clone is deleted
  package    package/  another copy, with PACKAGE (FOLDER/reme.deb) installed by apt, and the whole loop
END
    exit 2
}

project=$(cd "$(dirname "$0")/../.." && pwd)
folder=$project/build/debian stages='' ccache='' package=''
prefix='/opt/long term'

while getopts d:s:c:p: option; do
    case $option:${OPTARG:-} in
    d:*) folder=$OPTARG ;;
    s:bootstrap | s:clone | s:build | s:installed | s:package) stages="$stages $OPTARG" ;;
    c:*) ccache=$(realpath -e "$OPTARG") ;;
    p:*) package=$(realpath -e "$OPTARG") ;;
    *) usage ;;
    esac
done
shift $((OPTIND - 1))
[ $# -le 1 ] || usage
mirror=${1:-}

fail() { echo "fresh_debian: $*" >&2 && exit 2; }
need() { [ -e "$1" ] || fail "there is no $1; run the stage $2 first"; }

# Runs a command in $root with a clean environment. Its mounts and processes end with it.
inside() {
    # shellcheck disable=SC2016  # the inner shell expands them
    unshare --mount --pid --fork --kill-child sh -ec '
        root=$1 ccache=$2
        shift 2
        mount --bind "$root" "$root"
        mount -t proc proc "$root/proc"
        mount --rbind /dev "$root/dev"
        [ -z "$ccache" ] || { mkdir -p "$root/root/.cache/ccache" && mount --bind "$ccache" "$root/root/.cache/ccache"; }
        chroot "$root" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive \
            ${http_proxy:+"http_proxy=$http_proxy"} "$@"
        exit $?  # the shell stays as process 1, to reap orphans
    ' sh "$root" "$ccache" "$@" </dev/null
}

# Only a root that this script made is replaced.
remove_root() {
    [ ! -e "$1" ] || [ -e "$1/.fresh_debian" ] || fail "$1 exists, and is not this script's; move it away"
    rm -rf --one-file-system "$1"
}

copy_bare_root() {
    need "$folder/bare/etc/debian_version" bootstrap
    remove_root "$root"
    cp -a "$folder/bare" "$root"
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
    inside apt-get -q update
}

# As cron would run it for a new user.
whole_loop() {
    home='/home/pat doe'
    inside sh -c 'id pat >/dev/null 2>&1 || useradd pat'
    rm -rf "$root$home"
    inside install -d -o pat -g pat "$home"
    install -m 755 "$project/tests/cli/whole_loop.sh" "$root/srv/"
    inside setpriv --reuid pat --regid pat --clear-groups \
        env -i HOME="$home" LOGNAME=pat PATH=/usr/bin:/bin SHELL=/bin/sh /srv/whole_loop.sh "$@"
}

stage_bootstrap() {
    remove_root "$folder/bare"
    mkdir "$folder/bare"
    : >"$folder/bare/.fresh_debian"
    debootstrap --variant=minbase bookworm "$folder/bare" ${mirror:+"$mirror"}
}

stage_clone() {
    root=$folder/source
    copy_bare_root
    inside apt-get -q -y install --no-install-recommends git make
    git clone --quiet --bare --no-hardlinks "$project" "$root/srv/reme.git"
    inside git clone --quiet file:///srv/reme.git /root/reme
}

# A clone that is there is brought up to date, so that a second try compiles only what has changed.
stage_build() {
    root=$folder/source
    need "$root/root/reme" clone
    git -C "$root/srv/reme.git" fetch --quiet "$project" "+HEAD:$(git -C "$root/srv/reme.git" symbolic-ref HEAD)"
    inside git -C /root/reme pull --quiet --ff-only
    inside make -C /root/reme demo
    inside make -C /root/reme test
    inside apt-get -q -y install --no-install-recommends dpkg-dev
    inside make -C /root/reme deb
    cp "$root"/root/reme/build/reme_*.deb "$folder/reme.deb"
    inside make -C /root/reme install PREFIX="$prefix"
}

stage_installed() {
    root=$folder/source
    need "$root$prefix/bin/reme" build
    rm -rf "$root/root/reme"
    whole_loop "$prefix/bin"
}

# First with the dependencies alone, and then with what is recommended.
stage_package() {
    root=$folder/package
    need "${package:=$folder/reme.deb}" build
    copy_bare_root
    install -m 644 "$package" "$root/srv/reme.deb"
    inside apt-get -q -y install --no-install-recommends /srv/reme.deb
    whole_loop /usr/bin --without-git
    inside apt-get -q -y purge reme
    left=$(find "$root/usr" "$root/etc" -name reme -o -name 'reme[-.]*' -o -name '_reme*')
    [ -z "$left" ] || fail "purging left $left"
    inside apt-get -q -y install /srv/reme.deb
    whole_loop /usr/bin
}

[ "$(id -u)" = 0 ] || fail 'it takes root to make a root and enter it'
mkdir -p "$folder"
folder=$(realpath "$folder")
for stage in ${stages:-bootstrap clone build installed package}; do
    echo "== $stage"
    "stage_$stage"
done
echo "== passed"
