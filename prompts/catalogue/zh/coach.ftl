## The keys and their facts are those of the English file.

side = { $side ->
    [you] 你
    [me] 我
    [black] 黑方
   *[white] 白方
}
owner = { $side ->
    [you] 你
    [me] 我
    [black] 黑方
   *[white] 白方
}
stones = { owner } { $at } { $count ->
    [1] 一子
    [2] 两子
    [3] 三子
   *[other] 这块棋
}
place = { $place ->
    [lower-left] 左下
    [lower-right] 右下
    [upper-left] 左上
    [upper-right] 右上
    [top] 上边
    [bottom] 下边
    [left] 左边
    [right] 右边
   *[centre] 中腹
}
points = { $points } 目

## What a move is.

does-ko = 提劫
does-capture = 提掉 { $count } 子
does-self-atari = { $style ->
    [plain] 是自紧气，自己只剩一口气
   *[club] 是自紧气
}
does-double-atari = { $style ->
    [plain] 是双打吃，同时威胁提掉两处棋子
   *[club] 是双打吃
}
does-ladder = { $style ->
    [plain] 征吃{ $stones }，再逃也会被连续打吃
   *[club] 征吃{ $stones }
}
does-atari = { $style ->
    [plain] 打吃{ $stones }，只给它留一口气
   *[club] 打吃{ $stones }
}
does-escape = { $turn ->
    [0] 把被打吃的{ $stones }长出
   *[1] 从打吃中长出
}
does-net = { $style ->
    [plain] 枷住{ $stones }，隔空封住所有出路
   *[club] 枷住{ $stones }
}
does-cut = { $turn ->
    [0] 切断{ $owner }的棋
   *[1] 是断，把{ $owner }的棋分开
}
does-connection = { $turn ->
    [0] 把{ $owner }的棋连上
   *[1] 是粘
}
does-wedge = 挖在{ $owner }的棋子之间
does-hane = { $style ->
    [plain] 是扳，斜着绕过{ $stones }
   *[club] 是扳
}
does-empty-triangle = { $style ->
    [plain] 走成空三角，是气少的愚形
   *[club] 走成空三角
}
does-block = { $turn ->
    [0] 挡住{ $stones }
   *[1] 是挡
}
does-push = { $turn ->
    [0] 贴着{ $stones }走
   *[1] 紧贴{ $stones }
}
does-attachment = { $style ->
    [plain] 是靠，紧挨着{ $stones }
   *[club] 靠住{ $stones }
}
does-stretch = { $turn ->
    [0] 从 { $at } 扎实地长出
   *[1] 从 { $at } 长出
}
does-peep = { $style ->
    [plain] 是刺，瞄着{ $owner }棋子之间的断点
   *[club] 刺{ $owner }的断点
}
does-corner = { $style ->
    [plain] 占{ $place }空角，角上最容易围空
   *[club] 占{ $place }空角
}
does-three-three = { $style ->
    [plain] 是点三三，钻到{ $stones }下面夺角
   *[club] 点三三
}
does-approach = { $style ->
    [plain] 是挂角，和{ $stones }争夺角地
   *[club] 挂{ $place }角
}
does-enclosure = { $style ->
    [plain] 是守角，再加一子守住{ $place }
   *[club] 守{ $place }角
}
does-pincer = { $style ->
    [plain] 是夹击，从另一侧逼住{ $stones }
   *[club] 夹击{ $stones }
}
does-invasion = { $style ->
    [plain] 是打入，深入{ $owner }{ $place }的阵地
   *[club] 打入{ $place }
}
does-reduction = { $style ->
    [plain] 是浅消，从外面压缩{ $owner }的阵地
   *[club] 侵消{ $owner }的模样
}
does-shoulder-hit = { $style ->
    [plain] 是肩冲，从斜上方压迫{ $stones }
   *[club] 肩冲{ $stones }
}
does-extension = { $turn ->
    [0] 从 { $at } 沿边拆开
   *[1] 是从 { $at } 拆边
}
does-diagonal = 从 { $at } 小尖
does-jump = { $turn ->
    [0] 从 { $at } 跳出
   *[1] 是从 { $at } 跳
}
does-knight = 从 { $at } 小飞
does-large-knight = 从 { $at } 大飞
does-open = 下在{ $place }

## What it achieves.

deed-kills = 吃住{ $stones }
deed-saves = 救活{ $stones }
deed-attacks = { $turn ->
    [0] 攻击{ $stones }
   *[1] 给{ $stones }施加压力
}
deed-strengthens = { $turn ->
    [0] 补强{ $stones }
   *[1] 接应{ $stones }
}

move-is = { $point } { $does }。
move-elsewhere = { $style ->
    [plain] { $point } 脱先去了别处，{ $does }。
   *[club] { $point } 脱先，{ $does }。
}
move-it = 这一手{ $does }。
move-ground = 它抢占{ $place }的要点。
does-sacrifice = 是弃子的下法
does-both = { $one }，同时{ $other }
there = 这一带
move-gain = { $turn ->
    [0] 它在{ $place }价值约 { points }。
   *[1] { $place }的出入约 { points }。
}
move-sente = { $style ->
    [plain] 这手棋必须应，应在 { $answer }。
   *[club] 这是先手，应手是 { $answer }。
}
move-threat = { $turn ->
    [0] 如果不理，{ $next } 就{ $does }。
   *[1] 如果不应，下一手 { $next } { $does }。
}
move-gote = { $style ->
    [plain] 这手棋不必应。
   *[club] 这是后手。
}

## How good it was.

