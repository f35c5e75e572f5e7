# Fails a pull request that adds an error. Copy it to .github/workflows/, and replace OWNER and VERSION.
name: forkjoin-tidy
on:
  pull_request:
  # Pull requests share only the target branch's cache, and code scanning compares them with its alerts.
  push:
    branches: [main]

permissions:
  # The upload needs this in a private repository.
  actions: read
  contents: read
  security-events: write

jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      # HEAD is the pull request merged into its target, so HEAD^ is the target.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
      - uses: actions/cache@v5
        with:
          path: .forkjoin-cache
          key: forkjoin-facts-${{ github.sha }}
          restore-keys: forkjoin-facts-
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - id: tidy
        uses: OWNER/forkjoin-tidy/recipes/github@VERSION
        with:
          arguments: |
            --cache-dir=.forkjoin-cache
            --diff-base=HEAD^
            --require-tasks
      # Leave this step out if the repository has no code scanning.
      - if: ${{ !cancelled() && steps.tidy.outputs.sarif != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          category: forkjoin-tidy
          sarif_file: ${{ steps.tidy.outputs.sarif }}
