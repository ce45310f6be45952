# Checked with actionlint. It has not been run.
name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.os }}, ${{ matrix.electron }} Electron
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        electron: [pinned]
        include:
          - { os: ubuntu-24.04, electron: latest }
    runs-on: ${{ matrix.os }}
    # The newest Electron warns of what is to come, and holds nothing up.
    continue-on-error: ${{ matrix.electron == 'latest' }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22, cache: npm }
      - name: Install what the tests need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb tiled fonts-dejavu-core
          # Ubuntu denies Chromium's sandbox its user namespaces.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - if: matrix.electron == 'latest'
        run: npm install --save-dev --save-exact electron@latest
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run api -- --check
      - run: npm test

  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - run: npm run package -- --installers
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/kiln-*.deb
            dist/kiln-*.tar.gz
            dist/kiln-*.AppImage
            dist/kiln-*.exe
            dist/kiln-*.dmg

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with: { pattern: installers-*, merge-multiple: true, path: installers }
      - name: Attach the installers
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" installers/* --clobber
