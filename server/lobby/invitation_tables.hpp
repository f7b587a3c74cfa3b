// The stored invitations. One that is damaged is logged, and then counts as missing.
#pragma once

#include <vector>

#include "server/lobby/invitation.hpp"
#include "server/platform/db/schema.hpp"
#include "server/platform/db/store.hpp"

namespace inarow::lobby {

Tables invitation_tables();

/// Gives false if its code is taken.
bool add_invitation(Transaction& transaction, const Invitation& invitation);
/// Stores an invitation that is no longer open, takes it out of the lobby, and ends the waits for it.
void store_closed(Transaction& transaction, const Invitation& invitation);
std::optional<Invitation> read_invitation(Sql& sql, std::string_view room);
NamedInvitation with_names(Sql& sql, const Invitation& invitation);

/// The player's own open invitations, and then the newest 50 that are addressed to them.
std::vector<Invitation> open_invitations(Transaction& transaction, PlayerId player);

// Both take a portion of the invitations that are due, and give true if there are more.
bool expire_invitations(Transaction& transaction, const std::function<void(const Invitation&)>& expire);
bool prune_invitations(Transaction& transaction, const PruningRound& round);

// A public invitation is in the lobby while its maker is online.

void list_invitation(Transaction& transaction, const Invitation& invitation, const std::string& address);
void unlist_invitations(Transaction& transaction, PlayerId maker);
bool has_listed_invitation(Transaction& transaction, PlayerId maker);
/// The newest come first, but an address's further invitations come after everybody's first.
std::vector<message::Invitation> listed_invitations(Transaction& transaction);

}  // namespace inarow::lobby
