name: Benchmarks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  cpu:
    uses: ./.github/workflows/measure.yml
    with:
      runner: ubuntu-24.04

  gpu:
    # Off until the variable GPU_RUNNER holds the label of a self-hosted runner. Never for forks.
    if: >-
      vars.GPU_RUNNER != '' && (github.event_name == 'push' ||
      github.event.pull_request.head.repo.full_name == github.repository)
    uses: ./.github/workflows/measure.yml
    with:
      runner: ${{ vars.GPU_RUNNER }}

  # The only job that may write. It builds and measures nothing.
  record:
    needs: [cpu, gpu]
    if: ${{ !cancelled() && github.event_name == 'push' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: build/results
          merge-multiple: true
      - run: .ci/benchmarks record build/results
