steps:
  - parallel:
      - {do: commentator.does, with: {position: input.position}, as: does, retry: 1}
      - {do: commentator.costs, with: {position: input.position}, as: costs, retry: 1}
  - do: commentator.explain
    with: {position: input.position, voice: input.voice, does: does, costs: costs}
    as: explanation
gives: explanation
