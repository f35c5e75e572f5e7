# workflow.yml for a project that is too big for one machine. Require the 'gate' job.
name: forkjoin-tidy
on: pull_request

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
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - uses: OWNER/forkjoin-tidy/recipes/github@VERSION
        with:
          arguments: |
            --diff-base=HEAD^
            --shard=${{ matrix.shard }}/4
            --output=${{ matrix.shard }}.shard
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: forkjoin-shard-${{ matrix.shard }}
          path: ${{ matrix.shard }}.shard

  gate:
    needs: parse
    # A job that is skipped would count as passed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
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
