// The YAML form of a Library. docs/models.md is its reference.

#include "model/ModelFile.h"
#include "model/Spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLTraits.h"

using namespace forkjoin;
using llvm::StringRef;

namespace {

constexpr unsigned NewestVersion = 1;
constexpr size_t MaxFileSize = size_t{1} << 20;

struct Version {};

struct Reader {
  /// The first error with its place. Those after it are its echoes.
  std::string Failure;
  /// Owns the text that a scalar's reader returns by reference.
  std::string Complaint;
};

StringRef complain(void *Context, const llvm::Twine &Message) {
  return static_cast<Reader *>(Context)->Complaint = Message.str();
}

/// YAML I/O asks for a way to write each scalar, but models are only read.
template <typename T> struct ReadOnlyScalar {
  static void output(const T &, void *, llvm::raw_ostream &) {
    llvm_unreachable("models are never written");
  }
  static llvm::yaml::QuotingType mustQuote(StringRef) {
    return llvm::yaml::QuotingType::None;
  }
};

template <typename Enum, const auto &Spellings>
struct SpelledScalar : ReadOnlyScalar<Enum> {
  static StringRef input(StringRef Text, void *Context, Enum &Value) {
    if (std::optional<Enum> Found = valueSpelled<Enum>(Spellings, Text)) {
      Value = *Found;
      return {};
    }
    const Spelling<Enum> *Nearest = llvm::min_element(
        Spellings, [&](const Spelling<Enum> &A, const Spelling<Enum> &B) {
          return Text.edit_distance_insensitive(A.Text) <
                 Text.edit_distance_insensitive(B.Text);
        });
    const bool IsTypo = Text.edit_distance_insensitive(Nearest->Text) <= 2;
    return complain(
        Context,
        "unknown " + llvm::yaml::ScalarTraits<Enum>::Noun + " '" + Text + "'" +
            (IsTypo ? ("; did you mean '" + Nearest->Text + "'?").str() : ""));
  }
};

/// A name that no declaration can have would be ignored in silence.
std::string checkNames(llvm::ArrayRef<std::string> Names) {
  for (const StringRef Name : Names) {
    const StringRef Plain = Name.substr(0, Name.find("operator"));
    if (Name.empty() || Name.starts_with(":") || Name.ends_with(":") ||
        Plain.find_first_of("<>()*&,. ") != StringRef::npos)
      return ("'" + Name +
              "' is not a plain qualified name; leave out template arguments, "
              "parameters and any leading '::'")
          .str();
  }
  return {};
}

std::string checkNames(std::initializer_list<llvm::ArrayRef<std::string>> All) {
  for (const llvm::ArrayRef<std::string> Names : All)
    if (std::string Problem = checkNames(Names); !Problem.empty())
      return Problem;
  return {};
}

bool startsTasks(Role Does) {
  return llvm::is_contained({Role::Fork, Role::ForkThread, Role::Offload,
                             Role::Continuation, Role::InvokeAll,
                             Role::ParallelFor, Role::ParallelFor2D,
                             Role::ParallelReduce},
                            Does);
}

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(forkjoin::FunctionRow)
LLVM_YAML_IS_SEQUENCE_VECTOR(forkjoin::TypeRow)
LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(forkjoin::Position)

namespace llvm::yaml {

template <> struct ScalarTraits<Role> : SpelledScalar<Role, RoleSpellings> {
  static constexpr StringLiteral Noun = "role";
};
template <>
struct ScalarTraits<TypeRole> : SpelledScalar<TypeRole, TypeRoleSpellings> {
  static constexpr StringLiteral Noun = "type role";
};
template <>
struct ScalarTraits<WaitKind> : SpelledScalar<WaitKind, WaitKindSpellings> {
  static constexpr StringLiteral Noun = "kind of wait";
};
template <>
struct ScalarTraits<Success> : SpelledScalar<Success, SuccessSpellings> {
  static constexpr StringLiteral Noun = "'success' value";
};
template <>
struct ScalarTraits<OnDrop> : SpelledScalar<OnDrop, OnDropSpellings> {
  static constexpr StringLiteral Noun = "'on-drop' value";
};

template <> struct ScalarTraits<::Version> : ReadOnlyScalar<::Version> {
  static StringRef input(StringRef Text, void *Context, ::Version &) {
    unsigned Number = 0;
    if (Text.getAsInteger(10, Number) || Number == 0)
      return complain(Context, "'" + Text + "' is not a version; write " +
                                   Twine(NewestVersion));
    if (Number > NewestVersion)
      return complain(Context, "version " + Text +
                                   " needs a newer forkjoin-tidy; this one "
                                   "reads up to version " +
                                   Twine(NewestVersion));
    return {};
  }
};

template <> struct ScalarTraits<Position> : ReadOnlyScalar<Position> {
  static StringRef input(StringRef Text, void *Context, Position &Value) {
    static constexpr Spelling<Position::Kind> Named[] = {
        {"none", Position::None},
        {"receiver", Position::Receiver},
        {"result", Position::Result},
        {"last", Position::Last}};
    Value.Where =
        valueSpelled<Position::Kind>(Named, Text).value_or(Position::Argument);
    if (Value.Where == Position::Argument &&
        (Text.getAsInteger(10, Value.Number) || Value.Number == 0))
      return complain(Context, "unknown position '" + Text +
                                   "'; write an argument's number, counted "
                                   "from 1, or last, receiver, result or none");
    return {};
  }
};

template <> struct MappingTraits<Condition> {
  static void mapping(IO &In, Condition &When) {
    In.mapOptional("arity", When.Arity);
    In.mapOptional("element", When.Element);
    In.mapOptional("argument", When.Argument);
    In.mapOptional("types", When.Types);
    In.mapOptional("is", When.Is);
    In.mapOptional("has-bits", When.HasBits);
  }
  static std::string validate(IO &, Condition &When) {
    const bool Tests = !When.Types.empty() || !When.Is.empty() || When.HasBits;
    if (Tests != (When.Argument.Where != Position::Default))
      return "'argument' goes together with 'types', 'is' or 'has-bits'";
    return checkNames({When.Types, When.Is});
  }
};

template <> struct MappingTraits<FunctionRow> {
  static void mapping(IO &In, FunctionRow &Row) {
    In.mapOptional("classes", Row.Classes);
    In.mapRequired("names", Row.Names);
    In.mapOptional("when", Row.When);
    In.mapRequired("role", Row.Does);
    In.mapOptional("subject", Row.Subject);
    In.mapOptional("pool", Row.Pool);
    In.mapOptional("body", Row.Body);
    In.mapOptional("combine", Row.Combine);
    In.mapOptional("identity", Row.Identity);
    In.mapOptional("first", Row.First);
    In.mapOptional("last", Row.Last);
    In.mapOptional("step", Row.Step);
    In.mapOptional("grain", Row.Grain);
    In.mapOptional("concurrency", Row.Concurrency);
    In.mapOptional("timeout", Row.Timeout);
    In.mapOptional("returns", Row.Returns);
    In.mapOptional("outputs", Row.Outputs);
    In.mapOptional("blocks", Row.Blocks,
                   Row.Does == Role::Blocking  ? WaitKind::Other
                   : Row.Does == Role::Barrier ? WaitKind::Condition
                                               : WaitKind::None);
    In.mapOptional("success", Row.Succeeds);
    In.mapOptional("on-drop", Row.Dropped);
    In.mapOptional("deferred", Row.Deferred);
    In.mapOptional("dependent", Row.Dependent);
    In.mapOptional("waits", Row.Waits);
    In.mapOptional("terminates", Row.Terminates);
    In.mapOptional("deterministic", Row.Deterministic);
    In.mapOptional("identity-used-once", Row.IdentityUsedOnce);
    In.mapOptional("splits-to-grain", Row.SplitsToGrain);
    In.mapOptional("scheduler", Row.Scheduler);
  }
  static std::string validate(IO &, FunctionRow &Row) {
    if (Row.Names.empty())
      return "'names' is empty";
    if (!Row.Classes.empty())
      for (const StringRef Name : Row.Names)
        if (Name.contains("::"))
          return ("with 'classes', '" + Name + "' must be a bare method name")
              .str();
    if (Row.Deferred && !startsTasks(Row.Does))
      return "'deferred' needs a role that starts tasks";
    if (!Row.Outputs.empty() && startsTasks(Row.Does) &&
        Row.Does < Role::InvokeAll)
      return "'outputs' cannot go with a role that forks";
    if (Row.Dependent && Row.Does != Role::Continuation)
      return "'dependent' needs the role continuation";
    if (Row.Waits && Row.Does != Role::RunGraph)
      return "'waits' needs the role run-graph";
    if (Row.Does == Role::Blocking && Row.Blocks == WaitKind::None)
      return "the role blocking contradicts 'blocks: none'";
    return checkNames({Row.Classes, Row.Names});
  }
};

template <> struct MappingTraits<TypeRow> {
  static void mapping(IO &In, TypeRow &Row) {
    In.mapRequired("names", Row.Names);
    In.mapRequired("role", Row.Is);
  }
  static std::string validate(IO &, TypeRow &Row) {
    return Row.Names.empty() ? "'names' is empty" : checkNames(Row.Names);
  }
};

struct Vocabulary {
  std::array<std::string, NumWords> &Words;
};

template <> struct MappingTraits<Vocabulary> {
  static void mapping(IO &In, Vocabulary &Read) {
    for (const Spelling<Word> &Each : WordSpellings)
      In.mapOptional(Each.Text.data(),
                     Read.Words[static_cast<unsigned>(Each.Value)]);
  }
};

template <> struct MappingTraits<Library> {
  static void mapping(IO &In, Library &Read) {
    // First, so that a newer file is not blamed for its new keys.
    ::Version Declared;
    In.mapRequired("version", Declared);
    In.mapRequired("library", Read.Name);
    In.mapOptional("scheduler", Read.Scheduler);
    In.mapOptional("steals", Read.Steals);
    In.mapOptional("namespaces", Read.Namespaces);
    In.mapOptional("hidden-namespaces", Read.HiddenNamespaces);
    Vocabulary Advice{Read.Words};
    In.mapOptional("words", Advice);
    In.mapOptional("consoles", Read.Consoles);
    In.mapOptional("types", Read.Types);
    In.mapOptional("functions", Read.Functions);
  }
  static std::string validate(IO &, Library &Read) {
    if (Read.Name.empty())
      return "'library' is empty";
    return checkNames({Read.Namespaces, Read.HiddenNamespaces, Read.Consoles});
  }
};

} // namespace llvm::yaml

static void keepFirstError(const llvm::SMDiagnostic &Error, void *Context) {
  std::string &Failure = static_cast<Reader *>(Context)->Failure;
  if (Failure.empty())
    Failure =
        (Error.getFilename() + ":" + llvm::Twine(Error.getLineNo()) + ":" +
         llvm::Twine(Error.getColumnNo() + 1) + ": " + Error.getMessage())
            .str();
}

llvm::Expected<Library> forkjoin::parseLibrary(llvm::MemoryBufferRef Text) {
  const StringRef File = Text.getBufferIdentifier();
  const auto RefuseFile = [&](StringRef Cause) {
    return llvm::createStringError(File + ":1:1: " + Cause);
  };
  StringRef Content = Text.getBuffer();
  if (Content.size() > MaxFileSize)
    return RefuseFile("a model file may be at most 1 MiB");
  if (Content.contains('\0'))
    return RefuseFile("a model file must be UTF-8 text");
  // The scanner skips a byte order mark too, but counts it in columns.
  Content.consume_front("\xEF\xBB\xBF");

  Reader State;
  llvm::yaml::Input In({Content, File}, &State, keepFirstError, &State);
  Library Read;
  if (In.setCurrentDocument()) {
    llvm::yaml::EmptyContext NoContext;
    yamlize(In, Read, /*Required=*/true, NoContext);
  }
  if (State.Failure.empty() && Read.Name.empty())
    return RefuseFile("the model is empty; it needs 'version' and 'library'");
  if (State.Failure.empty() && In.nextDocument() && In.setCurrentDocument())
    static_cast<llvm::yaml::IO &>(In).setError(
        "a model file holds one YAML document");
  if (!State.Failure.empty())
    return llvm::createStringError(llvm::Twine(State.Failure));
  return Read;
}
