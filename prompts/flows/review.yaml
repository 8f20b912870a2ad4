# Workers teach the key moves side by side. The summary sees their lessons and the figures, never the game.
steps:
  - parallel:
      - {do: reviewer.search, with: {record: input.record, voice: input.voice}, as: searched, retry: 1}
      - {do: rank_assessor.assess, with: {record: input.record, against_bot: input.against_bot}, as: assessed, retry: 1}
  - do: reviewer.choose
    with: {searched: searched, assessed: assessed, voice: input.voice, rank: input.rank}
    as: chosen
  - each: chosen.moments
    step: {do: reviewer.teach, with: {moment: item}, as: lessons, retry: 1}
  - do: reviewer.sum_up
    with: {lessons: lessons, figures: chosen.figures, assessed: assessed, voice: input.voice}
    as: review
gives: review
