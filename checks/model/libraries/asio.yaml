# Boost.Asio and standalone Asio. Work posted to a strand or an io_context has no row: a call does
# not show how many threads run it.
version: 1
library: Asio
namespaces: [boost::asio, asio]
words:
  join: join
  per-worker: thread_local

types:
  - {names: [boost::asio::thread_pool, asio::thread_pool], role: pool}
  - names: [boost::asio::thread_pool::basic_executor_type, asio::thread_pool::basic_executor_type]
    role: view
  - names: [boost::asio::io_context, boost::asio::strand, asio::io_context, asio::strand]
    role: thread-safe

functions:
  - names: [boost::asio::post, boost::asio::defer, boost::asio::dispatch,
            asio::post, asio::defer, asio::dispatch]
    when:
      argument: 1
      types: [boost::asio::thread_pool, boost::asio::thread_pool::basic_executor_type,
              asio::thread_pool, asio::thread_pool::basic_executor_type]
    role: fork
    subject: 1
    pool: 1
    body: 2
    terminates: true
    # The pool's destructor stops it before it joins, so work that is still queued never runs.
    on-drop: fails
  - {classes: [boost::asio::thread_pool, asio::thread_pool], names: [stop], role: detach}
  - classes: [boost::asio::thread_pool, asio::thread_pool]
    names: [get_executor, executor]
    role: address-of
  - classes: [boost::asio::thread_pool, asio::thread_pool]
    names: [join, wait, destructor]
    role: join
    blocks: thread

  - names: [boost::asio::read, boost::asio::read_until, boost::asio::write, boost::asio::connect,
            asio::read, asio::read_until, asio::write, asio::connect]
    role: blocking
    blocks: socket
  - classes: [boost::asio::basic_stream_socket, boost::asio::basic_datagram_socket,
              boost::asio::basic_socket_acceptor, boost::asio::ip::basic_resolver,
              asio::basic_stream_socket, asio::basic_datagram_socket,
              asio::basic_socket_acceptor, asio::ip::basic_resolver]
    names: [read_some, write_some, send, send_to, receive, receive_from, accept, wait, resolve]
    role: blocking
    blocks: socket
  - classes: [boost::asio::basic_stream_socket, asio::basic_stream_socket]
    names: [connect]
    role: blocking
    blocks: socket
  - classes: [boost::asio::basic_waitable_timer, boost::asio::basic_deadline_timer,
              asio::basic_waitable_timer]
    names: [wait]
    role: blocking
    blocks: sleep
  - classes: [boost::asio::io_context, asio::io_context]
    names: [run, run_one, run_for, run_until, run_one_for, run_one_until]
    role: blocking
    blocks: other
