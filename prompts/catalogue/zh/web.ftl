## The keys and their facts are those of the English file.

web-title = 手谈
web-name = 棋友
web-open-board = 打开棋盘
web-no-script = 棋盘需要启用 JavaScript。

## The top bar and the new game

web-new-game = 新对局
web-puzzle = 死活题
web-review = 棋谱复盘
web-settings = 设置
web-theme = 切换浅色与深色
web-size = 棋盘
web-color = 你执
web-level = 手谈的水平
web-level-auto = 按胜负自动调整
web-level-max = 最强
web-kyu = { $number } 级
web-dan = { $number } 段
web-handicap = 让子（黑方）
web-handicap-none = 不让子
web-start = 开始
web-cancel = 取消

## The board

web-black = 黑棋
web-white = 白棋
web-board = { $size } 路棋盘。用方向键选点，按回车落子。
web-stone-black = 黑子
web-stone-white = 白子
web-stone-none = 空点
web-stone-dead = 死子
web-stone-marked = 有标记
web-played = { $name } { $point }
web-captures = 提子 { $number }
web-move = 第 { $number } 手
web-opening = 开局
web-pass = 停一手
web-confirm = 下在 { $point }
web-dispute = 点棋子可更改死活
web-zoom = 缩放
web-latest = 回到最新的棋盘
web-show = 显示这个棋盘
web-actions = 操作

## Reviews

web-graph = 每一手的目差
web-lead-black = 黑+{ $points }
web-lead-white = 白+{ $points }
web-odds = 黑胜率 { $percent }%
web-first = 第一手
web-previous = 上一手
web-next = 下一手
web-last = 最后一手
web-explain = 讲解
web-line-step = 变化 { $number } / { $size }
web-mark-good = 第 { $number } 手：好棋
web-mark-inaccuracy = 第 { $number } 手：缓手
web-mark-mistake = 第 { $number } 手：失误
web-mark-blunder = 第 { $number } 手：大恶手
web-trend = 棋力的变化，现在是 { $name }
web-drop = 把棋谱拖到这里复盘
web-drop-kinds = SGF、GIB、NGF 或 UGI

## The chat

web-chat = 对话
web-message = 提问，或输入坐标
web-send = 发送
web-commands = 命令
web-save = 保存 { $name }

## Trouble

web-starting = 手谈正在启动…
web-reconnecting = 正在重新连接…内容不会丢失。
web-too-fast = 操作太快了，稍后自动发送…
web-too-large = 内容太大了。棋谱文件最大 2 MB。
web-unreadable = 无法打开这个文件。
web-bad-message = 这条消息发送不了。
web-unsigned = Telegram 没有确认这个页面的身份，或者页面打开太久了。请关闭后从对话里重新打开棋盘。
web-private = 这是私人机器人，需要它的主人为你开通。
web-no-guests = 这个棋盘不对访客开放。请从 Telegram 的对话里打开，或请管理员设置 SHOUTAN_GUESTS。
web-no-cookie = 棋盘需要用 Cookie 来识别你的对局。请允许 Cookie 后刷新。
web-wrong-host = 手谈不在这个地址提供服务。管理员可以设置 SHOUTAN_PUBLIC_URL。
