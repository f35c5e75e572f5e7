#include "trace/Streams.h"
#include "model/Guesses.h"
#include "trace/Interpreter.h"

namespace forkjoin {

TermRef Streams::evalStream(const Node &Step) {
  const TermRef Stream = evalOperand(Step, 0);
  Kinds[Stream] = static_cast<StreamKind>(Step.Value);
  return Stream;
}

void Streams::use(TermRef Stream, llvm::StringRef Name, WaitKind Waits,
                  Place Where) {
  StreamKind Kind = Kinds.lookup(Stream);
  // A logger's stream is as likely the console as a file.
  if (Kind == StreamKind::Unknown && guess::belongsToLogger(Here->InCall->Name))
    Kind = StreamKind::Console;
  const bool CallerMayKnow =
      Stream && Stream->has(FromCaller) && Run.Policy.postponesGuesses();
  // A FILE locks itself, but a stream that is known by its class does not.
  if (Kind == StreamKind::File)
    Run.Data.write(Stream, Make.symbol(), Where, Mutates).Name = Name;
  if (Kind == StreamKind::Unknown && Waits != WaitKind::None && !CallerMayKnow)
    Kind = StreamKind::File;
  if (Kind == StreamKind::String) {
    Run.Data.write(Stream, Make.symbol(), Where, Mutates | Appends).Name = Name;
    return;
  }
  Event &Used = record(Kind == StreamKind::Console ? EventKind::Log
                       : Kind == StreamKind::File  ? EventKind::Block
                                                   : EventKind::UnknownCall,
                       Where, Stream);
  Used.Name = Name;
  if (Kind == StreamKind::File)
    Used.Waits = WaitKind::File;
  if (Kind == StreamKind::Unknown) {
    Used.Waits = CallerMayKnow ? Waits : WaitKind::None;
    Used.Flags = InLibrary | (CallerMayKnow ? OnStream : 0);
  }
}

void Streams::transfer(const LibraryCall &Call) {
  use(Call[Slot::Subject], Call.Name, Call.Means.Blocks, Call.Where);
  // What is read from a stream lands in the other arguments.
  for (auto [Operand, Value] : Call.Operands)
    if (Operand->Fills == Slot::Other && Value->isLocal() &&
        Operand->Kind == Op::Local)
      Mem.forget(Value);
}

} // namespace forkjoin
