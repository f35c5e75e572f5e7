# Fails a merge request that adds an error, and shows new findings in its Code Quality panel.
# Replace OWNER and VERSION. The job's image needs Git, curl and all that the project needs to configure.
forkjoin-tidy:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # The panel shows how the request's report differs from that of its target.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    FORKJOIN_TIDY_RELEASE: https://github.com/OWNER/forkjoin-tidy/releases/download/VERSION
    GIT_DEPTH: "0"
  cache:
    key: forkjoin-tidy
    paths:
      - .forkjoin-cache
    when: always
  before_script:
    - tools=$(mktemp -d) archive=forkjoin-tidy-linux-$(uname -m).tar.gz
    - curl -fsSL --retry 3 "$FORKJOIN_TIDY_RELEASE/$archive" -o "$tools/$archive"
    - tar -xzf "$tools/$archive" -C "$tools"
    - export PATH="$tools/forkjoin-tidy/bin:$PATH"
  script:
    - cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    - set -- -p build --cache-dir=.forkjoin-cache --require-tasks
    # The report has every finding, or the panel would call the old ones fixed. The next line gives the verdict.
    - forkjoin-tidy "$@" --format=gitlab --output=gl-code-quality-report.json || test -s gl-code-quality-report.json
    - forkjoin-tidy "$@" --diff-base="${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD}"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
