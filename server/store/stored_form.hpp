// Format 1 of everything stored as bytes. Decoding throws Damaged.
//
// A number is a base-128 varint, low digits first; text and lists follow their length; an optional follows
// a flag; a variant follows its index; a struct is its fields in order.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/session/lobby.hpp"
#include "server/store/notices.hpp"

namespace inarow::stored {

std::string encode(const StampedEvent& event);
std::string encode(const Wait& wait);
std::string encode(const Mail& mail);

StampedEvent decode_event(std::string_view bytes);
Wait decode_wait(std::string_view bytes);
Mail decode_mail(std::string_view bytes);

void put_number(std::string& out, std::uint64_t number);
void put_bytes(std::string& out, std::string_view bytes);

// These two remove what they read from the front of `in`.
std::uint64_t take_number(std::string_view& in);
std::string_view take_bytes(std::string_view& in);

}  // namespace inarow::stored
