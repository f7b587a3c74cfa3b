// What went wrong and what to do. `refusalText` says how a key is chosen.
export const refusals = {
  refused: [
    "The server refused this ({0}). Reload the page and try again.",
    "服务器拒绝了此操作（{0}），请刷新页面后重试。",
  ],
  "error.offline": ["Not connected. Try again in a moment.", "尚未连接，请稍后再试。"],
  "error.unfetched": [
    "The connection was lost, or the server has been upgraded. Reload the page.",
    "连接已断开，或服务器已升级。请刷新页面。",
  ],
  "error.unavailable": [
    "The server is full or cannot save games just now. Try again later.",
    "服务器已满或暂时无法保存对局，请稍后再试。",
  ],
  "error.rate_limited": ["Too fast. Wait a moment and try again.", "操作太快，请稍后再试。"],
  "error.login.rate_limited": ["Too many attempts. Wait a little before you try again.", "尝试次数过多，请稍候再试。"],
  "error.too_many_games": ["Too many games are open. Finish one first.", "进行中的对局太多，请先下完一盘。"],
  "error.invite.too_many_games": [
    "Too many invitations are open. Withdraw one first.",
    "未处理的邀请太多，请先撤回一个。",
  ],
  "error.already_waiting": ["You are waiting for another game. Cancel that first.", "你正在等待另一盘棋，请先取消。"],
  "error.no_such_game": [
    "There is no such game on this server. Check the link; old games may have been deleted.",
    "服务器上没有这盘棋。请检查链接；较早的对局可能已被删除。",
  ],
  "error.no_such_room": [
    "No room has that code. Check it, or ask for a new link.",
    "没有这个房间。请检查房间号，或请对方再发一个链接。",
  ],
  "error.withdraw.no_such_room": [
    "This invitation is no longer open. There is nothing more to do.",
    "该邀请已失效，无需再操作。",
  ],
  "error.own_invitation": [
    "This is your own invitation. Send its link to someone else.",
    "这是你自己的邀请，请把链接发给别人。",
  ],
  "error.not_invited": [
    "This challenge is for another player. If that is you, sign in.",
    "这个挑战是发给另一位棋手的。如果那是你，请先登录。",
  ],
  "error.settings_differ": [
    "This room has settings that the page cannot play. Reload it, or ask for a new link.",
    "本页无法按该房间的设置对弈。请刷新页面，或请对方再发一个链接。",
  ],
  "error.not_a_player": [
    "This game is not yours. Sign in as one of its players.",
    "这不是你的对局，请以对局者的身份登录。",
  ],
  "error.game_over": ["The game is over. Start a new one.", "对局已结束，请另开一局。"],
  "error.game_not_over": ["This game is still in play. Review it when it ends.", "对局尚未结束，请结束后再复盘。"],
  "error.bad_record": ["This record cannot be read: {0}", "无法读取这份棋谱，请检查文件。服务器的说明：{0}"],
  "error.stale_move": ["The position has changed. Look again.", "局面已变化，请重新落子。"],
  "error.not_your_turn": ["It is not your turn. Wait for your opponent.", "还没轮到你，请等待对方。"],
  "error.occupied": ["That cell is taken. Choose another.", "这里已经有棋子了，请另选一处。"],
  "error.overline": ["Forbidden for Black: an overline. Choose another point.", "黑方禁手：长连。请另选一处。"],
  "error.double_four": ["Forbidden for Black: a double four. Choose another point.", "黑方禁手：四四。请另选一处。"],
  "error.double_three": ["Forbidden for Black: a double three. Choose another point.", "黑方禁手：三三。请另选一处。"],
  "error.no_such_offer": ["That offer is no longer open. You can make your own.", "该请求已失效，你可以自己提出。"],
  "error.cannot_offer": [
    "You cannot ask now: your opponent is away or has just declined, or no move can be taken back. Play on.",
    "现在无法请求：对方不在线、刚刚拒绝过，或无棋可悔。请继续对局。",
  ],
  "error.cannot_abort": [
    "It is too late to abort. You can resign, or offer a draw.",
    "已无法中止对局，你可以认输或提和。",
  ],
  "error.not_allowed": ["The server does not allow this here. Ask its operator.", "服务器不允许此操作，请联系管理员。"],
  "error.move.not_allowed": ["This stone must go on one of the marked points.", "这一手必须下在标出的位置。"],
  "error.choose.not_allowed": ["That choice is no longer open. Look again.", "现在已不能这样选择，请重新查看局面。"],
  "error.propose.not_allowed": ["Propose ten free points, no two of them mirror images.", "请提出十个互不对称的空点。"],
  "error.symmetric": [
    "That point mirrors {0}, so they count as one move. Choose another.",
    "该点与 {0} 对称，算作同一个打点，请另选一处。",
  ],
  "error.proposal_full": [
    "You have marked ten. Clear one first, or propose these.",
    "已标出十个打点。请先取消一个，或直接提交。",
  ],
  "error.swap2_board": [
    "Swap2 is five in a row on a board of at least 9×9. Set that, or turn it off.",
    "Swap2 须为五子连线，棋盘至少 9×9。请修改设置，或不用此开局。",
  ],
  "error.taraguchi10_board": [
    "Taraguchi-10 is played on 15×15. Set that, or turn it off.",
    "塔拉山口-10 须用 15×15 棋盘。请修改设置，或不用此开局。",
  ],
  "error.say.not_allowed": [
    "Chat is turned off on this server, so your message was not sent.",
    "此服务器已关闭聊天，消息未发送。",
  ],
  "error.not_registered": ["This needs an account. Sign in or register first.", "此操作需要账号，请先登录或注册。"],
  "error.hello.not_registered": [
    "Only members play on this server. Sign in, or ask its operator for an account.",
    "此服务器仅限会员对弈。请登录，或向管理员申请账号。",
  ],
  "error.register.not_registered": [
    "Only its operator makes accounts on this server. Ask them for one.",
    "此服务器的账号只能由管理员创建，请向管理员申请。",
  ],
  "error.banned": ["You are banned from this server. Ask its operator why.", "你已被此服务器封禁，请联系管理员。"],
  "error.handle_taken": ["That handle is taken. Choose another.", "该用户名已被使用，请换一个。"],
  "error.bad_login": ["The handle or the password is wrong. Check both.", "用户名或密码不正确，请检查后重试。"],
  "error.change_password.bad_login": ["That is not your password. Type it again.", "密码不正确，请重新输入。"],
  "error.erase_me.bad_login": ["That is not your password. Type it again.", "密码不正确，请重新输入。"],
  "error.no_such_player": ["No player has that handle. Check its spelling.", "没有这个用户名，请检查拼写。"],
  "error.no_such_tournament": [
    "There is no such tournament on this server. Check the link.",
    "服务器上没有这场比赛，请检查链接。",
  ],
  "error.cannot_enter": [
    "You cannot enter: entries are closed, the field is full, or you are not on the list.",
    "无法报名：报名已截止、人数已满，或你不在名单上。",
  ],
  "error.not_organizer": ["Only the organizer can do this.", "只有主办方可以执行此操作。"],
  "field.room": [
    "A room code is 1 to 32 letters, digits, - or _. Check it.",
    "房间号由 1 到 32 个字母、数字、- 或 _ 组成，请检查。",
  ],
  "field.name": ["Type a name of 1 to 32 visible characters.", "请输入 1 到 32 个可见字符的名字。"],
  "field.label": ["Type a name of 1 to 32 visible characters.", "请输入 1 到 32 个可见字符的名称。"],
  "field.text": ["Type a message of 1 to 280 visible characters.", "请输入 1 到 280 个可见字符的消息。"],
  "field.handle": [
    "Type a handle of 3 to 20 letters (A to Z), digits, - or _. It must not look like a player’s id.",
    "请输入由 3 到 20 个英文字母、数字、- 或 _ 组成的用户名，且不能形似棋手编号。",
  ],
  "field.to": [
    "Type another player’s handle: 3 to 20 letters (A to Z), digits, - or _.",
    "请输入另一位棋手的用户名：3 到 20 个英文字母、数字、- 或 _。",
  ],
  "field.password": ["Type a password of 8 to 256 characters.", "请输入 8 到 256 个字符的密码。"],
  "field.new_password": ["Type a password of 8 to 256 characters.", "请输入 8 到 256 个字符的密码。"],
  "field.rows": ["Rows: type a whole number from {0} to {1}.", "行数：请输入 {0} 到 {1} 的整数。"],
  "field.cols": ["Columns: type a whole number from {0} to {1}.", "列数：请输入 {0} 到 {1} 的整数。"],
  "field.k": ["In a row: type a whole number from {0} to {1}.", "连子数：请输入 {0} 到 {1} 的整数。"],
  "field.minutes": [
    "Minutes: type a number from {0} to {1}, or nothing for no clock.",
    "分钟数：请输入 {0} 到 {1} 的数字，不计时则留空。",
  ],
  "field.increment": ["Increment: type a number of seconds from {0} to {1}.", "每步加秒：请输入 {0} 到 {1} 的秒数。"],
  "error.rated_board": [
    "A rated game is {1} in a row on {0}×{0}. Set that, or play unrated.",
    "计分对局须为 {0}×{0} 棋盘、{1} 子连线。请修改设置，或取消计分。",
  ],
  "error.rated_clock": ["A rated game needs a clock. Type its minutes.", "计分对局必须计时，请输入分钟数。"],
  "error.rated_bot": [
    "Bots do not play rated games. Choose a person, or play unrated.",
    "电脑不下计分对局。请选择真人对手，或取消计分。",
  ],

  "error.organize.too_many_games": [
    "Too many of your tournaments, or this network’s, are unfinished. Finish one first.",
    "你或本网络未结束的比赛太多，请先结束一场。",
  ],
  "error.enter.too_many_games": [
    "You are in too many unfinished tournaments. Leave one first.",
    "你参加的未结束比赛太多，请先退出一场。",
  ],
  "error.tournament_clock": ["A tournament needs a clock. Type its minutes.", "比赛必须计时，请输入分钟数。"],
  "error.rated_bots": [
    "Bots do not play rated games. Leave them out, or make it unrated.",
    "电脑不下计分对局。请去掉电脑棋手，或取消计分。",
  ],
  "error.not_a_handle": [
    "“{0}” is not a handle. Type handles, with spaces, commas or new lines between them.",
    "“{0}”不是用户名。请输入用户名，用空格、逗号或换行分隔。",
  ],
  "field.organize.name": ["Type a name of 1 to 80 visible characters.", "请输入 1 到 80 个可见字符的名称。"],
  "field.rounds": ["Rounds: type a whole number from {0} to {1}.", "轮数：请输入 {0} 到 {1} 的整数。"],
  "field.games": ["Games a pairing: type a whole number from {0} to {1}.", "每对局数：请输入 {0} 到 {1} 的整数。"],
  "field.break_ms": ["Break: type a number of seconds from {0} to {1}.", "轮间休息：请输入 {0} 到 {1} 的秒数。"],
  "field.entrants": ["List at most 1,000 handles.", "最多列出 1000 个用户名。"],
  "field.starts_at": [
    "Choose a date and a time within the next year, or leave it empty.",
    "请选择未来一年内的日期和时间，或留空。",
  ],

  "error.empty_record": ["Paste a record, or choose its file.", "请粘贴棋谱，或选择文件。"],
  "error.large_record": [
    "That file is over 1 MiB. Save the one game in a file of its own.",
    "文件超过 1 MiB，请把这盘棋单独保存后再试。",
  ],
  "error.bad_moves": [
    "The moves in this link are not a legal game. Check the link, or open the record again.",
    "链接中的着法不合规则。请检查链接，或重新打开棋谱。",
  ],
  "error.illegal": [
    "The rules allow no such move here. Choose another point, or an earlier position.",
    "规则不允许这样落子。请另选一处，或回到之前的局面。",
  ],
  "error.review.not_allowed": [
    "The engine does not help while you have a rated or tournament game in play. Finish it first.",
    "你有计分或比赛对局正在进行，此时不能使用引擎。请先下完。",
  ],
  "error.analyse.not_allowed": [
    "The engine does not help while you have a rated or tournament game in play. Finish it first.",
    "你有计分或比赛对局正在进行，此时不能使用引擎。请先下完。",
  ],
  "error.review.rate_limited": [
    "The engine is busy with other reviews. This one starts by itself when it can.",
    "引擎正忙于其他分析，稍后会自动开始。",
  ],
  "error.direct.not_allowed": [
    "That cannot be done as the tournament stands. It needs two entrants to start.",
    "比赛目前的状态不允许此操作。开赛至少需要两人报名。",
  ],
} as const;
