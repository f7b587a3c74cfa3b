// Stands in for libFuzzer: gives a target each file of one folder.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <vector>

#include "tests/fuzz/target.hpp"

int main(int argc, char** argv) {
    inarow::fuzz::require(argc == 2 && !std::filesystem::is_empty(argv[1]), "the argument is a folder of inputs");
    for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
        std::cerr << entry.path() << '\n';
        std::ifstream file(entry.path(), std::ios::binary);
        const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
        LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    }
}
