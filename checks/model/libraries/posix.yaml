# POSIX, with the common Linux extensions.
version: 1
library: POSIX

functions:
  - {names: [pthread_create], role: fork-thread, subject: 1, body: 3, terminates: true}
  - {names: [pthread_join, pthread_timedjoin_np], role: join, blocks: thread, success: zero}
  - {names: [pthread_detach], role: detach}
  - {names: [pthread_once], role: calls-once, body: 2}
  - {names: [pthread_self, gettid], role: worker-index}
  - {names: [pthread_mutex_lock, pthread_spin_lock, pthread_rwlock_wrlock, flockfile], role: lock}
  - {names: [pthread_rwlock_rdlock], role: lock-shared}
  - names: [pthread_mutex_trylock, pthread_mutex_timedlock, pthread_spin_trylock,
            pthread_rwlock_trywrlock, pthread_rwlock_timedwrlock]
    role: try-lock
    success: zero
  - {names: [pthread_rwlock_tryrdlock, pthread_rwlock_timedrdlock], role: try-lock-shared, success: zero}
  - names: [pthread_mutex_init, pthread_mutex_destroy, pthread_spin_init, pthread_spin_destroy,
            pthread_rwlock_init, pthread_rwlock_destroy]
    role: sets-up-lock
  - {names: [pthread_cond_signal, pthread_cond_broadcast, sem_post], role: signal}
  - {names: [pthread_barrier_wait], role: barrier}
  - names: [pthread_mutex_unlock, pthread_spin_unlock, pthread_rwlock_unlock, funlockfile]
    role: unlock
  - {names: [pthread_cond_wait, sem_wait], role: blocking, blocks: condition}
  - {names: [pthread_cond_timedwait, sem_timedwait], role: blocking, blocks: condition, timeout: last, success: zero}

  - {names: [sleep, usleep, nanosleep], role: blocking, blocks: sleep, timeout: 1}
  - {names: [clock_nanosleep], role: blocking, blocks: sleep, timeout: 3}
  - {names: [pause, sigwait, sigwaitinfo, sigtimedwait, sigsuspend], role: blocking, blocks: other}

  - {names: [dprintf, vdprintf, syslog, vsyslog, warn, warnx], role: logs}
  # Opening a file is not listed: mapping it or reading its metadata starts that way too.
  - names: [creat, read, pread, readv, preadv, write, pwrite, writev, pwritev, fsync,
            fdatasync, sync, msync, truncate, ftruncate, posix_fallocate, sendfile,
            copy_file_range, unlink, mkdir, rmdir, mkstemp, aio_suspend]
    role: blocking
    blocks: file
  - {names: [getline, getdelim], role: stream-io, subject: last, blocks: file}
  # LOCK_NB, LOCK_UN
  - {names: [flock], when: {argument: 2, has-bits: 4}, role: none}
  - {names: [flock], when: {argument: 2, has-bits: 8}, role: none}
  - {names: [flock], role: blocking, blocks: file}
  - {names: [stat, fstat, lstat, fstatat, access, mmap, munmap], role: none}

  # MSG_DONTWAIT
  - {names: [recv, recvfrom, send, sendto], when: {argument: 4, has-bits: 0x40}, role: none}
  - {names: [recvmsg, sendmsg], when: {argument: 3, has-bits: 0x40}, role: none}
  - names: [connect, accept, accept4, recv, recvfrom, recvmsg, send, sendto, sendmsg, getaddrinfo,
            getnameinfo, gethostbyname, gethostbyaddr]
    role: blocking
    blocks: socket
  - {names: [poll, ppoll], role: blocking, blocks: socket, timeout: 3}
  - {names: [epoll_wait, epoll_pwait], role: blocking, blocks: socket, timeout: 4}
  - {names: [select, pselect], role: blocking, blocks: socket, timeout: 5}
  - {names: [mq_send, mq_receive, mq_timedsend, mq_timedreceive], role: blocking, blocks: queue}

  # WNOHANG
  - {names: [waitpid, wait4], when: {argument: 3, has-bits: 1}, role: none}
  - {names: [waitid], when: {argument: 4, has-bits: 1}, role: none}
  - {names: [wait, waitpid, waitid, wait4, popen, pclose], role: blocking, blocks: process}
  - {names: [_exit, err, errx], role: exits}

  - {names: [rand_r, erand48, nrand48, jrand48, bzero], role: overwrites}
