name: Set up
description: Installs Rust and Node.js

inputs:
  cache:
    description: Whether to reuse an earlier run's build. A release is built from nothing
    default: "false"

runs:
  using: composite
  steps:
    - name: Install Rust
      shell: bash
      env:
        # Fixed, so that a new lint cannot fail a change that has nothing to do with it.
        VERSION: 1.95.0
      run: |
        rustup toolchain install "$VERSION" --profile minimal --no-self-update
        echo "RUSTUP_TOOLCHAIN=$VERSION" >>"$GITHUB_ENV"
    - uses: actions/setup-node@v6
      with:
        node-version: 22
        package-manager-cache: false
    - name: Build OpenSSL with Windows' own Perl, as Git Bash's cannot
      if: runner.os == 'Windows'
      shell: bash
      run: echo 'OPENSSL_SRC_PERL=C:/Strawberry/perl/bin/perl.exe' >>"$GITHUB_ENV"
    - if: inputs.cache == 'true'
      uses: actions/cache@v5
      with:
        path: |
          ~/.cargo/registry
          target
        key: ${{ runner.os }}-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock') }}
        restore-keys: ${{ runner.os }}-${{ env.RUSTUP_TOOLCHAIN }}-
