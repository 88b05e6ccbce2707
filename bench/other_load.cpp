#include "other_load.hpp"

#include <sys/times.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <thread>

namespace parcurve::bench {

double OtherLoad::cores() {
  constexpr std::chrono::milliseconds span(250);
  if (cores_ < 0) std::this_thread::sleep_until(since_ + span);
  const auto now = Clock::now();
  if (now < since_ + span) return cores_;
  const double seconds = others_seconds();
  cores_ = std::max(0.0, (seconds - seconds_) / std::chrono::duration<double>(now - since_).count());
  since_ = now;
  seconds_ = seconds;
  return cores_;
}

double OtherLoad::others_seconds() {
  std::ifstream stat("/proc/stat");
  std::string label;
  std::array<double, 8> ticks{};
  stat >> label;
  for (double& count : ticks) stat >> count;
  const auto [user, nice, system, idle, waiting, interrupts, soft_interrupts, stolen] = ticks;
  tms own{};
  times(&own);
  const auto ours = static_cast<double>(own.tms_utime + own.tms_stime + own.tms_cutime + own.tms_cstime);
  return (user + nice + system + interrupts + soft_interrupts + stolen - ours) /
         static_cast<double>(sysconf(_SC_CLK_TCK));
}

}  // namespace parcurve::bench
