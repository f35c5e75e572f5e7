# gRPC's synchronous API. A generated stub reaches BlockingUnaryCall in its own source file, so a
# unary call is seen when that file is analysed too.
version: 1
library: gRPC
namespaces: [grpc]

functions:
  - {names: [grpc::internal::BlockingUnaryCall], role: blocking, blocks: http}
  - classes: [grpc::internal::ClientStreamingInterface, grpc::internal::ReaderInterface,
              grpc::internal::WriterInterface, grpc::ClientReaderInterface,
              grpc::ClientWriterInterface, grpc::ClientReaderWriterInterface]
    names: [Read, Write, WriteLast, WritesDone, WaitForInitialMetadata, Finish]
    role: blocking
    blocks: http
  - classes: [grpc::ChannelInterface]
    names: [WaitForConnected, WaitForStateChange]
    role: blocking
    blocks: http
  - {classes: [grpc::CompletionQueue], names: [Next, AsyncNext], role: blocking, blocks: queue}
  - {classes: [grpc::ServerInterface], names: [Wait], role: blocking, blocks: other}
