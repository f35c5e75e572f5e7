// RUN: %check forkjoin-blocking-call %s

#include <fcntl.h>
#include <fj/annotations.h>
#include <netdb.h>
#include <poll.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

double work(int);

void each_kind(int n, int *fd, FILE *file, sem_t *slots, const char **hosts) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    usleep(10);
    // CHECK: :[[@LINE-1]]:5: warning: 'usleep' sleeps on a pool worker, which stalls every other user of the pool; move it out of the parallel loop [forkjoin-blocking-call]
    // CHECK: :[[@LINE-4]]:1: note: iterations run concurrently here
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    fprintf(file, "%f\n", work(i));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fprintf' waits for file I/O
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    struct addrinfo *found;
    getaddrinfo(hosts[i], "80", NULL, &found);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'getaddrinfo' waits for the network
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    system(hosts[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'system' waits for another process
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    sem_wait(slots);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sem_wait' waits for a signal from another thread
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    struct pollfd one = {fd[i], POLLIN, 0};
    poll(&one, 1, -1);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'poll' waits for the network
  }
}

void forms_that_return_at_once(int n, int *fd, sem_t *slots) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    struct pollfd one = {fd[i], POLLIN, 0};
    char byte;
    poll(&one, 1, 0);
    recv(fd[i], &byte, 1, MSG_DONTWAIT | MSG_PEEK);
    waitpid(fd[i], NULL, WNOHANG);
    sem_trywait(slots);
  }
}

void metadata_and_mapping(int n, int *fd, void **data) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    struct stat about;
    fstat(fd[i], &about);
    data[i] = mmap(NULL, about.st_size, PROT_READ, MAP_PRIVATE, fd[i], 0);
  }
}

void strings_and_the_console(int n, char (*text)[16]) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    snprintf(text[i], 16, "%d", i);
    fprintf(stderr, "%s\n", text[i]);
  }
}

void path_that_ends_the_program(int n, FILE *log) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (work(i) < 0) {
      fputs("negative", log);
      sleep(1);
      exit(1);
    }
}

void one_thread_feeds_the_team(FILE *input) {
#pragma omp parallel
#pragma omp single
  {
    int item;
    while (fread(&item, sizeof item, 1, input) == 1) {
#pragma omp task firstprivate(item)
      work(item);
    }
  }
}

void each_task_reads(int n, int *fd) {
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; ++i) {
#pragma omp task
    {
      int item;
      read(fd[i], &item, sizeof item);
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'read' waits for file I/O
    }
  }
}

struct pool;
FJ_FORK void pool_add(struct pool *, void (*)(void *), void *);
FJ_JOIN void pool_wait(struct pool *);

static void acquire(void *slots) {
  sem_wait(slots);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sem_wait' waits for a signal
}

static void release(void *slots) { sem_post(slots); }

void function_pointers(struct pool *pool, sem_t *slots) {
  pool_add(pool, acquire, slots);
  pool_add(pool, release, slots);
  pool_wait(pool);
}

void one_file_is_one_mistake(int n, FILE *in, int *out) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    out[i] = fgetc(in);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fgetc' waits for file I/O
    fread(&out[i], sizeof *out, 1, in);
    // CHECK: :[[@LINE-1]]:5: note: this waits for file I/O too
  }
}

void opened_only_to_be_mapped(int n, const char **paths, void **data) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const int fd = open(paths[i], O_RDONLY);
    data[i] = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
  }
}

void console_by_descriptor(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    write(STDOUT_FILENO, ".", 1);
}
