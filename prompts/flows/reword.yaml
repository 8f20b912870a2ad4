# A rejected draft goes back once with its fault. After that the plain wording stands.
steps:
  - loop:
      - {do: wording.draft, with: {wording: input.wording, earlier: checked}, as: draft, fallback: wording.give_up}
      - {do: wording.check, with: {wording: input.wording, draft: draft}, as: checked}
    until: checked.final
    repeats: draft.text
    at_most: 2
  - {do: wording.choose, with: {wording: input.wording, draft: checked}, as: words}
gives: words
