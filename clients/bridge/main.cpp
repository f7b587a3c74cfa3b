#include <csignal>
#include <cstdlib>

#include "clients/bridge/bridge.hpp"
#include "clients/bridge/checks.hpp"
#include "clients/bridge/log.hpp"
#include "clients/match/errors.hpp"
#include "clients/match/supervisor.hpp"

int main(int argc, char** argv) {
    using namespace inarow;
    try {
        if (argc > 4 && argv[1] == match::supervisor_flag) return match::supervise(argv + 2);
        auto options = bridge::parse_options(argc, argv);
        if (!options) return EXIT_SUCCESS;
        std::signal(SIGPIPE, SIG_IGN);
        std::signal(SIGCHLD, SIG_DFL);  // If it came to us ignored, no supervisor could learn an exit status.
        bridge::check_start(*options);
        return bridge::run_bridge(*options);
    } catch (const std::exception& error) {
        bridge::warn(error.what());
        return dynamic_cast<const match::UsageError*>(&error) != nullptr ? 2 : EXIT_FAILURE;
    }
}
