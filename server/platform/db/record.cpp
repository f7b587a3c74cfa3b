#include "server/platform/db/record.hpp"

#include <array>

#include <boost/crc.hpp>
#include <boost/endian/buffers.hpp>

#include "server/platform/db/failures.hpp"

namespace inarow::stored {
namespace {

constexpr std::size_t checksum_size = 4;

std::string checksum_of(std::string_view bytes, Key key) {
    using boost::endian::little_uint64_buf_t;
    const std::array key_bytes{little_uint64_buf_t(key.id), little_uint64_buf_t(key.position)};
    boost::crc_32_type crc;
    crc.process_bytes(key_bytes.data(), sizeof key_bytes);
    crc.process_bytes(bytes.data(), bytes.size());
    const boost::endian::little_uint32_buf_t sum(crc.checksum());
    return {sum.data(), sum.data() + checksum_size};
}

}  // namespace

void throw_unreadable() {
    throw Damaged("a stored record cannot be read");
}

void put_number(std::string& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
    out += static_cast<char>(number);
}

void put_bytes(std::string& out, std::string_view bytes) {
    put_number(out, bytes.size());
    out += bytes;
}

std::uint64_t take_number(std::string_view& in) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !in.empty(); shift += 7) {
        const auto digit = static_cast<unsigned char>(in.front());
        in.remove_prefix(1);
        number |= std::uint64_t{digit & 0x7FU} << shift;
        if (digit < 0x80) return number;
    }
    throw_unreadable();
}

std::string_view take_bytes(std::string_view& in) {
    const std::uint64_t size = take_number(in);
    if (size > in.size()) throw_unreadable();
    const std::string_view bytes = in.substr(0, size);
    in.remove_prefix(size);
    return bytes;
}

void add_checksum(std::string& bytes, Key key) {
    bytes += checksum_of(bytes, key);
}

std::string_view verify_checksum(std::string_view bytes, Key key) {
    if (bytes.size() < checksum_size) throw_unreadable();
    const std::string_view content = bytes.substr(0, bytes.size() - checksum_size);
    if (!bytes.ends_with(checksum_of(content, key))) throw Damaged("a stored record fails its checksum");
    return content;
}

detail::Field detail::take_field(std::string_view& in) {
    const std::uint64_t head = take_number(in);
    if (head % 2 == 0) return {.tag = head / 2, .number = take_number(in)};
    return {.tag = head / 2, .bytes = take_bytes(in)};
}

void detail::fill_in_length(std::string& out, std::size_t start) {
    const std::size_t size = out.size() - start;
    if (size < 0x80) {
        out[start - 1] = static_cast<char>(size);
        return;
    }
    std::string length;
    put_number(length, size);
    out.replace(start - 1, 1, length);
}

}  // namespace inarow::stored
