#!/bin/sh
# Installs the system packages that a job needs and this machine lacks. With nothing missing it does nothing.
#
#   scripts/set-up.sh cli|app|package|test|install|lint|llama
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)

# A need that starts with `lib:` is a library known to pkg-config, with `python:` a module; any other is a program.
# dnf and zypper are asked for the need itself, as they know which package provides it. A dash means that the system
# has no use for it, or that Apple's command line tools bring it.
#
# need                apt                    pacman            brew        jobs
NEEDS='
cc                    build-essential        base-devel        -           cli app package test lint llama
pkg-config            pkg-config             pkgconf           -           cli app package test lint llama
lib:openssl           libssl-dev             openssl           -           cli app package test lint llama
lib:webkit2gtk-4.1    libwebkit2gtk-4.1-dev  webkit2gtk-4.1    -           app package test lint
lib:dbus-1            libdbus-1-dev          dbus              -           app package test lint
lib:ayatana-appindicator3-0.1  libayatana-appindicator3-dev  libayatana-appindicator  -  app
dpkg-shlibdeps        dpkg-dev               -                 -           package
lintian               lintian                -                 -           install
desktop-file-validate desktop-file-utils     -                 -           install
git                   git                    git               -           test
WebKitWebDriver       webkit2gtk-driver      webkitgtk-6.0     -           test
Xvfb                  xvfb                   xorg-server-xvfb  -           test
dbus-run-session      dbus                   dbus              -           test
xclip                 xclip                  xclip             -           test
ssh-keygen            openssh-client         openssh           -           test
sshd                  openssh-server         openssh           -           test
openssl               openssl                openssl           -           test
gnome-keyring-daemon  gnome-keyring          gnome-keyring     -           test
shellcheck            shellcheck             shellcheck        shellcheck  lint
curl                  curl                   curl              -           llama
python:ensurepip      python3-venv           python            -           llama
'

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

has() {
  case $1 in
    lib:*) pkg-config --exists "${1#lib:}" ;;
    python:*) python3 -c "import ${1#python:}" ;;
    sshd) command -v sshd || [ -x /usr/sbin/sshd ] ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

# Whether version $1 is $2 or later, by major and minor number.
at_least() {
  printf '%s %s\n' "$1" "$2" | awk '{
    split($1, have, "."); split($2, want, ".")
    exit !(have[1] * 1000 + have[2] >= want[1] * 1000 + want[2])
  }'
}

check_rust() {
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
  has cargo || fail "Lectern needs Rust $wanted or later, and cargo was not found. Install it from https://rustup.rs."
  found=$(cargo --version | cut -d ' ' -f 2)
  at_least "$found" "$wanted" || fail "Lectern needs Rust $wanted or later, and this is $found. Run: rustup update"
}

# The versions are those of `engines` in package.json, which npm only warns about.
check_node() {
  wanted="Lectern needs Node.js 22.13 or later (or 20.19), with npm"
  next="Install the LTS release from https://nodejs.org."
  has node || fail "$wanted, and node was not found. $next"
  has npm || fail "$wanted, and npm was not found. $next"
  found=$(node --version | tr -d v)
  case $found in
    20.*) at_least "$found" 20.19 ;;
    *) at_least "$found" 22.13 ;;
  esac || fail "$wanted, and this is $found. $next"
}

add_rust_linters() {
  if cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1; then return; fi
  has rustup || fail "Linting needs rustfmt and clippy. Install them from where your Rust came from."
  rustup component add rustfmt clippy
}

find_installer() {
  if [ "$(uname -s)" = Darwin ]; then
    echo brew
    return
  fi
  for candidate in apt-get dnf zypper pacman; do
    if has $candidate; then
      echo $candidate
      return
    fi
  done
  echo unknown
}

rpm_capability() {
  case $1 in
    lib:*) echo "pkgconfig(${1#lib:})" ;;
    python:*) echo python3 ;;
    sshd) echo openssh-server ;;
    *) echo "/usr/bin/$1" ;;
  esac
}

# Prints a package a line. On an unknown system it prints the need, with Debian's package as a clue.
missing_packages() {
  echo "$NEEDS" | while read -r need apt pacman brew jobs; do
    case " $jobs " in *" $job "*) ;; *) continue ;; esac
    if [ "$installer $brew" = "brew -" ] || has "$need"; then continue; fi
    case $installer in
      apt-get) echo "$apt" ;;
      dnf | zypper) rpm_capability "$need" ;;
      pacman) echo "$pacman" ;;
      brew) echo "$brew" ;;
      unknown) echo "  ${need#*:} (Debian's package is $apt)" ;;
    esac
  done
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "That takes root, and sudo was not found. Install those packages as root, then try again."
  fi
}

install_packages() {
  echo "Installing $*"
  case $installer in
    apt-get)
      # One unreachable source, such as an old PPA, fails the update though the lists we need have arrived.
      as_root apt-get update || echo "Some package lists could not be updated. Trying with the others." >&2
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
      ;;
    dnf) as_root dnf install --assumeyes "$@" ;;
    zypper) as_root zypper --non-interactive install "$@" ;;
    # No refresh: on Arch, one without a full upgrade can break the system.
    pacman) as_root pacman --sync --needed --noconfirm "$@" ;;
    brew)
      has brew || fail "That takes Homebrew. Install it from https://brew.sh, then try again."
      brew install "$@"
      ;;
  esac
}

job=${1:-}
case $job in
  cli | app | package | test | install | lint | llama) ;;
  *) fail "Usage: $0 cli|app|package|test|install|lint|llama" ;;
esac

check_rust
[ "$job" = cli ] || [ "$job" = llama ] || check_node
[ "$job" != lint ] || add_rust_linters

installer=$(find_installer)
if [ "$installer" = brew ] && ! xcode-select --print-path >/dev/null 2>&1; then
  fail "Lectern needs Apple's command line tools. Run: xcode-select --install"
fi
case "$job $installer" in
  "package apt-get" | "package brew" | "install apt-get") ;;
  package* | install*) fail "A .deb is made and tested on Debian or Ubuntu. docs/install.md has the other ways to install." ;;
esac

missing=$(missing_packages)
[ -n "$missing" ] || exit 0
if [ "$installer" = unknown ]; then
  fail "This system has none of apt-get, dnf, zypper and pacman." \
    "Install these yourself (libraries with their headers), then try again:" "$missing"
fi

# shellcheck disable=SC2086 # Each word is a package.
install_packages $missing

missing=$(missing_packages)
[ -z "$missing" ] || fail "Installed, yet still not found on PATH or by pkg-config:" "$missing"
