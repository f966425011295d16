#include "engine/session.hpp"

#include <istream>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "engine/gtp_session.hpp"
#include "engine/usi_session.hpp"
#include "engine/xboard_session.hpp"

namespace ply::engine {

namespace {

/// Reads a line, but keeps at most one byte more than a command may have. False at the end.
bool read_line(std::streambuf& in, std::string& line) {
  line.clear();
  for (int c = in.sbumpc(); c != '\n'; c = in.sbumpc()) {
    if (c == std::streambuf::traits_type::eof()) return !line.empty();
    if (line.size() <= HostLine::longest) line += static_cast<char>(c);
  }
  return true;
}

/// Hands each line to the session of the host's protocol, once a line has shown which that is.
class Dispatcher {
 public:
  explicit Dispatcher(Core& core)
      : core_(core),
        without_greeting_(core.game().info().engines.protocol == Protocol::usi ? Protocol::usi
                                                                               : Protocol::uci),
        protocol_(protocol::Dialect::find(*core.game().game, Protocol::gtp) ? Protocol::gtp
                                                                            : without_greeting_) {}

  bool obey(const HostLine& line) {
    // Some hosts find out what an engine is by trying `xboard` and then `uci`.
    const std::string_view text = trim(line.text.substr(0, line.text.find('#')));
    if (protocol_ == Protocol::xboard && (text == "uci" || text == "ugi")) session_.reset();
    if (session_) return session_->obey(line);
    if (text.empty()) return true;

    protocol_ = protocol_of(words(text));
    try {
      session_ = open(protocol::Dialect::of(*core_.game().game, protocol_));
    } catch (const InputError& lack) {
      refuse(line, lack);
      return text != "quit";
    }
    return session_->obey(line);
  }

  void finish() {
    if (session_) session_->finish();
  }

 private:
  // GTP has no greeting, and a script for UCI or UGI needs none.
  Protocol protocol_of(protocol::Words line) const {
    if (line.front() == "xboard" || line.front() == "protover") return Protocol::xboard;
    if (line.front() == "usi") return Protocol::usi;
    if (line.front() == "uci" || line.front() == "ugi") return Protocol::uci;
    if (line.front() == "quit") return protocol_;
    if (parse_integer(line.front()) || GtpSession::is_command(line.front()))
      return protocol_ == Protocol::xboard ? protocol_ : Protocol::gtp;
    return std::ranges::any_of(line, UciSession::is_command) ? without_greeting_ : protocol_;
  }

  std::unique_ptr<Session> open(const protocol::Dialect& dialect) {
    core_.wire().set_remarks({});
    if (protocol_ == Protocol::xboard) return std::make_unique<XboardSession>(core_, dialect);
    if (protocol_ == Protocol::gtp) return std::make_unique<GtpSession>(core_, dialect);
    if (protocol_ == Protocol::usi) return std::make_unique<UsiSession>(core_, dialect);
    return std::make_unique<UciSession>(core_, dialect);
  }

  // In the form that the host shows to its user. It may go on to try another protocol.
  void refuse(const HostLine& line, const InputError& lack) {
    const std::string_view command = words(line.text).front();
    if (protocol_ == Protocol::gtp) {
      core_.wire().send(GtpSession::refusal(line.text, lack.what()));
    } else if (command == "xboard") {
      core_.wire().send(fmt::format("tellusererror {}", lack.what()));
    } else if (command == "usi") {
      core_.wire().report(lack);
    }
  }

  Core& core_;
  Protocol without_greeting_;
  Protocol protocol_;  // of the session; until there is one, the best guess
  std::unique_ptr<Session> session_;
};

}  // namespace

void HostLine::require_whole() const {
  if (cut_short) throw InputError(fmt::format("the line is longer than {} MiB", longest >> 20));
}

void serve(Core& core, std::istream& in) {
  Dispatcher dispatcher(core);
  for (std::string line; read_line(*in.rdbuf(), line);) {
    const std::size_t start = line.starts_with("\xef\xbb\xbf") ? 3 : 0;
    if (!dispatcher.obey({std::string_view(line).substr(start), line.size() > HostLine::longest}))
      return;
  }
  dispatcher.finish();
}

}  // namespace ply::engine
