steps:
  - {do: candidate_picker.shortlist, with: {position: input.position}, as: shortlist, retry: 1}
  - each: shortlist.points
    step: {do: candidate_picker.reason, with: {position: input.position, point: item}, as: reasons}
  - {do: candidate_picker.word, with: {position: input.position, voice: input.voice, reasons: reasons}, as: hint}
gives: hint
