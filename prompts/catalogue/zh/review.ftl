## The keys and their facts are those of the English file.

them = { $count ->
    [1] 这颗子
    [2] 这两子
    [3] 这三子
   *[other] 这块棋
}
harm-lost = 让{ $stones }成了死棋
harm-endangered = 让{ $stones }有了死活危险
harm-released = 放过了{ $stones }
harm-key-point = { $point } 把{ $place }的要点让给了{ $side }。
harm-exposed = 让{ $stones }受到攻击
harm-spared = 放活了{ $stones }
harm-unpressed = 错过了攻击{ $stones }的时机
harm-doomed = 只是给{ $stones }多送一子，那里已是死棋
harm-wasted = 在那里活不了
harm-overkill = 多花一手去吃{ $stones }，其实已是死棋
harm-inside = 在{ $place }多补了一手，那里本来就很安全
harm-left = 过早脱离了{ $place }的战斗
harm-small = 是眼下不急的小棋
harm-small-gain = { $points ->
    [0] 几乎没有价值
   *[other] 只值约 { points }
}
harm-local = 没有走到{ $place }的要点
harm-passed = 还太早
passing = 停一手
remedy-worth = 价值约 { points }
harm-and = { $point } { $does }，而且{ $harm }。
harm-but = { $point } 虽然{ $does }，却{ $harm }。
harm-reply = { $point } { $harm }：{ $side }可以下 { $reply }，{ $does }。
remedy-lost = 救活{ them }
remedy-endangered = 让{ them }做活的希望大得多
remedy-released = 有望吃住{ them }
remedy-exposed = 补强{ them }
remedy-spared = 吃住{ them }
remedy-unpressed = 继续攻击{ them }
large-deed = 这一手还能{ $does }。
large-builds = 下在那里，那一带就归{ $own }。
large-denies = 不下那里，那一带就归{ $other }。
large-both = 下在那里，那一带归{ $own }；不下，就归{ $other }。
sequel-fight = 从第 { $first } 手到第 { $last } 手，这个要点一共被错过 { $count } 次。
sequel-unpunished = 实战中{ $side }也错过了这里。

## The summary.

leader = { $leader ->
    [you] 你
    [black] 黑方
   *[white] 白方
}
trailer = { $trailer ->
    [you] 你
    [black] 黑方
   *[white] 白方
}
course-turned = 转折点是第 { $number } 手：{ trailer }亏了约 { points }，此后{ leader }一直领先。
course-drifted = 这盘棋没有一手定胜负：{ leader }逐渐拉开差距，从第 { $number } 手起一直领先。
course-one-sided = { leader }从开局起一直领先{ $points ->
    [0] {""}
    [1] {""}
   *[other] ，{ trailer }损失最大的是第 { $number } 手，约 { points }
}。
course-close = 这盘棋到最后仍很接近{ $points ->
    [0] {""}
    [1] {""}
   *[other] ，起伏最大的是第 { $number } 手，约 { points }
}。
stage = { $stage ->
    [opening] 布局
    [middle] 中盘
   *[endgame] 官子
}
went-well = { stage }阶段{ owner }有 { $percent }% 的着手是好棋{ $number ->
    [0] {""}
   *[other] ，第 { $number } 手尤其漂亮
}。
habit = { $habit ->
    [none] { side }没有明显的失误，保持下去就好。
   *[other] { side }最值得养成的习惯：{ $habit ->
        [defence] 落子前先找自己最弱的一块棋，把它安顿好
        [attack] 落子前先看对方有没有弱棋可攻
        [urgency] 把局部的战斗告一段落再脱先
        [size] 应棋之前先看看全盘有没有更大的地方
       *[reading] 接触战时比较两种下法，各往后算三手
    }。
}

## Around a review

