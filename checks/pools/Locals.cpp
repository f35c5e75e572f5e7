#include "pools/Locals.h"

namespace forkjoin::pools {

void Locals::store(const Path &Address, const Path &Value) {
  Held Added{Address.Length == 0 ? Contents : Address.Steps[0], Value};
  Added.Value.IsWrapped |= Address.Length > 1;
  Object &Target = Objects[{Address.From, Address.Number}];
  if (Target.Parts.size() < limit::FlowPaths && addTo(Target.Parts, Added))
    IsStale |= Target.WasRead;
}

/// The result lasts until the next call.
llvm::ArrayRef<Locals::Held> Locals::partsOf(const Path &Root) const {
  Object &Source = Objects[{Root.From, Root.Number}];
  Source.WasRead = true;
  return Source.Parts;
}

/// The value of an object with members stands for that object.
void Locals::load(const Path &Address, Paths &Found, unsigned Copies) const {
  if (Address.From != Path::Local || Address.IsWrapped)
    return unite(Found,
                 Address.From == Path::Code ? Address : Address.then(Contents));
  for (const auto &[In, Value] : llvm::to_vector<4>(partsOf(Address))) {
    if (Address.Length == 0) {
      unite(Found, In == Contents ? Value : Address);
    } else if (In == Contents || In == Address.Steps[0]) {
      const auto Rest = Address.steps().drop_front(In != Contents);
      if (Rest.empty())
        unite(Found, Value);
      else if (Copies != 0)
        for (const Path &Inner : follow(Value, Rest))
          load(Inner, Found, Copies - 1);
    }
  }
}

Paths Locals::follow(llvm::ArrayRef<Path> Start,
                     llvm::ArrayRef<MemberId> Steps) const {
  constexpr unsigned CopiesInARow = 3;
  Paths Reached(Start);
  for (const MemberId Step : Steps) {
    Paths Next;
    for (const Path &One : Reached)
      if (Step == Contents)
        load(One, Next, CopiesInARow);
      else if (One.From != Path::Code || One.IsWrapped)
        unite(Next, One.then(Step));
    Reached = std::move(Next);
  }
  return Reached;
}

Paths Locals::gather(llvm::ArrayRef<Path> Values, bool WithParts) const {
  Paths Seen(Values), Found;
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    const Path One = Seen[Next];
    if (One.From != Path::Local)
      unite(Found, One);
    if (One.From == Path::Local && One.Length != 0) {
      Paths Inside;
      load(One, Inside, 1);
      for (const Path &Value : Inside)
        addTo(Seen, Value);
    }
    const bool IsGiven = WithParts && One.From == Path::Input && One.Number;
    if (One.From != Path::Local && !IsGiven)
      continue;
    // A pointer to a member, such as a list's link, leads to the whole.
    for (auto [In, Value] : partsOf(One)) {
      Value.IsWrapped |= One.IsWrapped || In != Contents || IsGiven;
      if (WithParts || (In == Contents && One.Length == 0))
        addTo(Seen, Value);
    }
  }
  return Found;
}

Paths Locals::resolve(llvm::ArrayRef<Path> Values) const {
  return gather(Values, /*WithParts=*/false);
}

Paths Locals::carriedBy(llvm::ArrayRef<Path> Values) const {
  return gather(Values, /*WithParts=*/true);
}

} // namespace forkjoin::pools
