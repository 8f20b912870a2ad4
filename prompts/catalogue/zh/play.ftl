## The keys and their facts are those of the English file.

## Welcome and help

welcome =
    你好！我是手谈，你的围棋棋友。我们先下一盘 9 路棋吧。
    你下过多少棋？我会根据胜负调整自己的水平。
button-i-am-new = 我是新手
button-i-am-casual = 我懂规则
button-i-am-club = 我常下棋（约 8 级）
button-i-am-strong = 我有段位
help =
    发送坐标即可落子，例如 D4。坐标中没有字母 I。

    /new 开始新对局。可以加上：路数（5 到 19）、执黑或执白、水平（25级到5段、最强或自动）、让4子、贴6.5目、中国规则或日本规则。例如：/new 13路 执白 10级
    /hint 支招，/score 形势判断，/why 讲解上一手，/joseki 查看角部定式。
    /review 复盘上一局。也可以直接发棋谱文件、棋谱文本或 online-go.com 的链接。
    /rank 评估棋力，/progress 查看棋力的变化。
    /life 判断死活，/puzzle 做死活题，/daily 08:30 订阅每日一题。
    /rules 用六张图讲解围棋规则。
    /pass 停一手。双方连续停一手即终局。
    /undo 悔棋。
    /resign 认输。
    /board 再看一次棋盘。
    /sgf 下载棋谱。
    /games 查看历史对局。/export 导出你的全部数据，/forget 删除这些数据。
    /settings 设置常用的路数、水平、规则、解说和语言。

    也可以直接说：“来一盘九路”“谁领先？”“什么是打劫？”
help-group = 在群里，/new 会开一盘任何人都能加入的棋，由我当裁判。加上水平（如 /new 9路 10级）则是和我下。落子可以点按钮、发送 /play D4，或用 D4 回复我的棋盘。每个话题各有一盘棋。
not-understood = 我只能读文字和棋谱文件，看不了图片，也听不了语音。发送坐标（如 D4）即可落子，或查看 /help。
unknown-command = 我不认识 /{ $command }。/help 列出了我会做的事。
apology = 抱歉，我这边出了点问题。棋局没有变动。
stale = 这张棋盘已过期，棋局没有变动。/board 可查看当前棋盘。

## The rules, for someone who has never played

primer-page = { $number }/{ $pages }　{ $text }
primer-stones = 围棋比的是谁围的地盘多。黑白双方轮流在空的交叉点上放一颗棋子，落下后不再移动。每个点用字母和数字表示：图中黑子在 C3，白子在 E5。
primer-liberties = 沿着线与棋子紧挨着的空点叫“气”。这颗白子有 A、B、C、D 四口气。沿着线相连的同色棋子是一个整体，共用所有的气。
primer-capture = 堵住对方的最后一口气，就能提子。这两颗白子只剩 A 一口气，这叫“打吃”。黑棋下在 A，两颗白子就被提走；如果轮到白棋，可以在 A 逃出。
primer-ko = 黑棋可以在 A 提一子。如果白棋马上提回，双方就会没完没了地提下去。这叫“劫”，规则要求白棋先在别处下一手，才能提回。
primer-eyes = 落子后自己没有气、又提不了对方的点不能下。所以黑棋既不能下 A，也不能下 B，这块白棋永远不会被提走。A 和 B 叫“眼”，有两只眼的棋就是活棋。
primer-counting = 无棋可下时就停一手。双方都停一手后，各自数棋子和围住的空点：图中黑方 26，白方 23。白方因为后走，还会得到几目补偿，叫“贴目”。数棋的事交给我就好。
button-rules = 学习规则
button-first-game = 下第一盘棋

## The command menu

command-new = 开始新对局
command-play = 落子，例如 /play D4
command-pass = 停一手
command-undo = 悔棋
command-resign = 认输
command-board = 查看棋盘
command-sgf = 下载棋谱
command-games = 历史对局
command-settings = 路数、水平、规则和语言
command-rules = 学习围棋规则
command-help = 使用说明

## Starting a game

