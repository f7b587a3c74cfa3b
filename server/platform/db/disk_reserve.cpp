#include "server/platform/db/disk_reserve.hpp"

#include <algorithm>

#include "server/platform/db/sqlite_files.hpp"
#include "server/platform/log.hpp"

namespace inarow {

DiskReserve::DiskReserve(const std::filesystem::path& folder, bool may_spend)
    : file_(folder / "inarow.reserve"),
      size_(std::clamp<std::uintmax_t>(std::filesystem::space(folder).capacity / 4, 64 << 10, 8 << 20)),
      may_spend_(may_spend) {}

void DiskReserve::take_if_plenty() const {
    if (is_held() || free_space() < 2 * size_) return;
    std::error_code ignored;
    if (!OpenFile(file_, OpenFile::Mode::Create).allocate(size_)) std::filesystem::remove(file_, ignored);
}

void DiskReserve::spend_if_full() const {
    std::error_code ignored;
    if (may_spend_ && free_space() < size_ && std::filesystem::remove(file_, ignored)) {
        log::warning("the disk is nearly full; new games will get only the space of those that are deleted");
    }
}

std::optional<std::uintmax_t> DiskReserve::room_to_grow() const {
    if (is_held()) return std::nullopt;
    const std::uintmax_t free = free_space();
    return free - std::min(free, size_ * 3 / 4);
}

bool DiskReserve::is_held() const {
    return size_or_zero(file_) >= size_;
}

std::uintmax_t DiskReserve::free_space() const {
    std::error_code unknown;
    return std::filesystem::space(file_.parent_path(), unknown).available;
}

}  // namespace inarow
