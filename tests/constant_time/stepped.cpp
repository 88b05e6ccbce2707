// Runs each AVX-512 and VPCLMULQDQ kernel an instruction at a time, on several secrets. The instruction
// pointer, the flags and every general register must be the same each time, so that no branch or address can
// differ. disassembly.py rules out the instructions that take an address or a load's mask from a vector.
#include <ucontext.h>

#include <csignal>
#include <functional>
#include <iostream>
#include <random>
#include <set>

#include "backend/avx512/kernel_table.hpp"
#include "constant_time/planted_kernels.hpp"
#include "parcurve/backend/dispatch.hpp"
#include "parcurve/curve.hpp"
#include "parcurve/curve/parameters.hpp"

using namespace parcurve;
using namespace parcurve::detail;

namespace {

volatile Word trace = 0;

void on_step(int /*signal*/, siginfo_t* /*info*/, void* context) {
  const auto& registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  for (int i = 0; i <= REG_EFL; ++i)
    trace = (std::rotl(Word{trace}, 23) ^ Word(registers[i])) * 0x9e3779b97f4a7c15;
}

/// Calls function(argument) with the trap flag set, and with every other general register zero.
[[gnu::naked]] void step_through(const void* /*argument*/, void (* /*function*/)(const void*)) {
  asm(".irp r,rbx,rbp,r12,r13,r14,r15\n push %\\r\n .endr\n"
      ".irp r,rax,rcx,rdx,r8,r9,r10,r11,rbx,rbp,r12,r13,r14,r15\n xor %\\r, %\\r\n .endr\n"
      "push %rax\n pushf\n orq $0x100, (%rsp)\n popf\n"
      "call *%rsi\n"
      "pushf\n andq $~0x100, (%rsp)\n popf\n pop %rax\n"
      ".irp r,r15,r14,r13,r12,rbp,rbx\n pop %\\r\n .endr\n ret");
}

struct Secrets {
  std::array<IfmaModulus::Limbs, 8> numbers;
  std::array<std::uint8_t, 8> digits;
  std::array<Choice<8>, 2> swaps;

