#include "clients/console/account.hpp"

#include <system_error>

#include "clients/console/phrases.hpp"
#include "clients/console/saved_login.hpp"
#include "clients/console/session.hpp"

namespace inarow::console {
namespace {

class Account {
public:
    explicit Account(const Options& options)
        : options_(options),
          server_(options.server.value_or(connection::ServerAddress{})),
          terminal_(loop_, Terminal::Editing::Off),
          client_{.servers = {server_}, .ca_file = options.ca_file} {}

    void run() {
        if (options_.account_command == AccountCommand::Login) login();
        if (options_.account_command == AccountCommand::Register) register_guest();
        if (options_.account_command == AccountCommand::Logout) logout();
        if (environment_token()) terminal_.say(phrase::token_overrides);
    }

private:
    void login() {
        const auto handle = ask_handle();
        client_.login = request::Login{
            .handle = handle, .password = ask(phrase::ask_password, Terminal::Echo::Off), .label = "console"};
        Session session(loop_, terminal_, client_);
        session.await_welcome();
        keep_token(session, session.me());
    }

    void register_guest() {
        request::Register wanted;
        try {
            wanted.handle = clean_handle(ask_handle());
        } catch (const codec::Complaint& complaint) {
            throw Exit{usage_status, tr(phrase::bad_handle, complaint.text)};
        }
        wanted.password = ask(phrase::ask_new_password, Terminal::Echo::Off);
        if (terminal_.interactive() && ask(phrase::ask_password_again, Terminal::Echo::Off) != wanted.password) {
            throw Exit{usage_status, tr(phrase::passwords_differ)};
        }
        client_.name = options_.name.value_or(wanted.handle);
        Session session(loop_, terminal_, client_);
        session.await_welcome();
        keep_token(session, session.call<message::Identity>(wanted).player);
    }

    void logout() {
        client_.token = saved_token(server_);
        if (!client_.token) return terminal_.say(phrase::not_signed_in, to_string(server_));
        // The token goes first, so that one can leave a computer clean while the server is away.
        delete_token(server_);
        for (auto& file : ResumeFile::claim_all(server_)) {
            if (file.saved_game().token == client_.token) file.remove();
        }
        client_.shared = true;
        Session session(loop_, terminal_, client_);
        try {
            session.await_welcome();
            for (const auto& token : session.call<message::Tokens>(request::Tokens{}).tokens) {
                if (token.current) session.call<message::Ok>(request::Revoke{token.token_id});
            }
        } catch (const Exit& exit) {
            if (!session.events().token_unknown()) throw Exit{exit.status, not_revoked(exit.message)};
        } catch (const Refusal& refusal) {
            throw Exit{refusal.status, not_revoked(refusal.message)};
        }
        terminal_.say(phrase::signed_out, to_string(server_));
    }

    static std::string not_revoked(const std::string& cause) {
        return tr(phrase::token_not_revoked) + (cause.empty() ? "" : "\n") + cause;
    }

    void keep_token(Session& session, const message::Person& me) {
        try {
            save_token(server_, session.events().welcome().token);
        } catch (const std::system_error& error) {
            throw Exit{failure_status, tr(phrase::cannot_keep_token, name_of(me), printable(error.what()))};
        }
        terminal_.say(phrase::signed_in, name_of(me), to_string(server_));
        session.end(0);
    }

    std::string ask_handle() {
        return options_.handle ? *options_.handle : typed_handle(ask(phrase::ask_handle, Terminal::Echo::On));
    }

    std::string ask(const Phrase& question, Terminal::Echo echo) {
        constexpr std::string_view byte_order_mark = "\ufeff";
        const auto line = terminal_.ask(tr(question), echo);
        if (!line) throw Exit{usage_status, tr(phrase::no_answer)};
        return line->substr(line->starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    }

    const Options& options_;
    connection::ServerAddress server_;
    connection::EventLoop loop_;
    Terminal terminal_;
    connection::ClientOptions client_;
};

}  // namespace

void run_account_command(const Options& options) {
    try {
        Account(options).run();
    } catch (const Refusal& refusal) {
        throw Exit{refusal.status, refusal.message};
    }
}

}  // namespace inarow::console
