name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: ['20.19', '22', '24']
    steps:
      - uses: actions/checkout@v4
        with:
          # The upgrade check builds the last release from its commit.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # The MCP conformance suite needs Node 22, which micromamba supplies.
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.node == '20.19'
      - run: .ci/run
