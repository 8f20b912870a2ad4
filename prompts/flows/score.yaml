steps:
  - {do: evaluator.estimate, with: {position: input.position, voice: input.voice}, as: estimate, retry: 1}
gives: estimate
