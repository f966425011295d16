#include "hosting/background_reader.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

namespace ply::hosting {

namespace {

void read_until_woken(int descriptor, int wake, const BackgroundReader::Receiver& receive) {
  std::array<char, 1 << 16> chunk;
  std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {wake, POLLIN, 0}}};
  while (watched[1].revents == 0) {
    if (::poll(watched.data(), watched.size(), -1) < 0) continue;
    const ssize_t count = ::read(descriptor, chunk.data(), chunk.size());
    if (count == 0 || (count > 0 && !receive({chunk.data(), static_cast<std::size_t>(count)})))
      return;
  }
}

}  // namespace

BackgroundReader::BackgroundReader(int descriptor, Receiver receive)
    : thread_(read_until_woken, descriptor, wake_.read_end.get(), std::move(receive)) {}

}  // namespace ply::hosting
