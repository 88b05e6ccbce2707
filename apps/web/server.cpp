// HTTP: who may ask, how much, and which call answers.
#include "web/server.hpp"

#include <httplib.h>

#include <charconv>
#include <cstring>
#include <optional>

#include "web/calls.hpp"
#include "web/page_files.hpp"

namespace parcurve::web {
namespace {

using Handled = httplib::Server::HandlerResponse;

constexpr const char* loopback = "127.0.0.1";
constexpr const char* message_type = "application/octet-stream";
/// There are more threads than calls may take, so the page itself is served while those run.
constexpr std::size_t max_calls = 4;
constexpr std::size_t threads = 24;

constexpr const char* policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    "media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types pictures";

struct Refusal {
  int status;
  std::string cause;
};

void refuse(httplib::Response& response, const Refusal& refusal) {
  response.status = refusal.status;
  response.set_content(Message{{{"error", refusal.cause}}}.body(), "text/plain; charset=utf-8");
}

bool is_own_host(const std::string& host, int port) {
  return std::ranges::any_of(std::array<std::string, 2>{loopback, "localhost"}, [&](const std::string& name) {
    return host == name + ':' + std::to_string(port) || (port == 80 && host == name);
  });
}

/// From the headers alone, before any body is read.
std::optional<Refusal> check(const httplib::Request& request, int port) {
  // Another site can reach this port through the browser: by its own name (Host), or from its page (Origin).
  const std::string host = request.get_header_value("Host");
  if (request.get_header_value_count("Host") != 1 || !is_own_host(host, port))
    return Refusal{403, "this server answers only at http://127.0.0.1:" + std::to_string(port) + "/"};
  for (std::size_t i = 0; i < request.get_header_value_count("Origin"); ++i) {
    if (request.headers.find("Origin")->second != "http://" + host || i > 0)
      return Refusal{403, "this server answers only its own page"};
  }
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"))
    return Refusal{415, "a request is sent whole and uncompressed, with its Content-Length"};
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return Refusal{405, "the method is GET, HEAD or POST"};
  if (request.get_header_value("Content-Type") != message_type)
    return Refusal{415, std::string("a call has the type ") + message_type};
  const std::string length = request.get_header_value("Content-Length");
  std::size_t size = 0;
  if (std::from_chars(length.data(), length.data() + length.size(), size).ec != std::errc())
    return Refusal{411, "a call needs its Content-Length"};
  if (size > max_body_bytes) return Refusal{413, "the request is larger than the limit of 48 MiB"};
  return std::nullopt;
}

const char* type_of(std::string_view name) {
  return name.ends_with(".js")    ? "text/javascript; charset=utf-8"
         : name.ends_with(".css") ? "text/css; charset=utf-8"
         : name.ends_with(".svg") ? "image/svg+xml"
                                  : "text/html; charset=utf-8";
}

void send_file(const httplib::Request& request, httplib::Response& response) {
  const std::string wanted = request.path == "/" ? "index.html" : request.path.substr(1);
  for (const auto& [name, text] : page_files()) {
    if (name == wanted) return response.set_content(text.data(), text.size(), type_of(name));
  }
  refuse(response, {404, "there is no such page"});
}

class Caller {
 public:
  void answer(Call call, const httplib::Request& request, httplib::Response& response) {
    const auto leave = [](std::atomic<std::size_t>* count) { --*count; };
    const std::unique_ptr<std::atomic<std::size_t>, decltype(leave)> place(&running_, leave);
    if (++running_ > max_calls)
      return refuse(response,
                    {429, "the server is busy with its limit of four calls; try again in a moment"});
    // Two timings at once would spoil each other. The page does the waiting, so a cancelled one never starts.
    std::unique_lock alone(timing_, std::defer_lock);
    if (call == time_method && !alone.try_lock()) return refuse(response, {409, "another timing is running"});
    try {
      response.set_content(call(Message::parse(request.body)).body(), message_type);
    } catch (const std::invalid_argument& fault) {
      refuse(response, {400, fault.what()});
    } catch (const std::exception& fault) {
      refuse(response, {500, fault.what()});
    }
  }

 private:
  std::atomic<std::size_t> running_ = 0;
  std::mutex timing_;
};

}  // namespace

void serve(std::uint16_t port, const std::function<void(int port)>& listening) {
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  // The default adds SO_REUSEPORT, with which a second server would silently share the port.
  server.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  // A refused request's body is left unread. On a kept connection it would be read as the next request, with
  // whatever Host and Origin it liked.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.set_default_headers({{"Content-Security-Policy", policy},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"Cache-Control", "no-store"}});

  const int bound = port == 0                             ? server.bind_to_any_port(loopback)
                    : server.bind_to_port(loopback, port) ? port
                                                          : -1;
  if (bound < 0) {
    throw std::runtime_error("cannot listen on port " + std::to_string(port) + ": " + std::strerror(errno) +
                             "; --port 0 takes a free one");
  }
  server.set_pre_routing_handler([bound](const httplib::Request& request, httplib::Response& response) {
    const auto refusal = check(request, bound);
    if (refusal) refuse(response, *refusal);
    return refusal ? Handled::Handled : Handled::Unhandled;
  });
  server.Get("/.{0,64}", send_file);
  Caller caller;
  for (const auto& entry : calls) {
    server.Post("/api/" + std::string(entry.first),
                [&caller, call = entry.second](const httplib::Request& request, httplib::Response& response) {
                  caller.answer(call, request, response);
                });
  }
  listening(bound);
  if (!server.listen_after_bind()) throw std::runtime_error("the server can accept no more connections");
}

}  // namespace parcurve::web
