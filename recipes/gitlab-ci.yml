# Fails a merge request that adds an error, and shows new findings in its Code Quality panel.
# Give the job an image that has forkjoin-tidy and all that the project needs to configure.
forkjoin-tidy:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  cache:
    key: forkjoin-tidy
    paths:
      - .forkjoin-cache
    when: always
  script:
    - cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    - set -- -p build --cache-dir=.forkjoin-cache --require-tasks --diff-base="$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - forkjoin-tidy "$@" --fail-on=never --format=gitlab --output=gl-code-quality-report.json
    - forkjoin-tidy "$@"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
