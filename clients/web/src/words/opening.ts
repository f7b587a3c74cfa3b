// Opening rules, for someone who has never heard of them.
export const opening = {
  "opening.swap2": ["Swap2", "Swap2"],
  "opening.taraguchi10": ["Taraguchi-10", "塔拉山口-10"],
  "about.swap2": [
    "One player lays out three stones, and the other picks a colour.",
    "一方先摆三子，另一方选择执黑或执白。",
  ],
  "about.taraguchi10": [
    "The first stones go near the centre, and after each one you may swap colours.",
    "开局几手须下在中央，每手之后对方都可交换黑白。",
  ],
  "championship.standard": ["Championship gomoku", "锦标赛五子棋"],
  "championship.renju": ["Championship renju", "锦标赛连珠"],
  "about.championship.standard": ["Standard rules, Swap2, 5+3.", "标准规则，Swap2 开局，5+3。"],
  "about.championship.renju": ["The Taraguchi-10 opening, 5+3.", "塔拉山口-10 开局，5+3。"],
  useOpeningRule: ["Fair opening: {0}", "平衡开局：{0}"],
  yourChoice: ["Your choice", "请你选择"],
  theirChoice: ["{0} is choosing", "{0} 正在选择"],
  stoneAt: ["{0} stone at {1}.", "{0}落子于 {1}。"],
  nextStone: ["Stone {0}: {1}", "第 {0} 手：{1}"],
  nowColour: ["Colours are swapped: you now play {0}.", "已交换黑白：你现在是{0}。"],
  takeColour: ["Play {0}", "选{0}"],
  keepColour: ["Stay {0}", "仍为{0}"],
  swapColour: ["Swap to {0}", "换为{0}"],
  placeTwo: ["Add two stones", "再摆两子"],
  proposeTen: ["Propose ten moves", "提出十个打点"],
  sendProposal: ["Propose ({0} of {1})", "提交打点（{0}/{1}）"],
  proposed: ["proposed", "打点"],
  notAllowed: ["not allowed now", "现在不可落子"],

  "ours.three": [
    "You place the first three stones: black, white, black. Your opponent then picks a colour, so keep the position even.",
    "由你摆出前三子：黑、白、黑。随后对方选择黑白，所以请尽量摆得均衡。",
  ],
  "theirs.three": [
    "{0} places the first three stones. The other player then picks a colour.",
    "{0} 先摆三子，随后由另一方选择黑白。",
  ],
  "ours.colourOrTwo": [
    "Pick the colour that you think stands better; White moves next. Or add a white and a black stone, and your opponent must pick.",
    "请选择你认为有利的一方，下一手是白方。你也可以再摆一白一黑，改由对方选择。",
  ],
  "theirs.colourOrTwo": [
    "{0} picks a colour, or adds two stones and hands that choice back.",
    "{0} 可以选择黑白，也可以再摆两子，把选择权交回。",
  ],
  "ours.two": [
    "You add two stones: white, then black. Your opponent then picks a colour, so keep the position even.",
    "由你再摆两子：先白后黑。随后对方选择黑白，所以请尽量摆得均衡。",
  ],
  "theirs.two": ["{0} adds two stones. The other player then picks a colour.", "{0} 再摆两子，随后由另一方选择黑白。"],
  "ours.colour": [
    "Pick the colour that you think stands better, for the rest of the game. White moves next.",
    "请选择你认为有利的一方，此后不再交换。下一手是白方。",
  ],
  "theirs.colour": [
    "{0} picks a colour for the rest of the game. White moves next.",
    "{0} 正在选择黑白，此后不再交换。下一手是白方。",
  ],
  "ours.centre": [
    "Place the first stone on the shaded point. After each of the first five stones, the other player may swap colours.",
    "请把第一子下在阴影处的天元。前五手每下一手，另一方都可交换黑白。",
  ],
  "theirs.centre": [
    "{0} places the first stone in the centre. After each of the first five stones, the other player may swap colours.",
    "{0} 把第一子下在天元。前五手每下一手，另一方都可交换黑白。",
  ],
  "ours.square": [
    "Place it in the shaded square. Your opponent may then swap colours, so keep the position even.",
    "请在阴影范围内落子。随后对方可以交换黑白，所以请尽量保持均衡。",
  ],
  "theirs.square": [
    "{0} places it in the shaded square. The other player may then swap colours.",
    "{0} 须在阴影范围内落子，随后另一方可以交换黑白。",
  ],
  "ours.swap": [
    "Keep your colour and place the next stone in the shaded square, or swap colours and let your opponent place it.",
    "你可以保持不变，在阴影范围内下一手；也可以交换黑白，让对方来下。",
  ],
  "theirs.swap": ["{0} places the next stone, or swaps colours first.", "{0} 可以接着落子，也可以先交换黑白。"],
  "ours.swapOrTen": [
    "Stay or swap: Black then plays in the shaded square, and White may swap once more. Or stay Black for good: propose ten moves anywhere, of which your opponent keeps one.",
    "保持或交换之后，黑方在阴影范围内落子，白方还可再交换一次。你也可以确定执黑：任选十个打点，由对方保留其一。",
  ],
  "theirs.swapOrTen": [
    "{0} places the next stone, swaps colours, or proposes ten moves for the other player to pick from.",
    "{0} 可以接着落子、交换黑白，或提出十个打点供另一方挑选。",
  ],
  "ours.pick": [
    "These are Black’s ten proposed moves. Pick the one that you would most like to face; then you move, as White.",
    "这是黑方的十个打点。请保留对你最有利的一个，然后由你执白落子。",
  ],
  "theirs.pick": [
    "{0} keeps one of the ten proposed moves, and then moves as White.",
    "{0} 从十个打点中保留一个，然后执白落子。",
  ],
  proposing: [
    "Mark ten points, no two of them mirror images. Choose a marked point again to clear it.",
    "请标出十个互不对称的打点。再点一次可取消。",
  ],
} as const;
