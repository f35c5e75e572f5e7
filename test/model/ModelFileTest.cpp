#include "model/ModelFile.h"
#include "model/Spelling.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <gtest/gtest.h>
#include <random>

using namespace forkjoin;
using llvm::StringRef;

namespace {

const std::string Head = "version: 1\nlibrary: jobs\n";

const std::string BlockStyle = R"(# A comment, with an accent: é
version: 1
library: jobs
scheduler: oneTBB
steals: true
namespaces:
  - jobs
hidden-namespaces:
  - v2
words:
  per-worker: jobs::Local # Another comment.
consoles:
  - jobs::log
types:
  - names:
      - jobs::Pool
    role: pool
functions:
  - classes:
      - jobs::Pool
    names:
      - operator[]
    when:
      arity: 12
      element: bool
      argument: last
      types:
        - jobs::Tag
      is:
        - jobs::Mode::Fast
      has-bits: 0x40
    role: parallel-for-2d
    subject: receiver
    pool: 1
    body: 2
    combine: 3
    identity: 4
    first: 5
    last: 6
    step: 7
    grain: 8
    concurrency: 9
    timeout: none
    returns: result
    blocks: http
    on-drop: fails
    deferred: true
    terminates: true
    deterministic: true
    identity-used-once: true
    splits-to-grain: true
    scheduler: other
)";

const std::string FlowStyle = R"({"version": 1, "library": "jobs",
 scheduler: oneTBB, steals: true, namespaces: [jobs], hidden-namespaces: [v2],
 words: {per-worker: jobs::Local}, consoles: [jobs::log],
 types: [{role: pool, names: [jobs::Pool]}],
 functions: [{classes: [jobs::Pool], names: ['operator[]'],
   when: {arity: 12, element: bool, argument: last, types: [jobs::Tag],
          is: [jobs::Mode::Fast], has-bits: 64},
   role: parallel-for-2d, subject: receiver, pool: 1, body: 2, combine: 3,
   identity: 4, first: 5, last: 6, step: 7, grain: 8, concurrency: 9,
   timeout: none, returns: result, blocks: http, on-drop: fails, deferred: true,
   terminates: true, deterministic: true, identity-used-once: true,
   splits-to-grain: true, scheduler: other}]})";

template <typename T> std::string errorOf(llvm::Expected<T> Result) {
  return Result ? "" : llvm::toString(Result.takeError());
}

std::string errorIn(const std::string &Text) {
  return errorOf(parseLibrary({Text, "m.yaml"}));
}

std::string withCrlf(StringRef Text) {
  return llvm::join(llvm::split(Text, '\n'), "\r\n");
}

std::string withBom(const std::string &Text) { return "\xEF\xBB\xBF" + Text; }

