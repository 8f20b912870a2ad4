steps:
  - {do: joseki_guide.teach, with: {position: input.position, voice: input.voice, near: input.near}, as: lesson, retry: 1}
gives: lesson
