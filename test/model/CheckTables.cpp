// check-tables SOURCE TABLE... -- COMPILER_FLAGS
//
// Prints whatever the tables name that SOURCE and its headers do not declare.

#include "Declarations.h"
#include "model/ModelFile.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "clang/Tooling/Tooling.h"
#include <set>

using namespace forkjoin;

namespace {

unsigned mostArguments(const clang::FunctionDecl *Function) {
  const bool HasPack =
      llvm::any_of(Function->parameters(), [](const clang::ParmVarDecl *Each) {
        return Each->isParameterPack();
      });
  return HasPack || Function->isVariadic() ? ~0U : Function->getNumParams();
}

/// Whether a call of this overload could meet the condition.
bool canMeet(const Condition &When, const clang::FunctionDecl *Function) {
  const unsigned Most = mostArguments(Function);
  return When.Argument.Number <= Most &&
         (!When.Arity || Most == ~0U || Most == *When.Arity);
}

unsigned highestArgument(const FunctionRow &Row) {
  unsigned Highest = 0;
  for (const Position Each : Row.Outputs)
    Highest = std::max(Highest, Each.Number);
  return std::max({Highest, Row.Subject.Number, Row.Pool.Number,
                   Row.Body.Number, Row.Combine.Number, Row.Identity.Number,
                   Row.First.Number, Row.Last.Number, Row.Step.Number,
                   Row.Grain.Number, Row.Concurrency.Number,
                   Row.Timeout.Number});
}

class TableCheck {
public:
  explicit TableCheck(const Declarations &Declared) : Declared(Declared) {}

  void check(const Library &Table) {
    checkValues(Table.Consoles);
    for (const TypeRow &Row : Table.Types)
      checkClasses(Row.Names);
    for (const FunctionRow &Row : Table.Functions) {
      checkClasses(Row.When.Types);
      checkValues(Row.When.Is);
      if (Row.Classes.empty())
        checkFunctions(Row);
      else
        checkMethods(Row);
    }
  }

  std::set<std::string> Faults;

private:
  void checkClasses(llvm::ArrayRef<std::string> Names) {
    for (const std::string &Name : Names)
      if (!Declared.hasClass(Name))
        Faults.insert("no class " + Name);
  }

  void checkValues(llvm::ArrayRef<std::string> Names) {
    for (const std::string &Name : Names)
      if (!Declared.hasValue(Name))
        Faults.insert("no value " + Name);
  }

  static bool fits(const FunctionRow &Row,
                   const Declarations::Overloads &Candidates) {
    return llvm::any_of(Candidates, [&](const clang::FunctionDecl *Function) {
      return canMeet(Row.When, Function) &&
             highestArgument(Row) <= mostArguments(Function);
    });
  }

  void checkFunctions(const FunctionRow &Row) {
    for (const std::string &Name : Row.Names)
      if (!fits(Row, Declared.functions(Name)))
        Faults.insert("no function " + Name);
  }

  /// Not every class need have every method, but each must be of some use.
  void checkMethods(const FunctionRow &Row) {
    llvm::StringSet<> UsedClasses, UsedNames;
    for (const std::string &Class : Row.Classes)
      for (const std::string &Name : Row.Names)
        if (fits(Row, Declared.methods(Class, Name))) {
          UsedClasses.insert(Class);
          UsedNames.insert(Name);
        }
    for (const std::string &Class : Row.Classes)
      if (!UsedClasses.contains(Class))
        Faults.insert("no method " + (Class + "::").append(Row.Names.front()));
    for (const std::string &Name : Row.Names)
      if (!UsedNames.contains(Name))
        Faults.insert("no method " + (Row.Classes.front() + "::").append(Name));
  }

  const Declarations &Declared;
};

class Consumer : public clang::ASTConsumer {
public:
  Consumer(const Model &Libraries, size_t NumTables)
      : Libraries(Libraries), NumTables(NumTables) {}

  void HandleTranslationUnit(clang::ASTContext &Context) override {
    const Declarations Declared(*Context.getTranslationUnitDecl(), Libraries);
    TableCheck Check(Declared);
    for (size_t Index = 0; Index < NumTables; ++Index)
      Check.check(Libraries.libraries()[Index]);
    for (const std::string &Fault : Check.Faults)
      llvm::outs() << Fault << "\n";
  }

private:
  const Model &Libraries;
  size_t NumTables;
};

struct ConsumerFactory {
  std::unique_ptr<clang::ASTConsumer> newASTConsumer() const {
    return std::make_unique<Consumer>(Libraries, NumTables);
  }

  const Model &Libraries;
  size_t NumTables;
};

} // namespace

int main(int Count, const char **Words) {
  namespace tooling = clang::tooling;
  std::string Problem;
  const auto Flags = tooling::FixedCompilationDatabase::loadFromCommandLine(
      Count, Words, Problem);
  if (!Flags || Count < 3) {
    llvm::errs() << "usage: check-tables SOURCE TABLE... -- COMPILER_FLAGS\n";
    return 2;
  }
  const std::string Source = Words[1];
  const std::vector<std::string> Tables(Words + 2, Words + Count);
  const auto Libraries = llvm::ExitOnError()(loadModel(Tables, Source));
  ConsumerFactory Factory{*Libraries, Tables.size()};
  return tooling::ClangTool(*Flags, Source)
      .run(tooling::newFrontendActionFactory(&Factory).get());
}