void expectEveryKeyRead(const std::string &Text) {
  using Names = std::vector<std::string>;
  ASSERT_EQ(errorIn(Text), "");
  const Library Read = llvm::cantFail(parseLibrary({Text, "m.yaml"}));
  EXPECT_EQ((Names{Read.Name, Read.Scheduler,
                   Read.Words[static_cast<unsigned>(Word::PerWorker)]}),
            (Names{"jobs", "oneTBB", "jobs::Local"}));
  ASSERT_EQ(Read.Types.size(), 1U);
  ASSERT_EQ(Read.Functions.size(), 1U);
  const FunctionRow &Row = Read.Functions[0];
  EXPECT_EQ((std::vector{Read.Namespaces, Read.HiddenNamespaces, Read.Consoles,
                         Read.Types[0].Names, Row.Classes, Row.Names,
                         Row.When.Types, Row.When.Is}),
            (std::vector<Names>{{"jobs"},
                                {"v2"},
                                {"jobs::log"},
                                {"jobs::Pool"},
                                {"jobs::Pool"},
                                {"operator[]"},
                                {"jobs::Tag"},
                                {"jobs::Mode::Fast"}}));
  EXPECT_TRUE(Row.When.Arity == 12U && Row.When.HasBits == 64U &&
              Row.When.Element == "bool" && Row.Scheduler == "other");
  EXPECT_TRUE(Read.Types[0].Is == TypeRole::Pool &&
              Row.Does == Role::ParallelFor2D && Row.Blocks == WaitKind::Http &&
              Row.Dropped == OnDrop::Fails);
  EXPECT_EQ((std::vector{Row.When.Argument.Where, Row.Subject.Where,
                         Row.Timeout.Where, Row.Returns.Where, Row.Pool.Where}),
            (std::vector{Position::Last, Position::Receiver, Position::None,
                         Position::Result, Position::Argument}));
  EXPECT_EQ(
      (std::vector{Row.Pool.Number, Row.Body.Number, Row.Combine.Number,
                   Row.Identity.Number, Row.First.Number, Row.Last.Number,
                   Row.Step.Number, Row.Grain.Number, Row.Concurrency.Number}),
      (std::vector<unsigned>{1, 2, 3, 4, 5, 6, 7, 8, 9}));
  EXPECT_TRUE(Read.Steals && Row.Deferred && Row.Terminates &&
              Row.Deterministic && Row.IdentityUsedOnce && Row.SplitsToGrain);
}

TEST(ModelSyntax, ReadsEveryStyleAlike) {
  for (const std::string &Text : {BlockStyle, FlowStyle, "---\n" + BlockStyle})
    for (const std::string &Form : {Text, withCrlf(Text), withBom(Text)}) {
      SCOPED_TRACE(Form);
      expectEveryKeyRead(Form);
    }
}

TEST(ModelSyntax, ATabIsABlankOrANamedError) {
  expectEveryKeyRead(llvm::join(llvm::split(BlockStyle, ": "), ":\t"));
  EXPECT_EQ(errorIn(llvm::join(llvm::split(BlockStyle, "\n "), "\n\t")),
            "m.yaml:17:1: Found invalid tab character in indentation");
}

TEST(ModelSyntax, BlockingWaitsForSomething) {
  const std::string Text = Head + "functions: [{names: [f], role: blocking}]";
  EXPECT_EQ(llvm::cantFail(parseLibrary({Text, "m.yaml"})).Functions[0].Blocks,
            WaitKind::Other);
}

TEST(ModelSyntax, NamesThePlaceAndCauseOfAnError) {
  const auto Row = [](const std::string &Keys) {
    return Head + "functions:\n  - {" + Keys + "}\n";
  };
  const std::pair<std::string, std::string> Cases[] = {
      {"", "1:1: the model is empty"},
      {"# Nothing yet.\n", "1:1: the model is empty"},
      {"- version: 1\n", "1:1: not a mapping"},
      {"library: jobs\n", "1:1: missing required key 'version'"},
      {"version: 1\n", "1:1: missing required key 'library'"},
      {"version: one\n", "1:10: 'one' is not a version"},
      {"new-key: 1\nversion: 2\n", "2:10: version 2 needs a newer"},
      {Head + "function: []\n", "3:1: unknown key 'function'"},
      {Head + "library: again\n", "3:1: duplicated mapping key 'library'"},
      {Head + "steals: maybe\n", "3:9: invalid boolean"},
      {Head + "words: {fork: go}\n", "3:9: unknown key 'fork'"},
      {Head + "namespaces: jobs\n", "3:13: not a sequence"},
      {Head + "namespaces: [jobs}\n", "3:18: "},
      {Head + "---\n" + Head, "4:1: a model file holds one YAML document"},
      {Head + "---\n---\n" + Head, "5:1: a model file holds one YAML document"},
      {Head + "types: [{names: [A], role: fork}]", "3:28: unknown type role"},
      {Row("names: [f], role: frok"),
       "4:24: unknown role 'frok'; did you mean 'fork'?"},
      {Row("names: [f], role: fork, bodies: 1"), "4:30: unknown key 'bodies'"},
      {Row("names: [f], role: fork, body: 0"), "4:36: unknown position '0'"},
      {Row("names: [f], role: join, blocks: x"), "4:38: unknown kind of wait"},
      {Row("names: [f]"), "4:6: missing required key 'role'"},
      {Row("names: [], role: fork"), "4:6: 'names' is empty"},
      {Row("names: [A<int>::f], role: fork"), "4:6: 'A<int>::f' is not a"},
      {Row("names: [f()], role: fork"), "4:6: 'f()' is not a plain"},
      {Row("classes: [A], names: [A::f], role: fork"), "4:6: with 'classes'"},
      {Row("names: [f], role: lock, deferred: true"), "4:6: 'deferred' needs"},
      {Row("names: [f], role: fork, waits: true"), "4:6: 'waits' needs"},
      {Row("names: [f], role: blocking, blocks: none"), "4:6: the role block"},
      {Row("names: [f], role: fork, when: {types: [A]}"), "4:37: 'argument'"},
      {std::string("\xFF\xFEv\0e\0", 6), "1:1: a model file must be UTF-8"},
      {Head + std::string(1 << 20, '#'), "1:1: a model file may be at most"},
  };
  for (const auto &[Text, Start] : Cases)
    for (const std::string &Form : {Text, withCrlf(Text), withBom(Text)})
      EXPECT_EQ(errorIn(Form).substr(0, Start.size() + 7), "m.yaml:" + Start);
}

