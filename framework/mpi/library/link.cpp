#include "mpi/link.hpp"

#include <mpi.h>

namespace ply {

namespace {

class JoinedLink final : public MpiLink {
 public:
  JoinedLink() {
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &rank_on_machine);
    MPI_Comm_free(&machine);
  }
  JoinedLink(const JoinedLink&) = delete;
  JoinedLink& operator=(const JoinedLink&) = delete;
  ~JoinedLink() override { MPI_Finalize(); }

  void send(int to, int kind, const std::string& bytes) override {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, kind, MPI_COMM_WORLD,
              &request);
    int sent = 0;
    for (const Backoff backoff; MPI_Test(&request, &sent, MPI_STATUS_IGNORE), sent == 0;)
      backoff.sleep();
  }

  std::optional<Message> try_receive() override {
    int found = 0;
    MPI_Status status;
    // A probe that finds nothing drives the library on, so a second may find what has just come.
    for (int attempt = 0; attempt < 2 && found == 0; ++attempt)
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
    if (found == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{status.MPI_SOURCE, status.MPI_TAG, std::string(size, '\0')};
    MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.rank, message.kind, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

  void abort() override { MPI_Abort(MPI_COMM_WORLD, 1); }
};

}  // namespace

}  // namespace ply

ply::MpiLink* plyboard_join_mpi() { return new ply::JoinedLink; }
