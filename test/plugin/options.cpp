// DEFINE: %{tidy} = %tidy -load=%plugin -checks='-*,forkjoin-*'

// RUN: %{tidy} --config={} -list-checks | FileCheck %s --check-prefix=LIST
// LIST-DAG: forkjoin-blocking-call
// LIST-DAG: forkjoin-fork-fork-join
// LIST-DAG: forkjoin-missing-threshold
// LIST-DAG: forkjoin-nested-parallelism
// LIST-DAG: forkjoin-shared-accumulator

// RUN: %{tidy} --config='{CheckOptions: {forkjoin-missing-threshold.MinimumLeafSize: 99}}' \
// RUN:   -dump-config | FileCheck %s --check-prefix=DUMP
// DUMP-DAG: forkjoin-missing-threshold.MinimumLeafSize: '99'
// DUMP-DAG: forkjoin-blocking-call.StrictMode: 'false'

// RUN: %{tidy} --config='{CheckOptions: {forkjoin-missing-threshold.MinimumLeafSize: 99}}' -verify-config
// RUN: not %{tidy} --config='{CheckOptions: {forkjoin-missing-threshold.MinimumLeaf: 99}}' \
// RUN:   -verify-config 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: unknown check option 'forkjoin-missing-threshold.MinimumLeaf'

// A bad configuration fails the run, and is named once, not once for each check.
// RUN: not %{tidy} --config='{CheckOptions: {forkjoin-missing-threshold.MinimumLeafSize: many}}' %s -- \
// RUN:   | FileCheck %s --check-prefix=VALUE --implicit-check-not=error:
// VALUE: error: {{.*many.*}} [clang-tidy-config]

// RUN: not %{tidy} --config='{CheckOptions: {forkjoin.ModelFiles: absent.yaml}}' %s -- \
// RUN:   | FileCheck %s --check-prefix=MODEL --implicit-check-not=error:
// MODEL: error: {{.*}}absent.yaml{{.*}} [clang-tidy-config]