level = { $kind ->
    [kyu] { $number }级
    [dan] { $number }段
   *[max] 最强
}
named = { $name }（{ $color ->
    [black] 黑
   *[white] 白
}）
against-bot = { $who ->
    [you] 你执{ $color ->
        [black] 黑
       *[white] 白
    }，
   *[other] { $name }和我对局，
}我的水平是{ $level }。
against-person = { $name }对{ $other }。
challenge = { $name }正在找对手。
waiting = 谁来执{ $color ->
    [black] 黑
   *[white] 白
}？
terms = { $size } 路，{ $rules ->
    [japanese] 日本
   *[chinese] 中国
}规则，{ $stones ->
    [0] {""}
   *[other] 让 { $stones } 子，
}贴 { $komi } 目。
tip = 点选一个位置，或发送坐标（例如 C3）即可落子。
tip-novice = 双方轮流把棋子下在交叉点上，围的地盘多就赢。棋子被完全围住就会被提走。
tip-group = 落子可以点按钮，或用坐标（如 C3）回复我的棋盘。
set-aside = 第 { $number } 局已保存在 /games。
board-busy = 这里正在对局。只有对局者可以另开新局；一小时无人落子后，其他人也可以。
no-free-seat = 这盘棋没有空位了。
already-seated = 你已经入座了，等别人加入吧。
option-unknown = 我不认识选项“{ $text }”。可以这样写：/new 13路 执白 10级 让2子 贴0.5目 日本规则。
option-twice = “{ $text }”与前面的选项矛盾，每项只需写一次。
option-size = 没有“{ $text }”这种棋盘，路数是 5 到 19。
option-level = 没有“{ $text }”这个水平。可选 25级到1级、1段到5段、最强和自动。
option-komi = 贴目不能是 { $text }。请用整目或半目，最多 150 目。
option-handicap = { $most ->
    [1] { $size } 路棋盘太小，不能让子。可以让先（handicap 1）或改贴目。
   *[other] { $size } 路棋盘最多让 { $most } 子。
}
button-join = 加入对局
button-bot = 改和机器人下

## Moves

to-move = { $who ->
    [you] 轮到你了。
   *[other] 轮到{ $name }。
}
plays = { $who ->
    [me] 我
   *[other] { $name }
}下在 { $point }。
captures = { $who ->
    [me] 我
    [you] 你
   *[other] { $name }
}下在 { $point }，提 { $count } 子。
passes = { $who ->
    [me] 我
    [you] 你
   *[other] { $name }
}停一手。
bearings-color = 你是{ color }。
bearings-last = 上一手是 { $point }，带圆圈的那颗。
bearings-captures = 黑方提了 { $black } 子，白方提了 { $white } 子。
preview = 确定下在 { $point } 吗？
engine-down = 我暂时算不出这一手。棋局已保存，发送 /board 我会再试一次。
refused-occupied = { $point } 已经有棋子了。
refused-ko = 这是打劫，不能立即在 { $point } 提回。请先在别处下一手（找劫材）。
refused-superko = 下在 { $point } 会造成全局同形再现，规则不允许。请先在别处下一手。
refused-suicide = { $point } 是禁着点：下在那里自己没有气，也提不掉对方的子。
refused-off-board = { $point } 在棋盘外。横坐标是 A 到 { $column }，纵坐标是 1 到 { $size }。
refused-not-your-turn = 还没轮到你。{ $who ->
    [me] 我还欠一手棋，发送 /board 我会再试一次。
   *[other] 现在轮到{ $name }。
}
no-column-i = 棋盘坐标没有字母 I，以免和 1 混淆。你是想下 H{ $text } 还是 J{ $text }？
not-a-point = 请给我一个坐标：字母加数字，例如 D4。
no-game = 还没有对局。发送 /new 开始一盘。
not-a-player = 只有这盘棋的对局者才能这样做。
phase-waiting = 等第二位棋手加入后才开始。
phase-playing = 对局还在进行，双方连续停一手后才点目。
phase-counting = 正在点目。/accept 接受结果，/resume 继续下，发送棋子的坐标可以更改它的死活。
phase-over = 这盘棋已经结束。发送 /new 再来一盘。
column-full = { $column } 列已经下满了。
column-empty = { $column } 列没有棋子。
button-place = 落子
button-undo = 悔棋
button-pass = 停一手
button-resign = 认输
button-back = « 重选字母
button-confirm = 下在 { $point }
button-cancel = 取消
button-retry = 再试一次

## Taking back and resigning

undone = 已退回 { $count } 手。
nothing-to-undo = 你还没有可以悔的棋。
undo-question = { $name }请求悔棋。{ $other }，你同意吗？
resign-question = { $who ->
    [you] 你
   *[other] { $name }，你
}确定要认输吗？
not-your-question = 这要由另一位棋手决定。
no-question = 好的。现在没有需要确认的事。
game-goes-on = 对局继续。
bot-resigns = 我认输。下得好！
button-undo-yes = 同意
button-undo-no = 不同意
button-resign-yes = 确定认输
button-resign-no = 继续下