  Octet* at(std::size_t i) { return numbers[i].data(); }
  Word* words(std::size_t i) { return at(i)->lane.data(); }
};

bool is_constant_time(Secrets& secrets, const std::function<void()>& kernel) {
  // The first call may go through the dynamic linker.
  kernel();
  std::mt19937_64 random(1);
  std::set<Word> traces;
  for (const int fill : {0, 1, 2}) {
    const auto next = [&] { return fill == 2 ? random() : Word{0} - fill; };
    for (auto& number : secrets.numbers) {
      for (Octet& octet : number) std::ranges::generate(octet.lane, next);
    }
    for (auto& digit : secrets.digits) digit = next() % 48;
    for (auto& swap : secrets.swaps) swap = Choice<8>::from_lanes([&](auto /*lane*/) { return next() & 1; });
    trace = 0;
    step_through(&kernel, [](const void* call) { (*static_cast<const std::function<void()>*>(call))(); });
    traces.insert(Word{trace});
  }
  return traces.size() == 1;
}

bool ifma_is_constant_time(Secrets& s, const mpz_class& p) {
  const IfmaModulus m(p);
  const IfmaKernels k = native_ifma_kernels(m.shape);
  const Operands<Octet> plain{s.at(1), s.at(2), nullptr, {}};
  const Operands<Octet> fused{s.at(1), s.at(2), s.at(3), {s.at(4), s.at(5)}};
  using Lanes = std::vector<IfmaSum::Factors>;
  const IfmaSum copy(Lanes{IfmaSum::Factors{{{0, 3}, 1}}}, m);
  const IfmaSum difference(Lanes{IfmaSum::Factors{{{0, 1}, 3}, {{1, 2}, -8}}}, m);
  const std::array<const Octet*, 2> sources{s.at(1), s.at(2)};
  return is_constant_time(s, [&] {
    for (const IfmaSum* sum : {&copy, &difference}) k.combine(s.at(0), *sum, sources.data(), m);
    for (auto* product : {k.multiply, k.square, k.scale}) {
      product(s.at(0), plain, m);
      product(s.at(0), fused, m);
    }
    for (auto* linear : {k.add, k.subtract}) linear(s.at(0), s.at(1), s.at(2), m);
    for (auto* unary : {k.half, k.least}) unary(s.at(0), s.at(1), m);
    k.multiply_difference(s.at(0), fused, m);
    k.blend(s.at(0), s.at(1), ChoiceMasks::of(s.swaps[0]));
    for (const bool is_signed : {false, true}) {
      for (auto* scan : {k.scan, k.pick}) scan(s.at(0), s.at(1), 3, s.digits.data(), is_signed, m);
    }
    if (k.ladder != nullptr) k.ladder({s.at(0), {s.at(1), s.at(2), s.at(3), s.at(4)}, 121665}, s.swaps, m);
    if (k.square_pair != nullptr) k.square_pair(s.at(1), s.at(2), 2, m);
    std::array<Word*, 8> places{};
    for (std::size_t lane = 0; lane < 8; ++lane) places[lane] = s.words(1) + lane * m.shape.limbs;
    for (auto* into_lanes : {k.from_words, k.gather})
      into_lanes(s.at(0), places.data(), divide_up(bit_length(p), 64));
    for (auto* out_of_lanes : {k.to_words, k.scatter})
      out_of_lanes(places.data(), s.at(2), divide_up(bit_length(p), 64));
  });
}

bool carryless_is_constant_time(Secrets& s, const mpz_class& polynomial, Backend backend) {
  const ClmulModulus m(polynomial);
  const ClmulKernels k = compiled_carryless_kernels(m, 8, backend);
  const Operands<Word> fused{s.words(1), s.words(2), s.words(3), {s.words(4), s.words(5)}};
  return is_constant_time(s, [&] {
    for (auto* product : {k.multiply, k.square}) product(s.words(0), fused, 8, m);
    k.add(s.words(0), s.words(1), s.words(2), m.words, 8);
    k.blend(s.words(0), s.words(1), s.words(2), m.words, 8);
    k.scan(s.words(0), s.words(1), 8 * m.words, s.words(7), 3, m.words, 8);
  });
}

}  // namespace

int main() try {
#ifndef __OPTIMIZE__
  // Without optimisation, copies of secrets pass through the general registers.
  return 77;
#endif
  if (!is_available(Backend::avx512)) return 77;
  struct sigaction action{};
  action.sa_sigaction = on_step;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGTRAP, &action, nullptr);

  Secrets s{};
  for (auto* leak : {test::planted::branch, test::planted::scalar_address}) {
    if (is_constant_time(s, [&] { leak(s.at(0), s.at(7)); }))
      throw std::logic_error("a planted leak went unseen");
  }
  for (std::size_t limbs = 1; limbs <= max_ifma_limbs; ++limbs) {
    if (!ifma_is_constant_time(s, power_of_two(ifma_bits * limbs - 4) / 3 | 1))
      throw std::logic_error("a leak in the dense kernels of " + std::to_string(limbs) + " limbs");
  }
  std::set<mpz_class> seen;
  for (const std::string& name : Curve::names()) {
    const CurveParameters curve = Curve::named(name).parameters();
    if (curve.field_bits() > 576 || name.starts_with("brainpool") || !seen.insert(curve.modulus).second)
      continue;
    if (curve.is_binary() ? !carryless_is_constant_time(s, curve.modulus, Backend::avx2) ||
                                !carryless_is_constant_time(s, curve.modulus, Backend::avx512)
                          : !ifma_is_constant_time(s, curve.modulus))
      throw std::logic_error("a leak in the kernels of " + name);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
