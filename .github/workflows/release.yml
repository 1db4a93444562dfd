name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  archive:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        include:
          # An older Linux, so that the archive runs with glibc 2.31.
          - os: ubuntu-latest
            container: rust:1.95-bullseye
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - run: cargo xtask dist
      - run: cargo run --locked --release -- check data/enemies.xlsx
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: target/dist/*.zip
          if-no-files-found: error

  release:
    needs: [test, archive]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      # The pattern matches nothing, and so this fails, if the tag is not the crates' version.
      - run: >-
          gh release create "$GITHUB_REF_NAME" ./enfilade-"${GITHUB_REF_NAME#v}"-*.zip
          --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
