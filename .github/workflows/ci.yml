name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "25"
          cache: maven
      - run: .ci/run

  # Runners are shared, so the figures are only reported. The job fails if an answer differs from DuckDB's.
  benchmark:
    if: github.event_name != 'pull_request'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash # for pipefail
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "25"
          cache: maven
      - run: lscpu
      - name: TPC-H beside DuckDB
        run: ./benchmark tpch | tee -a "$GITHUB_STEP_SUMMARY"
      - name: TPC-H from Parquet beside DuckDB
        run: ./benchmark tpch --workload parquet | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Kernels beside their portable twins
        run: ./benchmark kernels | tee -a "$GITHUB_STEP_SUMMARY"
