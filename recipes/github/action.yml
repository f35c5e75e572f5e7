name: forkjoin-tidy
description: Finds mistakes in fork/join code, annotates them, and writes a job summary and a SARIF file.

inputs:
  arguments:
    description: Arguments for forkjoin-tidy, one to a line, without --format.
    default: ""
  command:
    description: A forkjoin-tidy that is already installed. Without it, a release's archive is fetched; any other version is built and cached.
    default: ""

outputs:
  sarif:
    description: The path of the SARIF file; empty if there is no report.
    value: ${{ steps.gate.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: release
      if: inputs.command == ''
      shell: bash
      env:
        REPOSITORY: ${{ github.action_repository }}
        REF: ${{ github.action_ref }}
      run: '"$GITHUB_ACTION_PATH/install" release "$RUNNER_TEMP/forkjoin-tidy"'
    - id: version
      if: inputs.command == '' && !steps.release.outputs.installed
      shell: bash
      run: '"$GITHUB_ACTION_PATH/install" key'
    - id: cache
      if: inputs.command == '' && !steps.release.outputs.installed
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/forkjoin-tidy/bin
        key: ${{ steps.version.outputs.key }}
    - if: inputs.command == '' && !steps.release.outputs.installed
      shell: bash
      run: '"$GITHUB_ACTION_PATH/install" into "$RUNNER_TEMP/forkjoin-tidy"'
    # Saved now, since a job that fails saves nothing at its end.
    - if: inputs.command == '' && !steps.release.outputs.installed && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/forkjoin-tidy/bin
        key: ${{ steps.version.outputs.key }}
    - id: gate
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        COMMAND: ${{ inputs.command }}
      run: '"$GITHUB_ACTION_PATH/gate" "${COMMAND:-$RUNNER_TEMP/forkjoin-tidy/bin/forkjoin-tidy}"'
