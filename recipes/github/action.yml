name: forkjoin-tidy
description: Finds mistakes in fork/join code, annotates them, and writes a job summary and a SARIF file.

inputs:
  arguments:
    description: Arguments for forkjoin-tidy, one to a line, without --format.
    default: ""
  command:
    description: A forkjoin-tidy that is already installed. Without it, this version is built and cached.
    default: ""

outputs:
  sarif:
    description: The path of the SARIF file; empty if there is no report.
    value: ${{ steps.gate.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: version
      if: inputs.command == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/install" key'
    - id: cache
      if: inputs.command == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/forkjoin-tidy/bin
        key: ${{ steps.version.outputs.key }}
    - if: inputs.command == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/install" into "$RUNNER_TEMP/forkjoin-tidy"'
    # Saved now, since a job that fails saves nothing at its end.
    - if: inputs.command == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/forkjoin-tidy/bin
        key: ${{ steps.version.outputs.key }}
    - id: gate
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        COMMAND: ${{ inputs.command }}
      run: '"$GITHUB_ACTION_PATH/gate" "${COMMAND:-$RUNNER_TEMP/forkjoin-tidy/bin/forkjoin-tidy}"'
