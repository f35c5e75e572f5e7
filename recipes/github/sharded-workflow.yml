# workflow.yml for a project that is too big for one machine. Require the 'gate' job.
name: forkjoin-tidy
on:
  pull_request:
  # Pull requests share only the target branch's cache.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  parse:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
      - uses: actions/cache@v5
        with:
          path: .forkjoin-cache
          key: forkjoin-facts-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: forkjoin-facts-${{ matrix.shard }}-
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - uses: OWNER/forkjoin-tidy/recipes/github@VERSION
        with:
          arguments: |
            --cache-dir=.forkjoin-cache
            --diff-base=HEAD^
            --shard=${{ matrix.shard }}/4
            --output=${{ matrix.shard }}.shard
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: forkjoin-shard-${{ matrix.shard }}
          path: ${{ matrix.shard }}.shard

  gate:
    needs: parse
    # A job that is skipped would count as passed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: forkjoin-shard-*
          merge-multiple: true
      - uses: OWNER/forkjoin-tidy/recipes/github@VERSION
        with:
          arguments: |
            --require-tasks
            --merge
            1.shard
            2.shard
            3.shard
            4.shard
