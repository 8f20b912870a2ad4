# Runs behind live moves, after the board has been sent. Most turns end at the first step.
steps:
  - do: commentator.notice
    with: {position: input.position, voice: input.voice, only_blunders: input.only_blunders}
    as: noticed
  - if: noticed.position
    then:
      - parallel:
          - {do: commentator.does, with: {position: noticed.position}, as: does}
          - {do: commentator.costs, with: {position: noticed.position}, as: costs}
      - do: commentator.remark
        with: {position: noticed.position, voice: input.voice, does: does, costs: costs}
        as: remark
gives: remark