cost-best = { $turn ->
    [0] { $point } 是此时的最佳一手。
   *[1] { $point } 是首选。
}
cost-good = { $turn ->
    [0] { $point } 是好棋。
   *[1] { $point } 下得不错。
}
cost-inaccuracy = { $point } 是缓手，亏了约 { points }。
cost-mistake = { $turn ->
    [0] { $point } 是失误，亏了约 { points }。
   *[1] { $point } 是问题手，损失约 { points }。
}
cost-blunder = { $style ->
    [plain] { $point } 是严重失误，亏了约 { points }。
   *[club] { $point } 是大恶手，亏了约 { points }。
}
cost-pass = { side }停一手是失误，亏了约 { points }。
cost-pass-fine = { side }此时停一手没有问题。
cost-better-place = 更好的是{ $place }的 { $better }。
cost-reply = 接下来可能遭到 { $reply }，{ $does }。
cost-bigger = 更大的是{ $place }的 { $better }，{ $does }。
cost-better = 更好的是 { $better }，{ $does }。
cost-pass-better = 已经无棋可下，停一手更好。

## /score

standing-lead = { side }领先约 { points }。
standing-even = 形势两分。
standing-chance = 以高手的水平来看，{ owner }的胜率{ $bound ->
    [over] 超过
    [under] 不到
   *[about] 约为
} { $percent }%。
standing-confidence = { $confidence ->
    [low] 变数还很多，这只是粗略的估计。
    [medium] 这个估计大致可靠，但仍有变数。
   *[high] 全盘基本定型，这已接近终局的结果。
}
standing-territory = { side }最大的空在{ $place }，约 { points }。
standing-lost = 目前看，{ $stones }是死棋。
standing-unsettled = 胜负的关键是{ $stones }，死活未定。
standing-open = 最大的空旷之处在{ $place }。

## /hint

hint-intro = { $count ->
    [1] 此时只此一手。
   *[other] 这几手都可以下。
}
hint-line = { $letter }：{ $text }
hint-same = { $point } 的用意相同。
hint-pass = 已经无棋可下，可以停一手了。

## /joseki

joseki-none = 现在四个角都不在我知道的定式里。
joseki-small-board = 定式是大棋盘上的角部下法。这里四个角离得太近，不如试试 /hint。
joseki-named = { $place }角：{ $name }。
joseki-unnamed = { $place }角的下法在定式书里。
joseki-left = 图中第 { $number } 手 { $point } 脱离了定式。
joseki-complete = 定式到此告一段落。
joseki-choice = 就这盘棋而言，最合适的变化是 { $point }，即图中第 { $number } 手起带蓝圈的棋子。
joseki-branch-name = 接下来是：{ $name }。
joseki-others = 定式书里还有 { $points }。
joseki-worse = { $point } 也是定式，但在这里要亏约 { points }。
joseki-elsewhere = 不过眼下 { $point } 更好，相差约 { points }。

## Around the answers

unavailable = 我暂时无法判断局面，请稍后再试。
no-kibitzing = 观棋不语：终局之前，我只和对局者讨论这盘棋。
no-move-yet = 还没有落子。
handicap-stone = 那是让子，不是对局中的一手。
teaching-offer = 要悔这一手吗？
thanks-for-report = 谢谢，我已把这条回答转给管理员。
report-too-old = 这条回答太久了，无法反馈。
no-such-choice = 我没有给出这个选项。请从上面的选项里挑一个，或直接发送坐标。
did-you-mean = 我不太确定你的意思，是下面哪一个？
button-hint = 支招
button-score = 形势
button-why = 为什么
button-why-mine = 我那手呢
button-joseki = 定式
button-take-back = 悔棋重下
button-wrong = 这不对
button-board = 回到棋盘
meaning-new = 开始新对局
meaning-pass = 停一手
meaning-undo = 悔棋
meaning-resign = 认输
meaning-board = 查看棋盘
meaning-hint = 支招
meaning-score = 形势判断
meaning-why = 讲解这手棋
meaning-joseki = 查看定式
meaning-life = 判断死活
meaning-review = 复盘
meaning-rank = 评估棋力
meaning-puzzle = 做一道死活题
meaning-daily = 每日一题
meaning-help = 使用说明
meaning-sgf = 下载棋谱
meaning-games = 历史对局
meaning-settings = 设置
button-just-talk = 随便聊聊
command-hint = 支招，并说明理由
command-score = 形势判断
command-why = 讲解上一手
command-joseki = 正在下的角部定式
setting-commentary = 对局解说：{ $state ->
    [on] 开
   *[off] 关
}
setting-teaching = 下出大恶手时提示悔棋：{ $state ->
    [on] 开
   *[off] 关
}

## The companion without a model

talk-greeting = 你好！很高兴在棋盘前见到你。
talk-thanks = 不客气。
talk-praise = 过奖了，好棋是两个人下出来的。
talk-farewell = 下次再见，棋局会一直保留。
talk-who = 我是手谈，一个围棋程序。“手谈”是围棋的雅称。
talk-unknown = 这个我答不上来。我可以解释围棋术语和规则（比如问“什么是打劫”），/hint 可以支招。
talk-noted = 比起聊天，我更擅长下棋。可以问我围棋术语，或试试 /hint 和 /score。
talk-summary = { $size } 路对局，已下 { $moves } 手，棋友执{ $color }。
talk-no-game = 现在没有对局。
talk-profile = 这位棋友常下 { $size } 路，对手水平是{ $level }。
too-long = 这条消息太长了，请不要超过 { $most } 个字。
