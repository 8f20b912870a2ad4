notice-busy = 我现在很忙。你的消息已在排队，不必重发。
notice-late = 我现在很忙，回复会慢一些，消息不会丢失。
notice-flood = 你还有 { $count } 条消息在等待处理，之后的消息我暂不接收。请等我回复完再发。
notice-private = 这是私人机器人。想使用的话，请把你的 ID 告诉它的主人：{ $id }
