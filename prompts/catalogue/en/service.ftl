notice-busy = I'm very busy just now. Your message is safe in the queue, so there is no need to send it again.
notice-late = I'm very busy just now, so my replies are slow. Nothing is lost.
notice-flood = { $count } of your messages are still waiting, so I am not taking more. Please send the rest when I have answered those.
notice-private = This bot is private. To be let in, give its owner your id: { $id }
