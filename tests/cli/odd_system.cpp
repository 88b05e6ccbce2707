// Preloaded into a command, it stands in for systems that the tests cannot make. ODD_SYSTEM lists which.
#include <dlfcn.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

bool is_on(const char* oddity) {
  const char* list = std::getenv("ODD_SYSTEM");
  return list != nullptr && std::strstr(list, oddity) != nullptr;
}

int failing(int error) {
  errno = error;
  return -1;
}

template <class... Arguments>
int pass_on(const char* name, Arguments... arguments) {
  if (is_on("trace")) std::fprintf(stderr, "[%s]", name);
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace

// The C library's own declarations would fix the parameters' names, so these get its symbols by label.
int odd_link(const char* from, const char* to) asm("link");
int odd_linkat(int from_dir, const char* from, int to_dir, const char* to, int flags) asm("linkat");
int odd_rename(const char* from, const char* to) asm("rename");
int odd_renameat2(int from_dir, const char* from, int to_dir, const char* to,
                  unsigned flags) asm("renameat2");
int odd_fsync(int descriptor) asm("fsync");
int odd_fchmod(int descriptor, unsigned mode) asm("fchmod");
int odd_mpi_send(const void* bytes, int size, void* type, int rank, int tag, void* ranks) asm("MPI_Send");
int odd_accept(int socket, void* address, void* size) asm("accept");

int odd_link(const char* from, const char* to) {
  return is_on("no-links") ? failing(EPERM) : pass_on("link", from, to);
}

int odd_linkat(int from_dir, const char* from, int to_dir, const char* to, int flags) {
  return is_on("no-links") ? failing(EPERM) : pass_on("linkat", from_dir, from, to_dir, to, flags);
}

int odd_rename(const char* from, const char* to) { return pass_on("rename", from, to); }

int odd_renameat2(int from_dir, const char* from, int to_dir, const char* to, unsigned flags) {
  return is_on("plain-rename") ? failing(EINVAL) : pass_on("renameat2", from_dir, from, to_dir, to, flags);
}

int odd_fsync(int descriptor) { return is_on("failing-disk") ? failing(EIO) : pass_on("fsync", descriptor); }

/// As on FAT, every file is open to all.
int odd_fchmod(int descriptor, unsigned mode) {
  return reinterpret_cast<int (*)(int, unsigned)>(dlsym(RTLD_NEXT, "fchmod"))(
      descriptor, is_on("no-modes") ? 0777 : mode);
}

/// What a rank sends is also added to the file "wire".
int odd_mpi_send(const void* bytes, int size, void* type, int rank, int tag, void* ranks) {
  if (std::FILE* wire = is_on("tap") && size > 0 ? std::fopen("wire", "ab") : nullptr) {
    std::fwrite(bytes, 1, static_cast<std::size_t>(size), wire);
    std::fclose(wire);
  }
  return pass_on("MPI_Send", bytes, size, type, rank, tag, ranks);
}

/// Each time that nobody is waiting, a connection turns out to have been aborted.
int odd_accept(int socket, void* address, void* size) {
  const int accepted = pass_on("accept", socket, address, size);
  return accepted < 0 && is_on("aborted") ? failing(ECONNABORTED) : accepted;
}
