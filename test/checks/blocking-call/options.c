// RUN: %check forkjoin-blocking-call %s --check-prefixes=FILE,SOCKET,SLEEP
// RUN: %check forkjoin-blocking-call %s --check-prefixes=SLEEP \
// RUN:   --config='{CheckOptions: {forkjoin-blocking-call.IgnoredKinds: "file;socket"}}'
// RUN: %check forkjoin-blocking-call %s --check-prefixes=FILE,SOCKET,SLEEP,LOCK \
// RUN:   --config='{CheckOptions: {forkjoin-blocking-call.StrictMode: true}}'
// RUN: not %tidy -load %plugin -checks=-*,forkjoin-blocking-call %s \
// RUN:   --config='{CheckOptions: {forkjoin-blocking-call.IgnoredKinds: disk}}' \
// RUN:   -- -fopenmp | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: invalid value 'disk' for option 'forkjoin-blocking-call.IgnoredKinds': expected any of sleep, file,

#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

pthread_mutex_t mutex;

void waits(int n, int *fd, char *bytes, FILE *in) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    bytes[i] = fgetc(in);
    // FILE: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fgetc' waits for file I/O
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    send(fd[i], &bytes[i], 1, 0);
    // SOCKET: :[[@LINE-1]]:{{[0-9]+}}: warning: 'send' waits for the network
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    usleep(10);
    // SLEEP: :[[@LINE-1]]:{{[0-9]+}}: warning: 'usleep' sleeps
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    pthread_mutex_lock(&mutex);
    // LOCK: :[[@LINE-1]]:{{[0-9]+}}: warning: locking 'mutex' may wait for another thread on a pool worker, {{.*}}; give each task its own data
    pthread_mutex_unlock(&mutex);
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (pthread_mutex_trylock(&mutex) == 0)
      pthread_mutex_unlock(&mutex);
}
