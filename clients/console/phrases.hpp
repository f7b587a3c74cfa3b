// This is all that the console says, in English and Simplified Chinese. The arrays follow their enums.
#pragma once

#include <array>

#include "clients/console/language.hpp"

namespace inarow::console::phrase {

// Terms
inline constexpr auto variants = std::to_array<Phrase>({{"tic-tac-toe", "井字棋"},
                                                        {"gomoku", "五子棋"},
                                                        {"freestyle", "无禁手五子棋"},
                                                        {"standard", "标准五子棋"},
                                                        {"renju", "连珠"},
                                                        {"caro", "越南五子棋"}});
inline constexpr auto levels = std::to_array<Phrase>(
    {{"random", "随机"}, {"easy", "简单"}, {"medium", "中等"}, {"hard", "困难"}, {"max", "最强"}});
inline constexpr auto fouls =
    std::to_array<Phrase>({{"overline", "长连"}, {"double four", "四四"}, {"double three", "三三"}});
inline constexpr Phrase computer{"the computer ({})", "电脑（{}）"};
inline constexpr Phrase you{"you", "你"};
inline constexpr Phrase rules{"{} {}x{}, {} in a row", "{} {}x{}，{} 子连线获胜"};
inline constexpr Phrase exact_rules{"{} {}x{}, exactly {} in a row", "{} {}x{}，恰好 {} 子连线获胜"};
inline constexpr Phrase timed{"{}, clock {}", "{}，用时 {}"};
inline constexpr Phrase rated{"{}, rated", "{}，计等级分"};
inline constexpr Phrase with_opening{"{}, from a set opening", "{}，指定开局"};
inline constexpr auto opening_rules =
    std::to_array<Phrase>({{"free", "自由"}, {"Swap2", "Swap2"}, {"Taraguchi-10", "塔拉山口-10"}});
inline constexpr Phrase with_opening_rule{"{}, {} opening", "{}，{} 开局"};
inline constexpr Phrase guest{"{} (guest)", "{}（游客）"};

// Connecting
inline constexpr Phrase cannot_connect{"Cannot connect to {}: {}.", "无法连接到 {}：{}。"};
inline constexpr Phrase start_a_server{
    "Start a server with `./run server` or `inarow-server`, or name another with --server.",
    "请用 `./run server` 或 `inarow-server` 启动服务器，或用 --server 指定其他服务器。"};
inline constexpr Phrase private_ca{"If the server uses a private CA, name its certificate with --ca-file.",
                                   "如果服务器使用私有 CA，请用 --ca-file 指定其证书。"};
inline constexpr Phrase reconnecting{"Connection lost; reconnecting...", "连接中断，正在重新连接……"};
inline constexpr Phrase reconnected{"  ...reconnected.", "  ……已重新连接。"};
inline constexpr Phrase busy{"The server is busy; trying again. ({})", "服务器繁忙，正在重试。（{}）"};
inline constexpr Phrase replaced{"Another connection has taken over as this player.", "另一个连接已接管这位玩家。"};
inline constexpr Phrase forgotten{"The server no longer knows this player or their game.",
                                  "服务器上已没有这位玩家及其对局。"};
inline constexpr Phrase refused{"The server refused: {}", "服务器拒绝了请求：{}"};
inline constexpr Phrase unexpected_reply{"The server gave a reply that makes no sense here.", "服务器的回复无法理解。"};
inline constexpr Phrase resume_hint{"Your game is still on. Return to it with: {}", "对局仍在进行。回到对局请运行：{}"};
inline constexpr Phrase invitation_hint{"Your invitation stays open. Return to it with: {}",
                                        "邀请仍然有效。继续等待请运行：{}"};
inline constexpr Phrase unfinished_hint{"You have an unfinished game. Return to it with: {}",
                                        "你有未完成的对局。回到对局请运行：{}"};
inline constexpr Phrase cannot_save{"This game cannot be resumed if the console closes: {}",
                                    "控制台关闭后将无法恢复本局：{}"};
inline constexpr Phrase nothing_to_resume{"There is no game to resume.", "没有可以恢复的对局。"};
inline constexpr Phrase nothing_to_resume_at{"There is no game to resume on {}.", "{} 上没有可以恢复的对局。"};
inline constexpr Phrase could_not_resign{"The server could not be told that you resign.", "未能通知服务器你已认输。"};

// Accounts
inline constexpr Phrase ask_handle{"Handle: ", "用户名："};
inline constexpr Phrase ask_password{"Password: ", "密码："};
inline constexpr Phrase ask_new_password{"Password (8 characters or more): ", "密码（至少 8 个字符）："};
inline constexpr Phrase ask_password_again{"Password again: ", "再次输入密码："};
inline constexpr Phrase no_answer{"inarow: the input ended before the handle and the password were given.",
                                  "inarow：尚未给出用户名和密码，输入就结束了。"};
inline constexpr Phrase passwords_differ{"inarow: the two passwords differ.", "inarow：两次输入的密码不一致。"};
inline constexpr Phrase bad_handle{"inarow: the handle {}.", "inarow：用户名不合要求：{}。"};
inline constexpr Phrase bad_login{"Wrong handle or password.", "用户名或密码错误。"};
inline constexpr Phrase signed_in{"Signed in as {} on {}.", "已在 {1} 登录为 {0}。"};
inline constexpr Phrase signed_out{"Signed out of {}.", "已从 {} 退出登录。"};
inline constexpr Phrase not_signed_in{"You are not signed in on {}.", "你没有在 {} 登录。"};
inline constexpr Phrase token_overrides{"INAROW_TOKEN is set, and decides who you play as until you unset it.",
                                        "已设置 INAROW_TOKEN；取消该设置之前，将以它对应的玩家对局。"};
inline constexpr Phrase cannot_keep_token{"The server knows you as {}, but the token cannot be kept: {}",
                                          "服务器已确认你是 {}，但无法保存令牌：{}"};
inline constexpr Phrase token_not_revoked{"The token is deleted here, but the server has not revoked it.",
                                          "本机的令牌已删除，但服务器尚未将其撤销。"};
inline constexpr Phrase token_revoked{
    "The server no longer accepts your sign-in. Sign in again with: {}\nOr play as a guest after: {}",
    "服务器不再接受你的登录。重新登录请运行：{}\n或先运行以下命令，再以游客身份对局：{}"};
inline constexpr Phrase bad_environment_token{"The server does not accept the token in INAROW_TOKEN.",
                                              "服务器不接受 INAROW_TOKEN 中的令牌。"};
inline constexpr Phrase banned{"The operator of this server has banned you.", "你已被此服务器的管理员封禁。"};
inline constexpr Phrase login_hint{"To sign in: {}", "登录请运行：{}"};
inline constexpr Phrase register_hint{"To make an account: {}", "注册请运行：{}"};
inline constexpr Phrase no_such_player{"Nobody has that handle.", "没有这个用户名。"};

// Menus
inline constexpr Phrase playing_as{"\nSigned in as {}.", "\n已登录为 {}。"};
inline constexpr Phrase return_entry{"return to your unfinished game {}: {} vs {}, {}",
                                     "回到未完成的对局 {}：{} 对 {}，{}"};
inline constexpr Phrase own_invitation_entry{"return to your invitation {}: {}", "继续等待你的邀请 {}：{}"};
inline constexpr Phrase challenge_entry{"accept the challenge of {}: {} (no declines it)",
                                        "接受 {} 的挑战：{}（输入 no 拒绝）"};
inline constexpr Phrase invitation_entry{"play {}, who is waiting for {}", "与正在等待的 {} 对局：{}"};
inline constexpr Phrase queue_entry{"play someone who is waiting for {}", "与正在等待的玩家对局：{}"};
inline constexpr Phrase you_declined_challenge{"You declined the challenge of {}.", "你拒绝了 {} 的挑战。"};
inline constexpr Phrase ask_rematch{"Type rematch to play {} again, or Enter to exit: ",
                                    "输入 rematch 与 {} 再来一局，或直接回车退出："};
inline constexpr Phrase main_menu{
    "\n  1  tic-tac-toe\n  2  gomoku\n  3  other games and settings\n  4  watch a game\n  0  exit",
    "\n  1  井字棋\n  2  五子棋\n  3  其他棋类和设置\n  4  观战\n  0  退出"};
inline constexpr Phrase rematch_entry{"  or type rematch to play {} again", "  或输入 rematch 与 {} 再来一局"};
inline constexpr Phrase choose{"Choose: ", "请选择："};
inline constexpr Phrase choose_or_default{"Choose [{}]: ", "请选择 [{}]："};
inline constexpr Phrase number_wanted{"Please type a number from {} to {}.", "请输入 {} 到 {} 之间的数字。"};
inline constexpr Phrase menu_help{
    "Type an answer and press Enter. back returns to the menu, and quit exits.\nAfter a game, rematch, yes, no and say "
    "TEXT still reach your opponent.",
    "输入选项后按回车。back 返回菜单，quit 退出。\n对局结束后，仍可向对手使用 rematch、yes、no 和 say 内容。"};
inline constexpr Phrase opponent_menu{
    "\nAgainst whom?\n  1  anyone (just Enter)\n  2  the computer\n  3  another person\n  4  a friend, by code",
    "\n和谁下？\n  1  任何人（直接回车）\n  2  电脑\n  3  另一位玩家\n  4  朋友（凭房间码）"};
inline constexpr Phrase ask_code{"Your friend's code, or Enter to get a new one: ",
                                 "输入朋友的房间码，或直接回车新建房间："};
inline constexpr Phrase bad_code{"A code is up to 32 letters, digits, - and _.",
                                 "房间码由字母、数字、- 和 _ 组成，最多 32 个字符。"};
inline constexpr Phrase ask_variant{"\nWhich game?", "\n下哪种棋？"};
inline constexpr Phrase championship_gomoku{"championship gomoku: {}", "锦标赛五子棋：{}"};
inline constexpr Phrase championship_renju{"championship renju: {}", "锦标赛连珠：{}"};
inline constexpr Phrase ask_size{"Board size [{}]: ", "棋盘大小 [{}]："};
inline constexpr Phrase ask_k{"How many in a row [{}]: ", "几子连线获胜 [{}]："};
inline constexpr Phrase ask_clock{"Clock, as minutes+seconds like 5+2, or 0 for none [{}]: ",
                                  "用时（分钟+每步加秒，如 5+2；0 为不计时）[{}]："};
inline constexpr Phrase bad_clock{"A clock is up to 180 minutes, plus up to 180 seconds a move.",
                                  "用时最多 180 分钟，每步最多加 180 秒。"};
inline constexpr Phrase ask_level{"\nHow strong should the computer be?", "\n电脑的难度？"};
inline constexpr Phrase side_menu{"\nWhich side?\n  1  x, who moves first\n  2  o",
                                  "\n执哪一方？\n  1  x（先手）\n  2  o（后手）"};
inline constexpr Phrase does_not_fit{"These settings do not fit this game: {}", "这些设置不适用于这种棋：{}"};
inline constexpr Phrase no_public_games{"No public game is being played.", "现在没有公开的对局。"};
inline constexpr Phrase listed_game{"{:>3}  {} vs {}: {}, move {}", "{:>3}  {} 对 {}：{}，第 {} 手"};
inline constexpr Phrase ask_game{"A number or a game's id, or Enter to go back: ",
                                 "输入序号或对局编号，或直接回车返回："};

// Waiting
inline constexpr Phrase waiting_for_anyone{
    "Waiting for an opponent at {}. If nobody comes, the computer (bot) plays you in {} s.",
    "正在等待对手（{}）。若无人加入，{} 秒后由电脑和你下。"};
inline constexpr Phrase waiting_for_person{"Waiting for another person to play {}.", "正在等待另一位玩家（{}）。"};
inline constexpr Phrase also_waiting{"Someone else is waiting for a different game: {}. The menu offers it.",
                                     "另有玩家在等待不同的对局：{}。可在菜单中选择。"};
inline constexpr Phrase nobody_there{
    "Nobody is in the room {} yet. If you were given this code, check how you typed it.",
    "房间 {} 里还没有人。如果房间码是别人给的，请检查是否输错。"};
inline constexpr Phrase inviter_away{"{} made this invitation ({}), and is away. The game starts when they are back.",
                                     "{} 发出了这个邀请（{}），但暂时离线。对方回来后对局即开始。"};
inline constexpr Phrase waiting_for_friend{"Waiting for your friend. The room code is {}", "正在等待朋友。房间码是 {}"};
inline constexpr Phrase waiting_for_challenged{"Waiting for {} to accept your challenge. The room code is {}",
                                               "正在等待 {} 接受挑战。房间码是 {}"};
inline constexpr Phrase challenged{"{} challenges you: {}. Accept in the menu, or with --room {}",
                                   "{} 向你发起挑战：{}。可在菜单中接受，或使用 --room {}"};
inline constexpr Phrase challenge_declined{"{} declined your challenge.", "{} 拒绝了你的挑战。"};
inline constexpr Phrase room_closed{"That invitation or room is no longer open.", "该邀请或房间已失效。"};
inline constexpr Phrase began_elsewhere{"Another game of yours has begun, against {}. The menu offers it.",
                                        "你与 {} 的另一局已经开始，可在菜单中进入。"};
inline constexpr Phrase console_command{"  In a console: {}", "  控制台：{}"};
inline constexpr Phrase browser_link{"  In a browser: {}", "  浏览器：{}"};
inline constexpr Phrase waiting_help{"The game has not begun. cancel stops waiting, and quit exits.",
                                     "对局尚未开始。cancel 取消等待，quit 退出。"};
inline constexpr Phrase settings_differ{
    "Whoever waits in that room chose other settings, or the same side. With --room alone you take theirs.",
    "房间里的玩家选择了不同的设置，或与你同一方。只用 --room 即可沿用对方的设置。"};

// Playing and watching
inline constexpr Phrase heading{"\nGame {}: {}", "\n对局 {}：{}"};
inline constexpr Phrase you_are{"You are {}, against {}.", "你执 {}，对手是 {}。"};
inline constexpr Phrase players{"x: {}   o: {}", "x：{}   o：{}"};
inline constexpr Phrase how_to_move{"Type a row and a column (2 3) or a cell (c2); help lists the rest.",
                                    "输入行和列（2 3）或坐标（c2）落子；输入 help 查看其他命令。"};
inline constexpr Phrase game_help{
    "  2 3 or c2   play in row 2, column 3\n"
    "  resign      give up this game\n"
    "{}\n"
    "  draw        offer a draw\n"
    "  yes, no     answer an offer\n"
    "  say TEXT    talk to your opponent\n"
    "  board       show the board again: [x] is the last move",
    "  2 3 或 c2        在第 2 行第 3 列落子\n"
    "  resign 或 认输   放弃本局\n"
    "{}\n"
    "  draw 或 求和     提议和棋\n"
    "  yes 或 同意      接受对方的提议\n"
    "  no 或 拒绝       拒绝对方的提议\n"
    "  say 内容         和对手聊天\n"
    "  board 或 棋盘    重新显示棋盘，[x] 是最后一步"};
inline constexpr Phrase casual_game_help{
    "  abort       call it off, before both of you have moved\n"
    "  quit        resign and exit\n"
    "  undo        ask to take back your last move\n"
    "  rematch     after the game, offer another",
    "  abort 或 中止    在双方都落子之前取消本局\n"
    "  quit 或 退出     认输并退出\n"
    "  undo 或 悔棋     请求撤回你的上一步\n"
    "  rematch 或 再来  对局结束后邀请再来一局"};
inline constexpr Phrase tournament_game_help{"  quit        resign, leave the tournament and exit",
                                             "  quit 或 退出     认输，退出比赛并关闭"};
inline constexpr Phrase watching_help{"You are watching. back stops watching, and quit exits.",
                                      "你正在观战。back 停止观战，quit 退出。"};
inline constexpr Phrase your_move{"Your move ({}): ", "轮到你（{}）："};
inline constexpr Phrase their_move{"(waiting for {}) ", "（等待 {} 落子）"};
inline constexpr Phrase played{"\nMove {}: {} ({}) played {}", "\n第 {} 手：{}（{}）下在 {}"};
inline constexpr Phrase taken_back{"\nTaken back: move {} is next.", "\n已悔棋：接下来是第 {} 手。"};
inline constexpr Phrase clocks{"Clocks: x {}   o {}", "剩余时间：x {}   o {}"};
inline constexpr Phrase forbidden_legend{"# is forbidden to x", "# 是 x 的禁手"};
inline constexpr Phrase left{"{} has left.", "{} 已离开。"};
inline constexpr Phrase left_with_grace{"{} has left, and forfeits unless back within {} s.",
                                        "{} 已离开，{} 秒内不回来将判负。"};
inline constexpr Phrase is_back{"{} is back.", "{} 回来了。"};
inline constexpr Phrase renamed{"{} is now called {}.", "{} 已改名为 {}。"};
inline constexpr Phrase your_rating{"Your rating is {}.", "你的等级分是 {}。"};
inline constexpr Phrase new_ratings{"Ratings: {} {} ({:+}), {} {} ({:+}).", "等级分：{} {}（{:+}），{} {}（{:+}）。"};
inline constexpr Phrase turn_limit{"You have {} s for this turn.", "本回合限时 {} 秒。"};
inline constexpr Phrase off_the_clock{"You have {} s for this turn, which is off the clock.",
                                      "本回合限时 {} 秒，不计入用时。"};
inline constexpr Phrase not_delivered{"{} is away, and missed that.", "{} 不在线，没有收到这句话。"};
inline constexpr Phrase chat{"[chat] {}: {}", "[聊天] {}：{}"};

// Opening rules
inline constexpr auto opening_summaries = std::to_array<Phrase>(
    {{"", ""},
     {"Swap2 makes the start fair. One player places three stones (x, o, x), and the other then picks a colour, so it "
      "pays to make them even. x is black, and o is white.",
      "Swap2 让开局公平：一方先摆三子（x、o、x），再由另一方选择执哪一方，所以最好摆成均势。x 是黑棋，o 是白棋。"},
     {"Taraguchi-10 makes the start fair. The first five stones stay near the centre, and after each one the other "
      "player may swap colours, so it pays to keep the game even. x is black, and o is white.",
      "塔拉山口-10 让开局公平：前五子限于中央区域，每下一子，对方都可以交换，所以最好保持均势。x 是黑棋，o 是白棋。"}});
inline constexpr Phrase colours_now{"Colours for now: x {}   o {}", "目前执子：x {}   o {}"};
inline constexpr Phrase colours_settled{"The colours are settled: x {}   o {}", "执子已确定：x {}   o {}"};
inline constexpr Phrase placed{"\nMove {}: {} played {}, a stone for {}", "\n第 {0} 手：{1} 在 {2} 摆下 {3}"};
inline constexpr Phrase you_place{"Place stone {}, which is {}.", "请摆第 {} 子（{}）。"};
inline constexpr Phrase you_place_for_chooser{"Place stone {} of {}, which is {}. Then {} picks a colour.",
                                              "请摆第 {} 子（共 {} 子，这一子是 {}）。之后由 {} 选择执哪一方。"};
inline constexpr Phrase they_place{"{} is placing stone {}, which is {}.", "{} 正在摆第 {} 子（{}）。"};
inline constexpr Phrase they_choose{"{} is choosing a colour.", "{} 正在选择执哪一方。"};
inline constexpr Phrase you_choose{"It is your choice. Type one of these:", "请你选择，输入以下任一项："};
inline constexpr Phrase option_stay{"  stay, or {0}    keep {0}, and play the next stone",
                                    "  stay 或 {0}     继续执 {0}，并接着落子"};
inline constexpr Phrase option_swap{"  swap, or {0}    take {0}; {1} gets {2}, and plays the next stone",
                                    "  swap 或 {0}     改执 {0}；{1} 改执 {2}，并接着落子"};
inline constexpr Phrase option_move{"  a cell        keep {0}, and play there at once",
                                    "  坐标          继续执 {0}，并直接在该处落子"};
inline constexpr Phrase option_place_two{"  two           place two more stones (o, x), and let {} pick a colour",
                                         "  two           再摆两子（o、x），改由 {} 选择执哪一方"};
inline constexpr Phrase option_propose{
    "  propose CELLS keep x, and list ten fifth moves, anywhere, of which no two are mirror images; {} picks one",
    "  propose 坐标  继续执 x，列出十个互不对称的第五手（位置不限），由 {} 选定一个"};
inline constexpr Phrase proposed_legend{"? marks the fifth moves that {} proposed for x: {}",
                                        "? 是 {} 为 x 提出的第五手：{}"};
inline constexpr Phrase you_pick{"Type the one to keep. You then play the sixth stone, as o.",
                                 "请输入要保留的一个，然后由你执 o 下第六手。"};
inline constexpr Phrase they_pick{"{} is picking one.", "{} 正在从中选择。"};
inline constexpr Phrase allowed_legend{"+ marks where the next stone may go: {}", "+ 是下一子可以下的位置：{}"};
inline constexpr Phrase cell_range{"{} to {}", "{} 到 {}"};
inline constexpr Phrase your_stone{"Your move (place {}): ", "轮到你（摆 {}）："};
inline constexpr Phrase your_choice{"Your move or choice ({}): ", "请落子或选择（{}）："};
inline constexpr Phrase not_offered{"That choice is not open now. board shows what is.",
                                    "现在不能作这个选择。输入 board 查看可选项。"};
inline constexpr Phrase outside_allowed{"The stone must go on a marked cell: {}", "这一子只能下在有标记的位置：{}"};
inline constexpr Phrase propose_what{"Type propose and then ten cells, as in: propose a1 b1 c1 ...",
                                     "请在 propose 后面输入十个坐标，例如：propose a1 b1 c1 ……"};

// Refusals
inline constexpr Phrase not_understood{"Not understood. Type a row and a column (2 3), a cell (c2), or help.",
                                       "无法理解。请输入行和列（2 3）、坐标（c2）或 help。"};
inline constexpr Phrase off_board{"That is off the board: rows are 1 to {}, and columns 1 to {} (a to {}).",
                                  "超出棋盘：行是 1 到 {}，列是 1 到 {}（a 到 {}）。"};
inline constexpr Phrase taken{"{} is already taken.", "{} 已有棋子。"};
inline constexpr Phrase forbidden{"{} is forbidden in renju: {}.", "{} 是连珠的禁手：{}。"};
inline constexpr Phrase not_your_turn{"It is not your turn.", "还没轮到你。"};
inline constexpr Phrase stale_move{"The position changed before that move arrived.", "这步棋送达之前，局面已经改变。"};
inline constexpr Phrase game_over{"The game is over.", "对局已结束。"};
inline constexpr Phrase cannot_abort{"This game can no longer be aborted. You can resign, or offer a draw.",
                                     "本局已不能中止。你可以认输或求和。"};
inline constexpr Phrase no_game{"You are not in a game.", "你不在对局中。"};
inline constexpr Phrase no_such_game{"The server has no such game.", "服务器上没有这个对局。"};
inline constexpr Phrase no_offer{"There is no offer to answer.", "没有需要回应的提议。"};
inline constexpr Phrase say_what{"Type say and then up to 280 characters.", "请在 say 后面输入内容，最多 280 个字。"};
inline constexpr Phrase chat_too_fast{"Not sent, as you are chatting too fast: {}", "发言过快，这句话没有发出：{}"};

// Offers
inline constexpr auto offers =
    std::to_array<Phrase>({{"a draw", "和棋"}, {"a takeback", "悔棋"}, {"a rematch", "再来一局"}});
inline constexpr Phrase you_offered{"You asked for {}.", "你已请求{}。"};
inline constexpr Phrase they_offered{"{} asks for {}. Type yes or no.", "{} 请求{}。请输入 yes 或 no。"};
inline constexpr Phrase you_declined{"You declined {}.", "你拒绝了{}。"};
inline constexpr Phrase they_declined{"Declined: {} does not want {}.", "{} 拒绝了{}。"};
inline constexpr Phrase withdrawn{"The request for {} is withdrawn.", "{}的请求已撤回。"};

// Endings
inline constexpr auto reasons = std::to_array<Phrase>({{"a line is complete", "连成一线"},
                                                       {"the board is full", "棋盘已满"},
                                                       {"{} resigned", "{}认输"},
                                                       {"{} ran out of time", "{}超时"},
                                                       {"{} left and abandoned the game", "{}离开后未返回"},
                                                       {"by agreement", "双方同意"},
                                                       {"the game was aborted", "对局中止"}});
inline constexpr Phrase never_began{"{} did not begin to play", "{}未开始对局"};
inline constexpr Phrase in_a_row{"{} in a row, {} to {}", "{} 子连成一线，从 {} 到 {}"};
inline constexpr Phrase verdict_and_reason{"{}: {}.", "{}：{}。"};
inline constexpr Phrase you_win{"You win", "你赢了"};
inline constexpr Phrase you_lose{"You lose", "你输了"};
inline constexpr Phrase side_wins{"{} wins", "{} 胜"};
inline constexpr Phrase draw{"Draw", "平局"};
inline constexpr Phrase unfinished{"Unfinished", "未结束"};

// Tournaments
inline constexpr auto systems =
    std::to_array<Phrase>({{"Swiss, {} rounds", "瑞士制，{} 轮"}, {"round robin", "循环赛"}, {"ladder", "天梯赛"}});
inline constexpr Phrase games_each{"{}, {} games a pairing", "{}，每次对阵 {} 局"};
inline constexpr Phrase tournament{"Tournament {}: {}; {}", "比赛 {}：{}；{}"};
inline constexpr Phrase tournament_entry{"return to the tournament {}", "回到比赛 {}"};
inline constexpr Phrase entered{
    "You have entered as {}. Keep this console open: each game starts here by itself. Meanwhile, table shows the "
    "standings.",
    "你已以 {} 的身份参赛。请保持控制台开启，每局都会在这里自动开始。等待时可输入 table 查看排名。"};
inline constexpr Phrase entered_again{"You are in the tournament, as {}.", "你正以 {} 的身份参赛。"};
inline constexpr Phrase was_absent{"You had missed the start of a game, and will now be paired again.",
                                   "你此前错过了一局的开始，现已恢复编排。"};
inline constexpr Phrase absent{
    "You missed the start of a game, and so are not being paired. Type enter to come back, or quit to leave.",
    "你错过了一局的开始，因此暂不参与编排。输入 enter 重新参赛，或输入 quit 退出。"};
inline constexpr Phrase left_elsewhere{"You have left the tournament. Type enter to come back, or quit to exit.",
                                       "你已退出比赛。输入 enter 重新参赛，或输入 quit 退出。"};
inline constexpr Phrase removed{"You have been removed from the tournament.", "你已被移出比赛。"};
inline constexpr Phrase waiting_for_start{"Waiting for {} to start the tournament.", "正在等待 {} 开始比赛。"};
inline constexpr Phrase starts_at{"Waiting for the start, at {} UTC.", "比赛将于 {} UTC 开始。"};
inline constexpr Phrase paused{"The tournament is paused. Waiting for it to go on.", "比赛已暂停，正在等待继续。"};
inline constexpr Phrase waiting_in_ladder{"Waiting for an opponent to be free.", "正在等待空闲的对手。"};
inline constexpr Phrase in_break{"Round {} starts after a break of {} s.", "休息 {1} 秒后开始第 {0} 轮。"};
inline constexpr Phrase waiting_for_next_round{"Waiting for the next round.", "正在等待下一轮。"};
inline constexpr Phrase waiting_for_round{"Waiting for the other games of round {}.",
                                          "正在等待第 {} 轮的其他对局结束。"};
inline constexpr Phrase bye{"You have a bye in round {}. {}", "你在第 {} 轮轮空。{}"};
inline constexpr Phrase your_standing{"You are number {} of {}, with a score of {}.",
                                      "你排第 {} 名（共 {} 人），积 {} 分。"};
inline constexpr Phrase round_of{"Round {} of {}. {}", "第 {} 轮，共 {} 轮。{}"};
inline constexpr Phrase standings_heading{" rank   score  won drawn lost {}  player",
                                          " 名次    积分   胜    和   负 {}  选手"};
inline constexpr auto tie_breaks =
    std::to_array<Phrase>({{" Buchholz", "   对手分"}, {"   Berger", "   索伯分"}, {"   rating", "   等级分"}});
inline constexpr Phrase whole_table{"The whole table: {}", "完整排名：{}"};
inline constexpr Phrase tournament_over{"\nThe tournament is over. The final table:", "\n比赛已结束。最终排名："};
inline constexpr Phrase tournament_help{
    "You have no game now. table shows the standings, enter brings you back after a missed game, and quit leaves the "
    "tournament.",
    "现在没有你的对局。table 查看排名，enter 在错过对局后重新参赛，quit 退出比赛。"};
inline constexpr Phrase not_in_tournament{"A tournament's game has no takeback, abort or rematch.",
                                          "比赛对局不能悔棋、中止或再来一局。"};
inline constexpr Phrase left_tournament{
    "You have left the tournament: your results stand, and you play no more of its games.",
    "你已退出比赛：已有成绩保留，之后不再有你的对局。"};
inline constexpr Phrase enter_again_hint{"While it takes entries, come back with: {}",
                                         "在仍可报名时，重新参赛请运行：{}"};
inline constexpr Phrase tournament_hint{
    "You are still in the tournament, and lose any game that you are away for.\nReturn to it with: {}",
    "你仍在比赛中，缺席的对局将判负。\n回到比赛请运行：{}"};
inline constexpr Phrase no_such_tournament{"The server has no such tournament.", "服务器上没有这个比赛。"};

// Replaying
inline constexpr Phrase replay_help{"Enter steps forward, b back; a number goes to that move, e to the end; q stops.",
                                    "回车前进，b 后退；输入数字跳到那一手，e 跳到终局；q 退出。"};
inline constexpr Phrase replay_prompt{"Move {} of {}: ", "第 {} 手，共 {} 手："};
inline constexpr Phrase replayed{"\nMove {}: {} played {}", "\n第 {} 手：{} 下在 {}"};
inline constexpr Phrase ended_by{"The end: {}.", "终局：{}。"};
inline constexpr Phrase forfeited{"The end: {} forfeited: {}", "终局：{} 被判负：{}"};
inline constexpr Phrase both_forfeited{"The end: both forfeited: {}", "终局：双方均被判负：{}"};

// Reviewing
inline constexpr Phrase review_hint{"See the moves that mattered with: {}", "复盘查看关键着法请运行：{}"};
inline constexpr Phrase reviewing{"Reviewing moves 1 to {}...", "正在复盘第 1 至 {} 手……"};
inline constexpr Phrase missed_win{"\nMove {}: {} played {}, and missed a forced win.",
                                   "\n第 {} 手：{} 下在 {}，错过了必胜。"};
inline constexpr Phrase losing_move{"\nMove {}: {} played {}, a losing move: {} then has a forced win.",
                                    "\n第 {} 手：{} 下在 {}，是败着：此后 {} 必胜。"};
inline constexpr Phrase mistake{"\nMove {}: {} played {}, a mistake: it leaves {} a chance of {}%.",
                                "\n第 {} 手：{} 下在 {}，是失误：此后 {} 的胜率为 {}%。"};
inline constexpr Phrase wins_at_once{"{} would have won at once.", "下 {} 可立即获胜。"};
inline constexpr Phrase wins_by_force{"{0} would have won by force: {2} needs at most {1} moves.",
                                      "下 {0} 则无论对方如何防守，{2} 都能在 {1} 手之内获胜。"};
inline constexpr Phrase was_better{"{} was better.", "下 {} 更好。"};
inline constexpr Phrase better_line{"The line: {}", "后续变化：{}"};
inline constexpr Phrase review_legend{"? is the move that was played, and the numbers are the better line.",
                                      "? 是实战的一手，数字是更好的变化。"};
inline constexpr Phrase mattered{"\nMoves that mattered: {}.", "\n关键着法：第 {} 手。"};
inline constexpr Phrase none_mattered{"\nNo move stood out: the engine found no turning point.",
                                      "\n没有突出的着法：引擎未发现转折点。"};
inline constexpr Phrase not_over_yet{"That game is still being played. It can be reviewed when it is over.",
                                     "该对局仍在进行，结束后才能复盘。"};

}  // namespace inarow::console::phrase
