steps:
  - do: life_reader.read
    with: {position: input.position, voice: input.voice, point: input.point, words: input.words}
    as: answer
gives: answer
