# shellcheck shell=bash
# Makes and enters small Debian systems in folders. Source it, as root.

# shellcheck source=packaging/release.sh
source "$(dirname "${BASH_SOURCE[0]}")/release.sh"

# Folders that in_system shows at the same paths inside.
system_binds=()

# Prints the address of this machine's own Debian mirror.
debian_mirror() {
  # shellcheck disable=SC2016 # The fields are apt's.
  apt-get indextargets --format '$(CODENAME) $(REPO_URI)' 'Label: Debian' 'Component: main' |
    awk '$1 !~ /-/ && !found { sub("/$", "", $2); print $2; found = 1 } END { exit !found }' && return
  echo "apt knows no Debian mirror. Run this on Debian, after apt-get update." >&2
  return 1
}

# in_system FOLDER [NAME=VALUE...] COMMAND...
# Runs in the current folder if that is among system_binds. Mounts and processes end with the command.
in_system() {
  # shellcheck disable=SC2016 # For the inner shell.
  unshare --mount --pid --fork --kill-child bash -euc '
    root=$1 start=/
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    for folder in "${@:3:$2}"; do
      mkdir -p "$root$folder"
      mount --rbind "$folder" "$root$folder"
      [[ $PWD/ != "$folder"/* ]] || start=$PWD
    done
    chroot "$root" env -i --chdir="$start" HOME=/root LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin \
      DEBIAN_FRONTEND=noninteractive ${http_proxy:+"http_proxy=$http_proxy"} "${@:$2+3}"
    exit' in_system "$1" "${#system_binds[@]}" "${system_binds[@]}" "${@:2}"
}

# make_system RELEASE FOLDER [PACKAGE...]
# Makes the system unless it is there, and installs those of the packages that it lacks.
make_system() {
  local release=$1 root=$2 mirror
  shift 2
  if [[ ! -e $root/etc/apt/apt.conf.d/mirror ]]; then
    mirror=$(debian_mirror) || return
    rm -rf --one-file-system "$root"
    mkdir -p "$root" "$release_cache/debs/$release"
    unshare --mount eatmydata debootstrap --variant=minbase --cache-dir="$release_cache/debs/$release" \
      "$release" "$root" "$mirror" >/dev/null || return
    cp /etc/hosts "$root/etc/"
    printf '%s\n' force-unsafe-io 'path-exclude=/usr/share/man/*' >"$root/etc/dpkg/dpkg.cfg.d/quick"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
    # Written last, so it also marks a whole system.
    apt-config -o Acquire::Retries=3 dump | grep -E '^Acquire::(Check-|Retries|http::Proxy)' \
      >"$root/etc/apt/apt.conf.d/mirror"
  fi
  (($# > 0)) || return 0
  # shellcheck disable=SC2016 # For the inner shell.
  in_system "$root" bash -euc '
    [[ $(dpkg-query --show --showformat "\${db:Status-Status}\n" "$@" 2>&1 | sort -u) != installed ]] || exit 0
    apt-get -qq update
    apt-get -qq install --no-install-recommends "$@" >/dev/null
    apt-get clean' make_system "$@"
}
