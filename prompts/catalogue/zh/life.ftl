## The keys and their facts are those of the English file.

life-is = { $proved ->
    [True] 是
   *[False] 看起来是
}
life-alive = { $stones }{ life-is }活棋。
life-dead = { $stones }{ life-is }死棋。
life-seki = { $stones }{ life-is }双活，谁先紧气谁就被吃。
life-ko = { $stones }的死活取决于打劫。
life-critical = { $stones }死活未定，就看谁先下。
life-unknown = { $stones }周围太开阔，我算不清它的死活。
life-first = 如果{ side }先下{ $point ->
    [none] {""}
   *[other] {" "}{ $point }
}，{ $result }。
life-result = { $fate ->
    [ko] 就成为打劫
    [seki] 就成为双活
    [alive] { $reason ->
        [two-eyes] 它就两眼做活
        [room] 它就有足够的眼位做活
        [escapes] 它就能逃出
        [connects] 它就能连回
        [captures] 它就能吃子做活
        [capturing-race] 它就能在对杀中获胜
       *[other] 它就活了
    }
   *[dead] { $reason ->
        [nakade] 它就被聚杀
        [false-eye] 它就因假眼而死
        [no-room] 它就因眼位不足而死
        [bent-four] 它就成为盘角曲四而死
        [captured] 它就因气紧被吃
        [capturing-race] 它就在对杀中被吃
       *[other] 它就死了
    }
}
life-reason = { $reason ->
    [two-eyes] 它有两只眼。
    [room] 它的眼位足够做出两只眼。
    [escapes] 它没有被封锁。
    [connects] 它可以和别的棋连上。
    [captures] 它可以吃掉进攻的棋子。
    [capturing-race] 这取决于对杀的结果。
    [nakade] 它会被聚杀，只剩一只大眼。
    [false-eye] 它的第二只眼是假眼。
    [no-room] 它做不出两只眼。
    [bent-four] 这是盘角曲四，劫尽棋亡。
    [captured] 它的气不够。
   *[other] {""}
}
life-try = 如图，{ owner }最强的一手 { $point } 也不成立。
life-line = 图中是我预想的进行。
life-proved = 只要外围的棋不出问题，这个结论已经算清。
life-estimate = 这是引擎的估计，还没有算清。
life-disputed = 这只是估计，而且我的细算和引擎的判断不一致。
life-no-stones = 棋盘上还没有棋子。
life-no-stone = { $point } 没有棋子。请指出这块棋里的任意一子，例如 /life C3。
life-busy = 我正忙着算别的死活，请过一分钟再问。
life-no-group = 我没找到这样一块棋。请指出其中一子，例如 /life C3。
move-hidden = { $number } 下在 { $point }

## /puzzle

puzzle-task = { color }先下，{ $goal ->
    [live] 做活带三角的这块棋
    [kill] 净杀带三角的这块棋
   *[ko] { $attacks ->
        [True] 劫杀带三角的这块棋
       *[False] 让带三角的这块棋劫活
    }
}。难度 { $grade }/10。
puzzle-again = 这道题你上次没做出来。
puzzle-own = 这是你自己下过的棋。{ $task }
puzzle-tap-only = 请点按钮作答。输入的坐标仍然下在你原来的棋盘上。
puzzle-goes-on = { $point }，好。{ $reply ->
    [pass] 我停一手。
   *[other] 我应在 { $reply }。
}请继续。
puzzle-solved = 正解！{ $goal ->
    [live] 这块棋活了。
    [kill] 这块棋死了。
   *[ko] 成劫就是最好的结果。
}
puzzle-failed = { $point } 不对。{ $reply ->
    [none] 我不用应，
   *[other] 我下 { $reply } 之后，
}这块棋就{ $attacks ->
    [True] 活
   *[False] 死
}了。
puzzle-only-ko = { $point } 只能成劫{ $reply ->
    [none] {""}
   *[other] ，我会下 { $reply }
}。还有{ $attacks ->
    [True] 净杀
   *[False] 净活
}的下法。
puzzle-solution = 正解是 { $point }。
puzzle-rating = 你的死活题等级分：{ $rating }（{ $change }）。
puzzle-streak = 已连对 { $streak } 题，最高纪录 { $best } 题。
puzzle-returns = 一天后这道题还会再来。
puzzle-idea = { $theme ->
    [under-the-stones] 先让对方提子，再看看空出来的地方：倒脱靴。
    [snapback] 想想倒扑：先送一子，再提更多。
    [shortage-of-liberties] 数一数气：有的棋气紧，来不及连或不入气。
    [throw-in] 想想弃子：扑。
    [bent-four] 别忘了盘角曲四。
    [seki] 活棋不一定要两只眼，想想双活。
    [ko] 想办法做成劫。
    [nakade] 一只大眼是活不了的，它的要点在哪里？
    [false-eye] 有一只眼可以变成假眼。
    [eye-space] 先缩小眼位。
    [capture] 进攻的棋子里有可以吃掉的。
   *[other] { $attacks ->
        [True] 敌之要点即我之要点：对方想下在哪里做眼？
       *[False] 找找能把眼位一分为二的那一点。
    }
}
puzzle-choices = 正解在这几点之中：{ $points }。
puzzle-move = 请下 { $point }。
puzzle-outside = { $point } 不在这道题的范围内，没有落子。/board 可以回到对局。
puzzle-gone = 这道题已经过期了。发送 /puzzle 再来一道。
puzzle-moved-on = 这张图已经不是这道题现在的局面了。
puzzle-over = 这道题已经结束。/undo 重做，/puzzle 下一题，/board 回到对局。
puzzle-none-left = 我的题你全都做过了！
button-puzzle-hint = 提示
button-puzzle-solution = 看正解
button-puzzle-again = 重做
button-next-puzzle = 下一题
command-life = 判断一块棋的死活
command-puzzle = 做一道死活题
command-daily = 每日一题

## /daily

daily-on = 从{ $today ->
    [True] 今天
   *[False] 明天
}起，每天 { $time }（{ $zone }）发一道题。发送 /daily off 可以退订。
daily-off = 每日一题已停止。发送 /daily 可以重新订阅。
daily-which-zone = { $time } 按哪个时区算？{ $group ->
    [True] 请连同命令一起发送，例如 /daily { $time } 北京。
   *[False] 请发送城市名（如“北京”）或时差（如 UTC+8）。
}
daily-bad-zone = 我在“{ $text }”里没找到时区。请用附近的大城市或时差，例如 /daily 08:30 北京 或 /daily 08:30 UTC+8。
daily-bad-time = 这不是有效的时间。请写成 /daily 08:30 或 /daily 晚上7点。
daily-here = 今天的题来了。
daily-one-guess = 请点出第一手：每人只有一次机会，别人看不到你的答案。
daily-solvers = 已有 { $count } 人答对：{ $names }
daily-right = 答对了！正是这一手。
daily-wrong = 不是这一手，明天还有新题。
daily-guessed = 你今天已经答过了。
daily-past = 这道题已经过期了。
button-one-now = 现在做一题
button-daily-off = 退订
