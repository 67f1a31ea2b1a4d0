name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    name: Check the tag
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: |
          version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error file=Cargo.toml::The tag is $GITHUB_REF_NAME, and the version is $version."
            exit 1
          fi

  linux:
    needs: version
    runs-on: ubuntu-24.04
    # The package asks for the libraries of the system that built it, so this is the oldest that it is for.
    container:
      image: rust:1-bookworm
      options: --init
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: make test-install
      - name: Install it
        run: |
          apt-get install --yes ./target/package/*.deb
          scripts/package/test-command.sh /usr/bin/lectern
      - uses: actions/upload-artifact@v6
        with:
          name: linux
          path: target/package/*
          if-no-files-found: error

  macos:
    needs: version
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: make package
      - name: Open it, and check that it needs no library but the system's
        run: |
          hdiutil attach target/package/*.dmg -mountpoint "$RUNNER_TEMP/disk" -nobrowse
          programs=$RUNNER_TEMP/disk/Lectern.app/Contents/MacOS
          libraries=$(otool -L "$programs/lectern" "$programs/lectern-desktop")
          if grep '^[[:space:]]' <<<"$libraries" | grep -Ev '^[[:space:]]+/(usr/lib|System)/'; then exit 1; fi
          scripts/package/test-command.sh "$programs/lectern"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: target/package/*
          if-no-files-found: error

  windows:
    needs: version
    runs-on: windows-2025
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - run: cargo build --locked --release --workspace
      - run: scripts/package/build.sh
      - name: Install it
        shell: pwsh
        run: exit (Start-Process (Get-Item target/package/*.exe).FullName -ArgumentList /S -Wait -PassThru).ExitCode
      - name: Run it with none of the runner's libraries on the path
        run: PATH=/usr/bin scripts/package/test-command.sh "/c/Program Files/Lectern/lectern.exe"
      - uses: actions/upload-artifact@v6
        with:
          name: windows
          path: target/package/*
          if-no-files-found: error

  draft:
    name: Draft the release
    needs: [linux, macos, windows]
    runs-on: ubuntu-24.04
    # The only job that may write, and it runs none of the project's code.
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Add checksums, and upload
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- [Ll]ectern* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes --title "Lectern ${GITHUB_REF_NAME#v}" ./*
