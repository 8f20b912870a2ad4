# Each text goes through the `reword` flow, side by side.
steps:
  - each: input.wordings
    step: {do: pipelines.reword_one, with: {wording: item}, as: words}
  - {do: wording.gather, with: {words: words}, as: gathered}
gives: gathered
