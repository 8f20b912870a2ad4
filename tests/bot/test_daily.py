from datetime import UTC, datetime, time, timedelta

import pytest

from bot.kept import Posted, Subscription
from bot.messages import Incoming, Person


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def subscription(local, zone="Europe/Paris"):
    asked = Incoming(key="k", chat="t:1", sender=Person(id="t:1", name="Ann"), text="")
    return Subscription(chat="t:1", person="t:1", asked=asked, at=time.fromisoformat(local), zone=zone)


@pytest.mark.parametrize(
    ("local", "start", "hours"),
    [("08:30", "2027-03-27", [7, 6, 6]), ("02:30", "2027-03-27", [1, 1, 0]), ("02:30", "2027-10-30", [0, 0, 1])],
)
def test_one_push_a_day_across_daylight_saving(local, start, hours):
    wish, sent = subscription(local).scheduled(at(start)), []
    for _ in hours:
        sent.append(wish.due)
        wish, message = wish.push(wish.due)
        assert message
    assert [(when - at(start)).days for when in sent] == [0, 1, 2]
    assert [when.hour for when in sent] == hours


def test_a_missed_push_goes_out_later_that_day_only_and_once():
    wish = subscription("08:30").scheduled(at("2027-01-04T00:00"))
    late, message = wish.push(at("2027-01-04T21:00"))
    assert (message.text, late.due) == ("/daily 2027-01-04", at("2027-01-05T07:30"))
    assert wish.push(at("2027-01-04T23:30"))[1] is None  # past midnight in Paris
    assert late.but(at=time(23)).scheduled(at("2027-01-04T21:05")).due == at("2027-01-05T22:00")


async def push_all(bot, days=1):
    later = datetime.now(UTC).replace(hour=23, minute=59) + timedelta(days)
    await bot.inbox.pushes.hand_over(later)
    await bot.inbox.drained()


async def test_the_zone_is_asked_once_and_off_stops_the_pushes(ann, bot, api):
    assert "Which time zone should 07:00 be in?" in (await ann.say("send me a puzzle every day at 7am")).text
    assert "07:00, Europe/London time" in (await ann.say("London")).text
    await ann.say("/daily off")
    await push_all(bot)
    assert api.outputs[ann.chat["id"], None].empty()
    assert "19:30, Europe/London time" in (await ann.say("/daily 7:30pm")).text
    assert "no time of day" in (await ann.say("/daily 25:00")).text
    assert "no time zone in" in (await ann.say("/daily 8:00 Atlantis")).text


async def test_subscribers_share_an_upload_and_one_who_blocked_the_bot_is_dropped(api, bot):
    people = [api.person() for _ in range(4)]
    await people[0].say("/daily 08:30 UTC")
    await push_all(bot)
    first = await people[0].next()
    for person in people[1:]:
        await person.say("/daily 08:30 UTC")
    api.blocked.add(people[1].chat["id"])
    await push_all(bot)
    await push_all(bot)
    for person in people[2:]:
        assert (await person.next()).photo == first.photo
    assert (api.uploads, [api.outputs[one.chat["id"], None].empty() for one in people]) == (1, [True] * 4)
    assert (await bot.store.one(Subscription, chat=people[1].key)).due is None


async def test_a_push_leaves_typed_moves_with_the_game_in_progress(ann, bot):
    await ann.say("/daily 08:30 UTC")
    await ann.say("/new 9 black 10k")
    await push_all(bot)
    assert "Typed moves still go to the board that you were on" in (await ann.next()).text
    assert "I play" in (await ann.say("E5")).text


async def test_a_group_gets_one_problem_and_its_solvers_are_named(club, bot):
    await club.ann.say("/daily 08:30 UTC")
    await push_all(bot)
    sent, answer = await club.ann.next(), str((await bot.store.one(Posted, chat=club.ann.key)).posed.puzzle.answer)
    assert "Not that one" in await club.bob.toast(sent, next(label for label in sent.buttons if label != answer))
    assert "had your guess" in await club.bob.toast(sent, answer)
    assert "Right" in await club.eve.toast(sent, answer)
    edited = await club.eve.next()
    assert (edited.id, edited.text.endswith("Solved by 1: Eve"), edited.photo) == (sent.id, True, sent.photo)
