name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    name: Libraries and engine packages for ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, runner: ubuntu-22.04 }
          - { name: windows, runner: windows-2022 }
          - { name: macos, runner: macos-14 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable && rustup default stable
      - name: Test the core
        run: cargo test --locked -p pickwise
      - name: Build the program and the C libraries
        run: scripts/package-native
      - name: Build the Unity package
        run: engines/unity/pack
      - name: Build the Godot addon
        run: engines/godot/package
      - name: Name them by their platform
        run: |
          mv dist/pickwise-godot.zip dist/pickwise-godot-${{ matrix.name }}.zip
          mv dist/unity/com.pickwise.picking.tgz dist/pickwise-unity-${{ matrix.name }}.tgz
      - name: Build the Python wheel
        run: pip install maturin && maturin build --release --locked --manifest-path engines/python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: pickwise-${{ matrix.name }}
          if-no-files-found: error
          path: |
            dist/*.tar.gz
            dist/*.whl
            dist/*.tgz
            dist/*.zip

  web:
    name: The npm package
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable
      - run: scripts/build && npm pack
        working-directory: engines/web
      - uses: actions/upload-artifact@v4
        with:
          name: pickwise-npm
          if-no-files-found: error
          path: engines/web/pickwise-*.tgz

  release:
    name: Attach the packages to the tag's release
    if: github.ref_type == 'tag'
    needs: [native, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag names this version
        run: grep -x "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - name: Make the release, with its part of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { keeps = ($2 == version); next } keeps' CHANGELOG.md >notes.md
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md packages/*
