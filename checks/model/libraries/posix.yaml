# POSIX, with the common Linux extensions.
version: 1
library: POSIX

functions:
  - {names: [pthread_create], role: fork-thread, subject: 1, body: 3, terminates: true, success: zero}
  - {names: [pthread_join, pthread_timedjoin_np, pthread_clockjoin_np], role: join, blocks: thread, success: zero}
  - {names: [pthread_detach], role: detach}
  - {names: [pthread_once], role: calls-once, body: 2}
  - {names: [pthread_self, gettid], role: worker-index}
  - {names: [pthread_mutex_lock, pthread_spin_lock, pthread_rwlock_wrlock, flockfile], role: lock}
  - {names: [pthread_rwlock_rdlock], role: lock-shared}
  - names: [pthread_mutex_trylock, pthread_mutex_timedlock, pthread_spin_trylock,
            pthread_rwlock_trywrlock, pthread_rwlock_timedwrlock, pthread_mutex_clocklock,
            pthread_rwlock_clockwrlock, ftrylockfile]
    role: try-lock
    success: zero
  - names: [pthread_rwlock_tryrdlock, pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock]
    role: try-lock-shared
    success: zero
  - names: [pthread_mutex_init, pthread_mutex_destroy, pthread_spin_init, pthread_spin_destroy,
            pthread_rwlock_init, pthread_rwlock_destroy]
    role: sets-up-lock
  - {names: [pthread_cond_signal, pthread_cond_broadcast, sem_post], role: signal}
  - {names: [pthread_barrier_wait], role: barrier}
  - names: [pthread_mutex_unlock, pthread_spin_unlock, pthread_rwlock_unlock, funlockfile]
    role: unlock
  - {names: [pthread_cond_wait, sem_wait], role: blocking, blocks: condition}
  - names: [pthread_cond_timedwait, pthread_cond_clockwait, sem_timedwait, sem_clockwait]
    role: blocking
    blocks: condition
    timeout: last
    success: zero

  - {names: [sleep, usleep, nanosleep], role: blocking, blocks: sleep, timeout: 1}
  - {names: [clock_nanosleep], role: blocking, blocks: sleep, timeout: 3}
  - {names: [pause, sigwait, sigwaitinfo, sigtimedwait, sigsuspend], role: blocking, blocks: other}

  - {names: [dprintf, vdprintf, syslog, vsyslog, warn, warnx], role: logs}
  # Opening a file is not listed: mapping it or reading its metadata starts that way too.
  - {names: [read, pread, pread64], role: blocking, blocks: file, outputs: [2]}
  - names: [creat, readv, preadv, preadv2, write, pwrite, writev, pwritev, pwritev2, fsync,
            fdatasync, sync, syncfs, msync, truncate, ftruncate, posix_fallocate, fallocate,
            sendfile, copy_file_range, unlink, mkdir, rmdir, mkstemp, aio_suspend,
            creat64, preadv64, preadv64v2, pwrite64, pwritev64, pwritev64v2, truncate64,
            ftruncate64, posix_fallocate64, fallocate64, sendfile64, mkstemp64, aio_suspend64,
            fopen64, freopen64, tmpfile64]
    role: blocking
    blocks: file
  - {names: [getline, getdelim], role: stream-io, subject: last, blocks: file, outputs: [1, 2]}
  # LOCK_NB, LOCK_UN
  - {names: [flock], when: {argument: 2, has-bits: 4}, role: none}
  - {names: [flock], when: {argument: 2, has-bits: 8}, role: none}
  - {names: [flock], role: blocking, blocks: file}
  # Only F_LOCK waits: F_TLOCK and F_TEST have bit 1, and F_ULOCK has none.
  - {names: [lockf, lockf64], when: {argument: 2, has-bits: 2}, role: none}
  - {names: [lockf, lockf64], when: {argument: 2, has-bits: 1}, role: blocking, blocks: file}
  - {names: [stat, fstat, lstat, stat64, fstat64, lstat64], role: none, outputs: [2]}
  - {names: [fstatat, fstatat64], role: none, outputs: [3]}
  - {names: [access, mmap, mmap64, munmap], role: none}

  # MSG_DONTWAIT
  - {names: [recv, recvfrom, send, sendto], when: {argument: 4, has-bits: 0x40}, role: none}
  - {names: [recvmsg, sendmsg], when: {argument: 3, has-bits: 0x40}, role: none}
  - {names: [recv, recvfrom], role: blocking, blocks: socket, outputs: [2]}
  - names: [connect, accept, accept4, recvmsg, send, sendto, sendmsg, getaddrinfo,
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

  - {names: [bzero], role: overwrites, last: 2}
  - names: [rand_r, erand48, nrand48, jrand48, stpcpy, getcwd, gettimeofday, posix_memalign, asprintf]
    role: overwrites
  - {names: [localtime_r, gmtime_r, ctime_r, asctime_r, clock_gettime, realpath], role: overwrites, subject: 2}
  - {names: [sincos, sincosf, sincosl], role: none, outputs: [2, 3]}
  - {names: [strtok_r, strptime, inet_ntop, inet_pton], role: none, outputs: [3]}

  # The functions of one row share a static object.
  - {names: [drand48, lrand48, mrand48, srand48, seed48, lcong48], role: keeps-state}
  - {names: [getpwnam], role: keeps-state}
  - {names: [getpwuid], role: keeps-state}
  - {names: [getgrnam], role: keeps-state}
  - {names: [getgrgid], role: keeps-state}
  - {names: [getservbyname], role: keeps-state}
  - {names: [ecvt], role: keeps-state}
  - {names: [fcvt], role: keeps-state}
  - {names: [l64a], role: keeps-state}
  - {names: [getlogin], role: keeps-state}
  - {names: [ttyname], role: keeps-state}
  - {names: [getopt, getopt_long], role: keeps-state}