## Counting

counting = 开始点目。
sum = { $color ->
    [black] 黑方
   *[white] 白方
}：{ $sum }
sum-area = 子空合计 { $points }
sum-territory = 围空 { $points } 目
sum-prisoners = 提子 { $points }
sum-komi = 贴目 { $points }
sum-compensation = 让子补偿 { $points }
count-help = { $dead ->
    [0] 没有标出死子。
   *[other] 标出了 { $dead } 颗死子。
}如有异议，可发送棋子的坐标更改它的死活，或继续下。
unsealed = { $points } 附近还没有封口，暂不算任何一方的空。继续下可以把边界收完。
dead-unavailable = 我暂时无法判断死子，所以只有你标出的棋子才按死子计算。
marked-dead = { $point } 这块棋已标为死棋。
marked-alive = { $point } 这块棋已标为活棋。
referee-differs = 我的判断是{ $status ->
    [dead] 死棋
   *[alive] 活棋
}，可以继续下，实战解决。
bot-disagrees = 我不能同意：你更改的死活关系到胜负。请继续下，实战解决，或者改回原来的标记。
no-stone-there = { $point } 没有棋子。想继续落子，请先发送 /resume。
agreed = { $name }已接受这个结果。
result-points = { $who ->
    [me] 我
    [you] 你
   *[other] { $name }
}胜 { $margin } 目。
result-resignation = { $who ->
    [me] 我
    [you] 你
   *[other] { $name }
}中盘胜。
result-draw = 和棋。
result-void = 同形反复循环，本局无胜负。
position-repeats = 这个局面已经出现过。再循环一次，本局就判无胜负。
auto-moved = 下一盘我会用{ $level }的水平。
button-accept = 接受结果
button-dispute = 更改死活
button-resume = 继续下
button-again = 再来一盘
button-sgf = 下载棋谱

## Past games

game-summary = { $number }. { $date }，{ $size } 路，● { $black } ○ { $white }。{ $state }
unfinished = 下了 { $moves } 手，未结束。
no-games = 没有可列出的对局。发送 /new 开始一盘。
no-such-game = 这里没有第“{ $number }”局。/games 可查看全部对局。
button-sgf-of = 第 { $number } 局棋谱
button-resume-of = 继续第 { $number } 局
button-older = 更早的对局

## Settings

settings = 这是你的设置。选择一项即可切换，也可以直接输入，例如 /settings 19路 12级 日本规则。路数、水平和规则从下一盘起生效。
settings-saved = 已保存。
level-shifted = 好，从现在起我按{ $level }的水平下。
level-weakest = 这已经是我最低的水平了。可以试试让子：/new 9路 让4子。也随时可以用 /hint 支招、/undo 悔棋。
level-strongest = 我的段级位到此为止。想让我全力以赴，请用 /new 最强；也可以用 /new 执白 让2子 让我两子。
setting-size = 棋盘：{ $size } 路
setting-level = 水平：{ $auto ->
    [True] 自动（目前{ $level }）
   *[False] { $level }
}
setting-rules = 规则：{ $rules ->
    [japanese] 日本
   *[chinese] 中国
}规则
setting-confirm = 点按落子前确认：{ $state ->
    [on] 开
   *[off] 关
}
setting-language = 语言：{ $language ->
    [en] English
    [zh] 简体中文
   *[auto] 自动
}
setting-unknown = 没有“{ $text }”这项设置。/settings 可查看全部设置。

## The terminal

terminal-name = 棋手
terminal-captures = 提子：黑 (X) { $black }，白 (O) { $white }
terminal-no-file = 找不到文件 { $name }。
terminal-saved = 已保存为 { $path }
terminal-hint = 输入按钮前的数字即可选择。按 Ctrl-C 退出，棋局会保留。

## Your data

command-export = 导出棋谱和数据
command-forget = 删除棋谱和数据
private-only = 请在私聊里发给我。
export-games = 你在这里下的 { $count } 盘棋。
export-data = 我保存的你的设置、对局、复盘、做题记录和近期消息。
forget-question = 这会永久删除你的对局、复盘、棋力评估、做题记录、设置，以及我记得的关于你的一切。群里的对局会保留，但不再有你的名字。可以先用 /export 导出一份。
forget-done = 已全部删除。发送 /start 可以重新开始。
forget-kept = 没有删除任何内容。
button-forget-yes = 全部删除
button-forget-no = 保留
