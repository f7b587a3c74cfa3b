#include "embedded/schema_files.hpp"
#include "protocol/codec.hpp"

namespace inarow {

std::string_view json_schema() {
    return embedded::schema_files.front().second;
}

}  // namespace inarow