review-reading = 正在分析 { $moves } 手棋 { $bar }
review-queued = 复盘正在排队，马上就轮到你。
review-title = ● { $black }  ○ { $white }
review-accuracy = { $color ->
    [black] ●
   *[white] ○
} 好棋率：{ $stages }
review-stage = { stage } { $percent }%
review-rank = 单看这一盘，水平约为 { $rank }（大致在 { $low }到 { $high }之间）。
review-komi = 棋谱没有写贴目，我按贴 { $komi } 目计算。可以在下面更改，或发送 /review komi 5.5。
review-stopped = 第 { $number } 手下在了已有棋子的位置，复盘到此为止。
review-result = 棋谱记录的是{ $winner }获胜，但按最后的局面，我判断{ $leader }领先约 { points }。
review-games = 这个文件里有 { $games } 盘棋，这是第一盘。
review-which-side = 其中一方是你吗？告诉我，我就专讲你的棋，并记住这个名字。
review-failed = 这次复盘没能完成。棋谱已保存，发送 /review 可以重试。
review-pending = 这盘棋还在分析中。
review-nothing = 还没有可以复盘的棋。可以发给我棋谱文件（SGF、GIB、NGF 或 UGI）、棋谱文本或 online-go.com 的链接，也可以用 /new 下一盘。
review-no-moves = 这盘棋还没有着手，无法复盘。
review-in-play = 两位棋友的对局还在进行，结束后才能复盘。
review-busy = 你还有 { $count } 盘棋正在分析，请等它们完成后再发这一盘。
review-gone = 这里没有这次复盘。发送 /review 可以重新复盘。
review-option = 我不认识“{ $text }”这个选项。可以试试 /review、/review 3（/games 里的编号）、/review 白 或 /review komi 6.5。
review-no-such-move = 这盘棋只有第 1 到 { $moves } 手。
review-which-move = 你指的是哪个局面？先打开一个关键着手，或发送“第87手”这样的手数，再来问我。
review-key-moves-only = 只有关键着手才有变化图，其中的失误才能重下。在这里可以问任何一点，例如“下Q10怎么样”。
review-no-review = 请先用 /review 开始复盘，然后就可以问任何一手棋。
record-bad = { $cause ->
    [not_go] 这不是围棋棋谱。我能读 SGF、GIB、NGF 和 UGI。
    [cut_short] 这份棋谱不完整，没有结尾。
    [too_large] 文件超过了 2 MB 的上限。
    [too_long] 这盘棋超过了 1000 手的上限。
    [size] 棋盘必须是 5 路到 19 路的正方形。
    [komi] 棋谱里的贴目（KM）不是数字。
    [off_board] 棋谱里有棋子落在棋盘之外，路数（SZ）可能写错了。
   *[other] 这份棋谱已损坏，无法读取。请从对弈平台重新导出一份。
}
record-continued = 这只是棋谱的前一部分。请接着粘贴，或者直接发送文件。
record-unfetched = 文件下载失败，请再发一次。
record-link-other = 我只能从 online-go.com 获取棋谱。其他平台的棋，请保存成文件发给我。
record-link-failed = { $status ->
    [missing] online-go.com 上没有这盘棋。
    [private] online-go.com 不让我读取这盘棋，可能是私密对局或还没下完。可以改发 SGF 文件。
   *[other] online-go.com 没有响应。请稍后再试，或发送 SGF 文件。
}
lesson-heading = 第 { $number } 手 { $color ->
    [black] ●
   *[white] ○
} { $point }：{ $quality ->
    [inaccuracy] 缓手
    [mistake] 失误
    [blunder] 大恶手
   *[good] 好棋
}
lesson-cost = 亏 { $points } 目，胜率 { $before }% → { $after }%
lesson-line = 第 { $number } 手起的参考图：{ $moves }。
lesson-where = （代替实战的第 { $number } 手）
lesson-standing = 第 { $number } 手之后，{ $side ->
    [none] 形势两分
   *[other] { side }领先约 { points }
}。
lesson-more = 可以问任何一手（“第87手”）或任何一点（“下Q10怎么样”）。
try-prompt = 第 { $number } 手：请替{ $color ->
    [black] 黑方
   *[white] 白方
}找一手比 { $played } 更好的棋。
side-board = 现在发送的坐标都下在这个棋盘上。{ $game ->
    [True] 发送 /board 回到对局。
   *[False] {""}
}
try-right = { $best ->
    [True] 对，{ $point } 正是最佳一手！
   *[False] 对，{ $point } 和我的首选 { $better } 差不多一样好。
}
try-same = { $point } 就是实战的下法，再找找别的。
try-wrong = { $closer ->
    [True] { $point } 比实战好，但和最佳一手还差约 { points }。
   *[False] { $point } 不对，要亏约 { points }。
}
try-again = 再试一手吧。
button-review = 复盘
button-review-of = 复盘第 { $number } 局
button-key-moves = 关键着手 ›
button-summary = 总评
button-previous = ‹ 上一个
button-next = 下一个 ›
button-line = 演示变化
button-try = 重下这手
button-answer = 看答案
button-lesson = 回到这手棋
button-annotated = 带解说的棋谱
button-i-was = 我是 { $color ->
    [black] ●
   *[white] ○
} { $name }
button-not-me = 这不是我下的
button-komi = 贴 { $komi } 目
button-progress = 进步曲线
color = { $color ->
    [black] 黑方
   *[white] 白方
}
command-review = 复盘上一局或棋谱文件
command-rank = 评估棋力
command-progress = 棋力和失误的变化

## /rank and /progress

rank-estimate = 根据最近 { $games } 盘棋，你的棋力约为 KGS { $rank }，有 80% 的把握在 { $low }到 { $high }之间。
rank-narrows = 棋谱越多，范围越准。
rank-too-little = { $games ->
    [0] 我还没有你的棋谱可供判断。
   *[other] 你目前的对局棋盘太小或手数太少，看不出棋力。
}请和我下完一盘 19 路，或发给我一份 19 路的棋谱。
rank-auto = 自动水平已据此调整，下一盘我用 { $level }的水平。
progress-too-little = 还需要 { $more } 盘棋才能比较前后两个阶段。可以和我下，也可以发棋谱给我。
progress-periods = 最近 { $games } 盘，对比之前的 { $games } 盘。
progress-rank = 棋力：{ $old } → { $new }{ $clear ->
    [True] {""}
   *[False] ，在误差范围内
}
progress-accuracy = 好棋率
progress-stage = • { stage }：{ $old }% → { $new }%
progress-losses = 每 100 手损失的目数
progress-habit = • { $habit ->
    [defence] 弱棋不补
    [attack] 错过攻击
    [urgency] 过早脱先
    [size] 下了小棋
   *[reading] 局部下错
}：{ $old } → { $new }
