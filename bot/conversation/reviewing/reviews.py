"""/review: choosing the game, the side and the komi, and setting the work going."""

import asyncio
import re
from dataclasses import replace

from agents.router import Intent
from agents.runtime.reading.slots import GameOptions, SlotError, find_own_color, read_options
from board.records.record import Record
from board.values import ByColor, Color
from bot.conversation import life
from bot.conversation.playing.finish import source_of
from bot.conversation.playing.history import numbered_game
from bot.conversation.reviewing import lessons
from bot.conversation.reviewing.intake import brings_a_game, brought_game, time_of
from bot.conversation.training.practice import forget_mistakes
from bot.conversation.turn import Turn
from bot.game import Game, Phase
from bot.kept import Source, Study, digest_of

_MOST_WAITING = 30  # reviews for one person
_MOST_NAMES = 12
_NOBODYS_NAME = re.compile(r"|black|white|[bw?]|[黑白][棋方]?")


async def review(turn: Turn) -> None:
    argument = turn.route.argument if turn.route.intent is Intent.REVIEW else ""
    if brings_a_game(turn):
        if turn.incoming.attachment and not argument and (own := find_own_color(turn.incoming.text)):
            argument = own.name.lower()
        if record := await brought_game(turn):
            is_position = (
                not record.moves
                and (record.setup.black or record.setup.white)
                and not turn.incoming.text.startswith("/review")
            )
            await (life.of_record(turn, record) if is_position else _imported(turn, record, _options(turn, argument)))
        return None
    if move := re.fullmatch(r"move (\d{1,4})", argument):
        return await lessons.go_to(turn, int(move[1]))
    number = re.match(r"#?(\d{1,8})\b ?", argument)
    options = _options(turn, argument[number.end() :] if number else argument)
    game = await numbered_game(turn, int(number[1])) if number else await _last_game(turn)
    latest = None if number else await turn.services.library.study(turn.incoming.chat)
    if latest and (not game or (turn.focus.study == latest.number and (argument or latest.imported))):
        return await _again(turn, latest, options)
    if not game:
        turn.refuse("review-nothing")
    if game.phase is not Phase.OVER and not game.level:
        turn.refuse("review-in-play")
    source, color = source_of(game), None if turn.incoming.in_group else game.color_of(turn.profile.id)
    source = source if game.phase is Phase.OVER else source.but(people=ByColor(None, None))
    return await _start(turn, _with_komi(source, options.komi), options.color or color, imported=False)


async def revise(turn: Turn) -> None:
    """A summary's buttons: `/revise N white`, `/revise N komi 6.5`, `/revise N nobody`."""
    number, _, change = turn.route.argument.partition(" ")
    study = await lessons.study_named(turn, number)
    if change != "nobody":
        return await _again(turn, study, _options(turn, change))
    await _disown(turn, study)
    return await _start(turn, study.source.but(people=ByColor(None, None)), None, imported=study.imported)


async def _imported(turn: Turn, record: Record, options: GameOptions) -> None:
    known = {*turn.profile.names, turn.incoming.sender.name.casefold()}
    own = [color for color in Color if (name := _name(record, color)) and name in known]
    color = options.color or (own[0] if len(own) == 1 and not turn.incoming.in_group else None)
    source = _claimed(turn, await asyncio.to_thread(Source.of, record, time_of(record)), record, color)
    await _start(turn, _with_komi(source, options.komi), color, imported=True)


async def _again(turn: Turn, study: Study, options: GameOptions) -> None:
    source = study.source
    if options.color and study.imported:
        await _disown(turn, study)
        source = _claimed(turn, source, await asyncio.to_thread(source.record), options.color)
    await _start(turn, _with_komi(source, options.komi), options.color or study.color, imported=study.imported)


async def _start(turn: Turn, source: Source, color: Color | None, *, imported: bool) -> None:
    chat, person, library = turn.incoming.chat, turn.profile.id, turn.services.library
    if not await asyncio.to_thread(lambda: source.record().playable().moves):
        turn.refuse("review-no-moves")
    digest = digest_of(source.sgf, source.komi_assumed, source.people, color, turn.language)
    latest = await library.study(chat)
    if latest and latest.review and latest.digest == digest and not turn.dropped:
        return await lessons.show_summary(turn, latest, in_place=False)
    if (waiting := await library.jobs_of(person)) >= _MOST_WAITING:
        turn.refuse("review-busy", count=waiting)
    study = turn.keep_study(source, latest, color=color, digest=digest, imported=imported)
    turn.start(study)
    turn.look_at(study=study.number)
    return None


async def _last_game(turn: Turn) -> Game | None:
    """The current one, unless it has hardly begun and an earlier one is there."""
    game = turn.game
    if game and game.moves and (game.phase is Phase.OVER or (game.level and len(game.moves) >= game.size)):
        return game
    recent = [one for one in await turn.services.library.games(turn.incoming.chat, 5) if one.moves]
    return next(
        (one for one in recent if one.phase is Phase.OVER or len(one.moves) >= one.size), recent[0] if recent else None
    )


def _options(turn: Turn, text: str) -> GameOptions:
    if re.search(r"https?://|www\.|\w\.\w+/", text):
        turn.refuse("record-link-other")
    try:
        options = read_options(text)
    except SlotError as mistake:
        turn.refuse(mistake.key if mistake.key == "option-komi" else "review-option", text=mistake.text)
    if options != GameOptions(color=options.color, komi=options.komi):
        turn.refuse("review-option", text=text[:30])
    return options


def _with_komi(source: Source, komi: float | None) -> Source:
    if komi is None:
        return source
    record = source.record()
    changed = replace(record, setup=replace(record.setup, komi=komi), komi_assumed=False)
    return Source.of(changed, source.played, people=source.people, against_bot=source.against_bot, named=source.named)


def _claimed(turn: Turn, source: Source, record: Record, color: Color | None) -> Source:
    """In a private chat, a side that the person names is theirs, and so is its name in later records."""
    if not color or turn.incoming.in_group:
        return source
    if (name := _name(record, color)) and name not in turn.profile.names:
        turn.profile = replace(turn.profile, names=(*turn.profile.names, name)[-_MOST_NAMES:])
    return source.but(people=ByColor[str | None](None, None).replacing(color, turn.profile.id))


async def _disown(turn: Turn, study: Study) -> None:
    """The game no longer counts for the person's rank, and the name is forgotten."""
    if study.color and study.imported and study.source.people.of(study.color) == turn.profile.id:
        record = await asyncio.to_thread(lambda: study.source.record().playable())
        names = tuple(name for name in turn.profile.names if name != _name(record, study.color))
        turn.profile = replace(turn.profile, names=names)
        await forget_mistakes(turn, study)
        turn.dropped += await turn.services.library.assessments(turn.profile.id, 1, digest_of(*record.moves))


def _name(record: Record, color: Color) -> str:
    name = record.names.of(color).casefold()[:100]
    return "" if _NOBODYS_NAME.fullmatch(name) else name
