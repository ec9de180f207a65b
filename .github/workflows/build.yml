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
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked

  native:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          - { system: ubuntu-22.04, name: linux-x86_64 }
          - { system: ubuntu-22.04-arm, name: linux-aarch64 }
          - { system: windows-2025, name: windows-x86_64 }
          - { system: macos-15, name: macos-aarch64 }
    runs-on: ${{ matrix.system }}
    env:
      NAME: ${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the program and the C library
        run: |
          mkdir dist "qirkat-$NAME" "qirkat-c-$NAME"
          cargo build --locked --release
          cp target/release/qirkat${{ runner.os == 'Windows' && '.exe' || '' }} LICENSE README.md protocol.md "qirkat-$NAME"
          cargo build --locked --release --package qirkat-c
          find target/release -maxdepth 1 \( -name 'libqirkat.so' -o -name 'libqirkat.dylib' -o -name 'libqirkat.a' \
            -o -name 'qirkat.dll' -o -name 'qirkat*.lib' \) -exec cp {} "qirkat-c-$NAME" \;
          cp clients/c/include/qirkat.h clients/c/example.c LICENSE "qirkat-c-$NAME"
          for folder in "qirkat-$NAME" "qirkat-c-$NAME"; do
            python -m tarfile --create "dist/$folder.tar.gz" "$folder"
          done
      - name: Build the wheel
        run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Tag the wheel with the oldest Linux that it runs on
        if: runner.os == 'Linux'
        run: |
          python -m pip install auditwheel patchelf
          auditwheel repair --wheel-dir dist dist/*-linux_*.whl
          rm dist/*-linux_*.whl
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python tests/release/interface/api.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  portable:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - name: Build Python's source distribution
        run: pipx run build --sdist --outdir dist
      - name: Build the npm package and the static site
        working-directory: clients/js
        run: |
          npm ci
          npm pack --pack-destination ../../dist
          node site/write.js "qirkat-site-$GITHUB_REF_NAME"
          tar -czf "../../dist/qirkat-site-$GITHUB_REF_NAME.tar.gz" "qirkat-site-$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist

  release:
    needs: [native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag dist/*
        env:
          GH_TOKEN: ${{ github.token }}
