"""A person's puzzle record, and the mistakes from their reviews that come back in it."""

from datetime import UTC, datetime

from agents.runtime.rating.training import Training
from bot.conversation.reviewing.ranking import known_rank
from bot.conversation.turn import Turn
from bot.kept import Practice, Study
from engine.move_facts import MISTAKE_LOSS

_FROM_A_GAME = 3


async def practice_of(turn: Turn) -> Practice:
    """Until a puzzle has been rated, the rating follows what is known of the person's rank."""
    found = await turn.services.library.one(Practice, person=turn.profile.id)
    if found and found.training.rated:
        return found
    belief = await known_rank(turn)
    start = Training.starting_at(
        belief.rank if belief else (turn.profile.level and turn.profile.level.rank) or turn.profile.auto.rank
    )
    if found:
        return found.but(training=found.training.model_copy(update={"rating": start.rating}))
    return Practice(person=turn.profile.id, training=start)


async def note_mistakes(turn: Turn, study: Study, only: int | None = None) -> None:
    """The person's own worst ones, or `only` one that they have got wrong again."""
    if not (study.review and study.color and study.source.people.of(study.color) == turn.profile.id):
        return
    worst = sorted(study.review.lessons, key=lambda one: -one.loss)[:_FROM_A_GAME]
    practice = await practice_of(turn)
    training = practice.training
    for number in [only] if only else [one.number for one in worst if one.loss >= MISTAKE_LOSS]:
        training = training.missed(f"{study.chat} {study.number} {number}", datetime.now(UTC))
    turn.kept.append(practice.but(training=training))


async def forget_mistakes(turn: Turn, study: Study) -> None:
    practice = await practice_of(turn)
    cards = {
        name: card
        for name, card in practice.training.cards.items()
        if not name.startswith(f"{study.chat} {study.number} ")
    }
    turn.kept.append(practice.but(training=practice.training.model_copy(update={"cards": cards})))


def mistake_named(card: str, chat: str) -> tuple[int, int] | None:
    """The numbers of its study and its move, if the card is a mistake from a review in this chat."""
    *where, study, move = ["", "", *card.split()]
    return (int(study), int(move)) if where[-1] == chat else None
