// RUN: %check forkjoin-blocking-call %s

#include <curl/curl.h>
#include <postgresql/libpq-fe.h>
#include <sqlite3.h>

void round_trips(int n, CURL **requests, sqlite3_stmt **rows, PGconn **links) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    curl_easy_perform(requests[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'curl_easy_perform' waits for a remote server
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    sqlite3_step(rows[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sqlite3_step' waits for a database
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    PQexec(links[i], "VACUUM");
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'PQexec' waits for a database
}

void local_calls(int n, CURL **requests, sqlite3_stmt **rows, PGconn **links,
                 int *out) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    curl_easy_setopt(requests[i], CURLOPT_NOBODY, 1L);
    out[i] = sqlite3_column_int(rows[i], 0) + PQisBusy(links[i]);
  }
}
