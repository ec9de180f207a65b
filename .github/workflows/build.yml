# Tests every change on the three systems. A tag such as v0.2.0 also builds all that is shipped, into a draft release.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked

  native:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        # What is built in a manylinux image runs wherever there is glibc 2.28, whatever the runner has.
        include:
          - { system: ubuntu-24.04, name: linux-x86_64, image: quay.io/pypa/manylinux_2_28_x86_64 }
          - { system: ubuntu-24.04-arm, name: linux-aarch64, image: quay.io/pypa/manylinux_2_28_aarch64 }
          - { system: windows-2025, name: windows-x86_64, image: "" }
          - { system: macos-15, name: macos-aarch64, image: "" }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.image }}
    env:
      NAME: ${{ github.ref_name }}-${{ matrix.name }}
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        if: runner.os != 'Linux'
        with:
          python-version: "3.12"
      - name: Give the image rustup and a Python
        if: runner.os == 'Linux'
        run: |
          curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp312-cp312/bin >>"$GITHUB_PATH"
      - name: Tag the wheel for Arm alone, though this Python is universal2
        if: runner.os == 'macOS'
        run: printf '%s\n' 'ARCHFLAGS=-arch arm64' _PYTHON_HOST_PLATFORM=macosx-11.0-arm64 >>"$GITHUB_ENV"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the program and the C library
        run: |
          mkdir dist "qirkat-$NAME"
          cargo build --locked --release
          cp target/release/qirkat${{ runner.os == 'Windows' && '.exe' || '' }} LICENSE README.md protocol.md "qirkat-$NAME"
          clients/c/install.sh "qirkat-c-$NAME"
          cp clients/c/example.c LICENSE "qirkat-c-$NAME"
          for folder in "qirkat-$NAME" "qirkat-c-$NAME"; do
            python -m tarfile --create "dist/$folder.tar.gz" "$folder"
          done
      - name: Build the wheel
        run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Tag the wheel with the oldest Linux that it runs on
        if: runner.os == 'Linux'
        run: |
          auditwheel repair --wheel-dir dist dist/*-linux_*.whl
          rm dist/*-linux_*.whl
      - name: Check the wheel's tag and the library's name
        if: runner.os == 'macOS'
        run: |
          ls dist/*-macosx_11_0_arm64.whl
          otool -D "qirkat-c-$NAME/lib/libqirkat.dylib" | grep -x @rpath/libqirkat.dylib
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python tests/release/interface/api.py
      - name: Try the C library
        if: runner.os != 'Windows'
        run: |
          export PKG_CONFIG_PATH="$PWD/qirkat-c-$NAME/lib/pkgconfig"
          read -ra flags <<<"$(pkg-config --cflags --libs qirkat)"
          cc tests/release/61fb565/interface/api.c "${flags[@]}" -Wl,-rpath,"$PWD/qirkat-c-$NAME/lib" -o released
          ./released
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  portable:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - name: Check that the tag names this version, and that the crate builds from its package
        run: |
          test "v$(cargo pkgid | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
          cargo package --locked
      - name: Build Python's source distribution
        run: pipx run build --sdist --outdir dist
      - name: Build the npm package and the static site
        working-directory: clients/js
        run: |
          npm ci
          npm pack --pack-destination ../../dist
          node site/write.js "qirkat-site-$GITHUB_REF_NAME"
          tar -czf "../../dist/qirkat-site-$GITHUB_REF_NAME.tar.gz" "qirkat-site-$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: portable
          path: dist

  release:
    needs: [native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag dist/*
        env:
          GH_TOKEN: ${{ github.token }}
