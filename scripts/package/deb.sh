#!/usr/bin/env bash
# Makes the .deb with Debian's own tools, and needs no root. Run it from the project's root.
# Tauri's bundler knows no library's minimum version, and would make the tray's library a must.
#
#   scripts/package/deb.sh PROGRAMS_FOLDER OUTPUT_FOLDER
set -euo pipefail
umask 022
programs=$1 output=$2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# dpkg-shlibdeps expects a source package's layout.
root=$work/debian/lectern
share=$root/usr/share
docs=$share/doc/lectern

version=$("$programs/lectern" --version | cut -d ' ' -f 2)
# To Debian, 1.0.0~rc.1 comes before 1.0.0.
version=${version//-/\~}
maintainer="${DEBFULLNAME:-The Lectern authors} <${DEBEMAIL:-lectern@example.org}>"
# The last commit's time, so that the same programs give the same package.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

# Writes standard input to a file, and makes its folder.
put() {
  mkdir -p "$(dirname "$1")"
  cat >"$1"
}

install -D --strip --target-directory "$root/usr/bin" "$programs/lectern" "$programs/lectern-desktop"

put "$share/applications/lectern-desktop.desktop" <packaging/linux/lectern-desktop.desktop
put "$share/icons/hicolor/32x32/apps/lectern-desktop.png" <icons/32x32.png
put "$share/icons/hicolor/128x128/apps/lectern-desktop.png" <icons/128x128.png
put "$share/icons/hicolor/256x256/apps/lectern-desktop.png" <icons/128x128@2x.png
put "$share/icons/hicolor/512x512/apps/lectern-desktop.png" <icons/icon.png
put "$share/icons/hicolor/scalable/apps/lectern-desktop.svg" <icons/icon.svg

"$programs/lectern" completions bash | put "$share/bash-completion/completions/lectern"
"$programs/lectern" completions zsh | put "$share/zsh/vendor-completions/_lectern"
"$programs/lectern" completions fish | put "$share/fish/vendor_completions.d/lectern.fish"

gzip -9n <packaging/linux/lectern.1 | put "$share/man/man1/lectern.1.gz"
ln -s lectern.1.gz "$share/man/man1/lectern-desktop.1.gz"
put "$share/lintian/overrides/lectern" <packaging/linux/lintian-overrides
put "$docs/copyright" <LICENSE
cp -R --no-preserve=mode README.md docs "$docs"
# The source is not in the package, so a link to it becomes its words.
sed -i -E 's|\[([^]]*)\]\(\.\./src-tauri/[^)]*\)|\1|g' "$docs"/docs/*.md
scripts/package/notices.sh | gzip -9n | put "$docs/NOTICES.gz"
ln -s copyright "$docs/LICENSE"
gzip -9n <<EOF | put "$docs/changelog.gz"
lectern ($version) stable; urgency=medium

  * Lectern $version.

 -- $maintainer  $(date --utc --rfc-email --date "@$SOURCE_DATE_EPOCH")
EOF

mkdir "$root/DEBIAN"
printf 'Source: lectern\n\nPackage: lectern\nArchitecture: any\n' >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O "$root"/usr/bin/*)
control=$(<packaging/linux/control)
control=${control/@VERSION@/"$version"}
control=${control/@ARCHITECTURE@/"$(dpkg --print-architecture)"}
control=${control/@MAINTAINER@/"$maintainer"}
control=${control/@SIZE@/"$(du --summarize --apparent-size -k "$root/usr" | cut -f 1)"}
control=${control/@LIBRARIES@/"${libraries#shlibs:Depends=}"}
echo "$control" >"$root/DEBIAN/control"
(cd "$root" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)

# Ubuntu's default, zstd, is one that older tools cannot read.
dpkg-deb --root-owner-group -Zxz --build "$root" "$output"
