// Times at which an object is not shared, and mistakes that look like them.
// RUN: %check forkjoin-inconsistent-lock %s

#include <pthread.h>
#include <stdlib.h>

#define UNDER(mutex, step) (pthread_mutex_lock(mutex), step, pthread_mutex_unlock(mutex))

struct worker {
  pthread_mutex_t lock;
  pthread_cond_t wake;
  pthread_t thread;
  int quit, result;
};

int worker_result(struct worker *self) {
  pthread_mutex_lock(&self->lock);
  while (!self->quit)
    pthread_cond_wait(&self->wake, &self->lock);
  pthread_mutex_unlock(&self->lock);
  return self->result;
}

void worker_report(struct worker *self) { UNDER(&self->lock, self->result = 1); }

void worker_destroy(struct worker *self) {
  self->quit = 1;
  // CHECK: :[[@LINE-1]]:3: warning: 'quit' is written without 'lock'
  pthread_cond_signal(&self->wake);
  pthread_join(self->thread, 0);
  self->result = 0;
}

struct server {
  pthread_mutex_t lock;
  int clients;
};
struct client {
  struct server *server;
};

void admit(struct server *to) { UNDER(&to->lock, ++to->clients); }
void server_destroy(struct server *old) { --old->clients; }
void client_destroy(struct client *old) {
  --old->server->clients;
  // CHECK: :[[@LINE-1]]:5: warning: 'clients' is written without 'lock'
  free(old);
}

struct shared {
  pthread_mutex_t lock;
  int users;
};

void release(struct shared *it) {
  UNDER(&it->lock, --it->users);
  if (it->users == 0)
    // CHECK: :[[@LINE-1]]:7: warning: 'users' is read without 'lock'
    free(it);
}

struct request {
  pthread_mutex_t lock;
  int state;
  struct request *next;
} *spare;
pthread_mutex_t spare_lock;

void advance(struct request *it) { UNDER(&it->lock, ++it->state); }
void retreat(struct request *it) { UNDER(&it->lock, --it->state); }
void take_spare(void) {
  pthread_mutex_lock(&spare_lock);
  struct request *own = spare;
  spare = own->next;
  pthread_mutex_unlock(&spare_lock);
  own->state = 0;
}
void look_at_spare(void) {
  pthread_mutex_lock(&spare_lock);
  struct request *first = spare;
  pthread_mutex_unlock(&spare_lock);
  first->state = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'state' is written without 'lock'
}

struct file {
  pthread_mutex_t lock;
  int busy, position;
  void (*acquire)(struct file *), (*notify)(struct file *);
};

void seek(struct file *it) { UNDER(&it->lock, it->position = 4); }
void rewind_file(struct file *it) { UNDER(&it->lock, it->position = 0); }
void flush(struct file *it) {
  pthread_mutex_lock(&it->lock);
  if (it->busy) {
    pthread_mutex_unlock(&it->lock);
    return;
  }
  it->busy = 1;
  pthread_mutex_unlock(&it->lock);
  it->position += 8;
  UNDER(&it->lock, it->busy = 0);
}
void skip(struct file *it) {
  it->acquire(it);
  it->position += 2;
}
void skip_loudly(struct file *it) {
  it->notify(it);
  it->position += 2;
  // CHECK: :[[@LINE-1]]:3: warning: 'position' is written without 'lock'
}

struct page {
  pthread_mutex_t lock;
  int used, flushed;
};
struct scanner {
  void (*visit)(struct page *);
};

void grow(struct page *it) { UNDER(&it->lock, (++it->used, ++it->flushed)); }
void shrink(struct page *it) { UNDER(&it->lock, (--it->used, --it->flushed)); }
static void visit_page(struct page *it) {
  UNDER(&spare_lock, 0);
  it->used = 0;
}
struct scanner scanner_for_pages(void) { return (struct scanner){visit_page}; }
void scan(struct scanner *by, struct page *it) { UNDER(&it->lock, by->visit(it)); }

void finish_write(struct page *it) {
  it->used += 4;
  pthread_mutex_unlock(&it->lock);
  it->flushed = 0;
  // CHECK: :[[@LINE-1]]:3: warning: 'flushed' is written without 'lock'
}
void write_page(struct page *it) {
  pthread_mutex_lock(&it->lock);
  finish_write(it);
}

void sum_pages(struct page *total, struct page *one) {
  *total = (struct page){0};
  UNDER(&one->lock, 0);
  ++total->used;
}

pthread_mutex_t stripes[8];
int cursor, sizes[8];
void insert(int key) { UNDER(&stripes[key], (++sizes[key], ++cursor)); }
void erase(int key) { UNDER(&stripes[key], (--sizes[key], --cursor)); }
void evict(int key) {
  cursor = 0;
  --sizes[key];
  // CHECK: :[[@LINE-1]]:5: warning: 'sizes' is written without 'stripes'
}

struct {
  pthread_mutex_t rows[8], by_job[2];
  int changes, widths[8], jobs;
} sheet;
void widen(int row) { UNDER(&sheet.rows[row & 7], (++sheet.widths[row], ++sheet.changes)); }
void narrow(int row) { UNDER(&sheet.rows[row & 7], (--sheet.widths[row], ++sheet.changes)); }
void flatten(int row) {
  sheet.changes = 0;
  --sheet.widths[row];
  // CHECK: :[[@LINE-1]]:5: warning: 'widths' is written without 'rows'
}
void add_job(void) { UNDER(&sheet.by_job[1], ++sheet.jobs); }
void end_job(void) { UNDER(&sheet.by_job[1], --sheet.jobs); }
void lose_job(void) { --sheet.jobs; }
// CHECK: :[[@LINE-1]]:25: warning: 'jobs' is written without 'by_job'