TEST(ModelSyntax, ADamagedFileIsReadOrRefusedWithAPlace) {
  const llvm::Regex Placed("^m\\.yaml:[1-9][0-9]*:[1-9][0-9]*: .");
  const StringRef Typed = " \n\t:-,[]{}#'\"x1";
  std::mt19937 Random(1);
  unsigned Refused = 0;
  for (unsigned Round = 0; Round < 2000; ++Round) {
    std::string Text = Round % 2 ? BlockStyle : FlowStyle;
    const size_t At = Random() % Text.size();
    const size_t Removed = Random() % 4;
    Text.replace(At, Removed, 1, Typed[Random() % Typed.size()]);
    const std::string Error = errorIn(Text);
    Refused += !Error.empty();
    ASSERT_TRUE(Error.empty() || Placed.match(Error)) << Error << "\n" << Text;
  }
  EXPECT_GT(Refused, 1000U);
}

TEST(Spelling, WaitKindsRoundTrip) {
  for (unsigned I = 0; I <= static_cast<unsigned>(WaitKind::Other); ++I)
    EXPECT_EQ(parseWaitKind(nameOf(WaitKind(I))), WaitKind(I));
  EXPECT_EQ(parseWaitKind("disk"), std::nullopt);
}

class ModelFiles : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("modèle files", Root));
    ASSERT_FALSE(llvm::sys::fs::create_directories(path("src/deep")));
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  }
  std::string path(StringRef Name) const { return (Root + "/" + Name).str(); }
  void write(StringRef Name, const std::string &Text) const {
    std::error_code Failure;
    llvm::raw_fd_ostream(path(Name), Failure) << Text;
    ASSERT_FALSE(Failure);
  }
  llvm::Expected<std::shared_ptr<const Model>> load(std::string Name) const {
    return loadModel(Name, path("src/deep/main.cpp"));
  }

  llvm::SmallString<128> Root;
};

TEST_F(ModelFiles, TheNearestOneAboveTheSourceIsUsed) {
  const std::string Source = path("src/deep/main.cpp");
  write("m.yaml", Head);
  EXPECT_EQ(llvm::cantFail(findModelFile("m.yaml", Source)), path("m.yaml"));
  write("src/m.yaml", Head);
  EXPECT_EQ(llvm::cantFail(findModelFile("m.yaml", Source)),
            path("src/m.yaml"));
  EXPECT_EQ(llvm::cantFail(findModelFile(path("m.yaml"), Source)),
            path("m.yaml"));
}

