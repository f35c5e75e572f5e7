#include "facts/Serialize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace forkjoin::encoding {

// Saved bytes are a checksum of the rest, the plain size, and a zstd frame.
constexpr size_t SizeAt = 8, FrameAt = 16;

static uint64_t checksumOf(StringRef Saved) {
  return xxh3_64bits(Saved.drop_front(SizeAt));
}

void Writer::writeNumber(uint64_t Value) {
  uint8_t Digits[10];
  Bytes.append(Digits, Digits + encodeULEB128(Value, Digits));
}

void Writer::operator()(const std::string &Text) {
  writeNumber(Text.size());
  Bytes += Text;
}

std::string Writer::finish() const {
  SmallVector<uint8_t, 0> Frame;
  compression::zstd::compress(arrayRefFromStringRef(Bytes), Frame,
                              compression::zstd::BestSpeedCompression);
  std::string Saved(FrameAt, '\0');
  Saved += toStringRef(Frame);
  support::endian::write64le(&Saved[SizeAt], Bytes.size());
  support::endian::write64le(Saved.data(), checksumOf(Saved));
  return Saved;
}

Reader::Reader(StringRef Saved) {
  Damaged = Saved.size() < FrameAt ||
            support::endian::read64le(Saved.data()) != checksumOf(Saved);
  if (Damaged)
    return;
  size_t Size = support::endian::read64le(Saved.data() + SizeAt);
  Bytes.resize(Size);
  Damaged = errorToBool(compression::zstd::decompress(
      arrayRefFromStringRef(Saved.drop_front(FrameAt)),
      reinterpret_cast<uint8_t *>(Bytes.data()), Size));
}

uint64_t Reader::readNumber() {
  if (Damaged)
    return 0;
  const ArrayRef<uint8_t> Rest = arrayRefFromStringRef(Bytes).drop_front(Next);
  unsigned Length = 0;
  const char *Cause = nullptr;
  const uint64_t Value =
      decodeULEB128(Rest.begin(), &Length, Rest.end(), &Cause);
  Next += Length;
  Damaged = Cause != nullptr;
  return Value;
}

size_t Reader::readSize() {
  const uint64_t Size = readNumber();
  // Every item takes at least a byte.
  Damaged |= Size > Bytes.size() - Next;
  return Damaged ? 0 : Size;
}

void Reader::operator()(std::string &Text) {
  const size_t Size = readSize();
  Text.assign(Bytes, Next, Size);
  Next += Size;
}

} // namespace forkjoin::encoding