TEST_F(ModelFiles, OneThatCannotBeUsedIsAnError) {
  EXPECT_EQ(errorOf(load("absent.yaml")),
            "absent.yaml: no such model file in '" + path("src/deep") +
                "' or any folder above it");
  EXPECT_EQ(errorOf(load(path("absent.yaml"))),
            path("absent.yaml") + ": no such model file");
  EXPECT_EQ(errorOf(load("deep")),
            path("src/deep") + ": cannot read the model file: Is a directory");
  write("m.yaml", Head + "x: 1");
  EXPECT_EQ(errorOf(load("m.yaml")), path("m.yaml") + ":3:1: unknown key 'x'");
}

TEST_F(ModelFiles, RowsComeBeforeBuiltInOnesAndEditsAreSeen) {
  for (const Role Does : {Role::None, Role::Logs}) {
    write("m.yaml", Head + "functions: [{names: [usleep], role: " +
                        (Does == Role::None ? "none" : "logs") + "}]");
    const auto Loaded = llvm::cantFail(load("m.yaml"));
    const llvm::ArrayRef<ModelRow> Rows = Loaded->rowsFor("usleep");
    ASSERT_EQ(Rows.size(), 2U);
    EXPECT_EQ(Rows[0].Row->Does, Does);
    EXPECT_EQ(Rows[0].Owner->Scheduler, "jobs");
    EXPECT_FALSE(Rows[0].Owner->IsBuiltin);
    EXPECT_EQ(Rows[1].Row->Does, Role::Blocking);
    EXPECT_TRUE(Rows[1].Owner->IsBuiltin);
  }
}

TEST(BuiltinTables, AreParsedOnce) {
  EXPECT_EQ(llvm::cantFail(loadModel({}, "a.cpp")),
            llvm::cantFail(loadModel({}, "b.cpp")));
}

TEST(BuiltinTables, AreAllEmbedded) {
  size_t Files = 0;
  std::error_code Failure;
  for (llvm::sys::fs::directory_iterator
           File(PROJECT_ROOT "/checks/model/libraries", Failure),
       End;
       File != End; File.increment(Failure))
    Files += llvm::sys::path::extension(File->path()) == ".yaml";
  EXPECT_EQ(llvm::cantFail(loadModel({}, "a.cpp"))->libraries().size(), Files);
}

TEST(BuiltinTables, HaveNoRowBehindAnUnconditionalOne) {
  const auto Builtins = llvm::cantFail(loadModel({}, "a.cpp"));
  const auto ExpectReachable = [&](const std::string &Name) {
    for (const ModelRow &Earlier : Builtins->rowsFor(Name).drop_back()) {
      const Condition &When = Earlier.Row->When;
      EXPECT_TRUE(When.Arity || !When.Element.empty() ||
                  When.Argument.Where != Position::Default)
          << Name;
    }
  };
  for (const Library &Table : Builtins->libraries())
    for (const FunctionRow &Row : Table.Functions)
      for (const std::string &Name : Row.Names) {
        if (Row.Classes.empty())
          ExpectReachable(Name);
        for (const std::string &Class : Row.Classes)
          ExpectReachable((Class + "::").append(Name));
      }
}

TEST(Manual, ListsTheWholeVocabulary) {
  const auto Page = llvm::MemoryBuffer::getFile(PROJECT_ROOT "/docs/models.md");
  ASSERT_TRUE(Page);
  const auto ExpectListed = [&](const auto &Spellings) {
    for (const auto &Each : Spellings)
      EXPECT_TRUE((*Page)->getBuffer().contains(("`" + Each.Text + "`").str()))
          << Each.Text.data();
  };
  ExpectListed(RoleSpellings);
  ExpectListed(TypeRoleSpellings);
  ExpectListed(WaitKindSpellings);
  ExpectListed(OnDropSpellings);
  ExpectListed(WordSpellings);
}

} // namespace
